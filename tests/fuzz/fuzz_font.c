/* A font file, as the compiler unpacks it and cuts it down, and as a player then shapes with it. */
#include "formats/media/shaper.h"
#include "trogc/font/font_file.h"
#include "trogc/font/subset.h"

#define PATH "a.ttf"
#define SIZE 16

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const int32_t characters[] = {' ', 'A', 'B', 0x301, 0x628, 0x915};

static void shape(Bytes file, const Diagnostics *diagnostics) {
    FontFace *face = font_face_open(file, PATH, diagnostics);
    bool is_ready = face && font_face_set_size(face, SIZE, &(FontMetrics){0}, diagnostics);
    Shaper *shaper = is_ready ? shaper_open(face, diagnostics) : NULL;
    const uint32_t *line = (const uint32_t *)characters;
    ShapedGlyphs glyphs = {0};
    for (size_t index = 0; shaper && index < COUNT_OF(characters); index++) {
        TextRun run = {.line = line,
                       .line_length = COUNT_OF(characters),
                       .length = COUNT_OF(characters),
                       .system = writing_system_of(line[index]),
                       .language = "en"};
        shaper_shape(shaper, &run, &glyphs, diagnostics);
    }
    ARRAY_FREE(&glyphs);
    shaper_close(shaper);
    font_face_close(face);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}, .code = CODE_A1};
    Arena arena = {.sink = diagnostics.sink};
    Bytes file = {data, size};
    FontFileKind kind;
    if (font_file_unpack(&arena, &file, PATH, &diagnostics) && font_check(file, PATH, SIZE, &diagnostics) &&
        font_file_kind(file, PATH, &kind, &diagnostics) &&
        font_file_check_for_shaping(file, PATH, &diagnostics)) {
        shape(file, &diagnostics);
        FontSubset subset = {.characters = characters, .count = COUNT_OF(characters)};
        if (kind.is_open_type && font_subset(&arena, &file, PATH, subset, &diagnostics)) {
            shape(file, &diagnostics);
        }
    }
    arena_free(&arena);
    return 0;
}
