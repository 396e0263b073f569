/* A game's fonts, and the cache of their glyphs. */
#include "runtime/draw/glyphs.h"

#include <assert.h>

#include "base/hash.h"
#include "base/int_map.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/strings.h"
#include "formats/media/pixel_font.h"

#define CACHE_BYTES (16 * TROG_MIB)
#define MAX_BYTES_IN_ONE_FRAME (256 * TROG_MIB)
#define PIXELS_PER_OUTLINE_PIXEL 24
/* The size of a usual font whose capitals are as high as the built-in font's. */
#define STAND_IN_EM 10

/* Where the parts of a GlyphId begin. The index comes first. */
enum {
    ID_PHASE = 21,
    ID_FORM = 23,
    ID_SIZE = 25,
    ID_FACE = 36,
    ID_FONT = 50
};

/* Fonts that name one file share its bytes. */
typedef struct {
    const char *path;
    Buffer bytes;
    bool is_read;
} FontFile;

typedef struct {
    FontFile *file;
    FontFace *face; /* owned; NULL until it is needed */
    int32_t size;   /* that it is set to; 0: none yet */
    FontMetrics metrics;
    Shaper *shaper; /* owned; NULL until it is needed */
} Face;

typedef struct {
    const char *name;
    int32_t size;
    int32_t weight; /* 0: as the file has it */
    LIST_OF(Face) faces;
} ProjectFont;

struct Fonts {
    Hml *hml;
    const Translator *translator;
    Diagnostics diagnostics;
    Arena arena;
    LIST_OF(ProjectFont) project_fonts;
    LIST_OF(FontFile *) files;
    StringMap files_by_path;
    ProjectFont *current; /* NULL: the built-in font */
    int32_t size;
    int32_t outline_width;
    ARRAY_OF(Glyph *) glyphs; /* owned */
    IntMap glyphs_by_key;
    size_t cached_bytes;
    const DrawList *last_list;
    uint64_t last_serial;
    PixelFontCanvas canvas;
    Buffer enlarged; /* the coverage of a glyph from the canvas */
    bool shapes;
    ParagraphCache paragraphs;
};

static FontFile *file_at(Fonts *fonts, const char *path) {
    FontFile *file = string_map_get(&fonts->files_by_path, path);
    if (file != NULL) {
        return file;
    }
    file = arena_allocate(&fonts->arena, 1, sizeof(*file));
    path = arena_string(&fonts->arena, path);
    if (file == NULL || path == NULL || !LIST_ADD(&fonts->arena, &fonts->files, file)) {
        return NULL;
    }
    file->path = path;
    return string_map_put(&fonts->arena, &fonts->files_by_path, path, file) ? file : NULL;
}

/* The project's record goes with its pack, so what is needed of it is copied. */
static bool add_font(Fonts *fonts, const Font *font, int32_t usual_weight) {
    ProjectFont copy = {.name = arena_string(&fonts->arena, font->name),
                        .size = font->size,
                        .weight = font->weight > 0 ? font->weight : usual_weight};
    for (size_t index = 0; index < font_file_count(font); index++) {
        Face face = {.file = file_at(fonts, font_file_at(font, index).path)};
        if (face.file == NULL || !LIST_ADD(&fonts->arena, &copy.faces, face)) {
            return false;
        }
    }
    return LIST_ADD(&fonts->arena, &fonts->project_fonts, copy);
}

Fonts *fonts_open(Hml *hml, const Translator *translator, const Diagnostics *diagnostics) {
    Fonts *fonts = memory_allocate_zeroed(1, sizeof(*fonts));
    if (fonts == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    fonts->hml = hml;
    fonts->translator = translator;
    fonts->diagnostics = *diagnostics;
    fonts->diagnostics.code = CODE_D3;
    fonts->arena.sink = diagnostics->sink;
    const Project *project = hml_manifest(hml)->project;
    fonts->shapes = project->edition >= FONT_SHAPING_EDITION;
    for (size_t index = 0; index < project->fonts.count; index++) {
        add_font(fonts, &project->fonts.items[index], fonts->shapes ? FONT_REGULAR_WEIGHT : 0);
    }
    if (fonts->arena.failed) {
        fonts_close(fonts);
        return NULL;
    }
    return fonts;
}

static void empty_cache(Fonts *fonts) {
    for (size_t index = 0; index < fonts->glyphs.count; index++) {
        Glyph *glyph = fonts->glyphs.items[index];
        image_free(&glyph->fill);
        image_free(&glyph->outline);
        memory_free(glyph);
    }
    ARRAY_FREE(&fonts->glyphs);
    int_map_free(&fonts->glyphs_by_key);
    fonts->cached_bytes = 0;
}

void fonts_close(Fonts *fonts) {
    if (fonts == NULL) {
        return;
    }
    empty_cache(fonts);
    paragraph_cache_free(&fonts->paragraphs);
    buffer_free(&fonts->enlarged);
    for (size_t index = 0; index < fonts->project_fonts.count; index++) {
        const ProjectFont *font = &fonts->project_fonts.items[index];
        for (size_t face = 0; face < font->faces.count; face++) {
            shaper_close(font->faces.items[face].shaper);
            font_face_close(font->faces.items[face].face);
        }
    }
    for (size_t index = 0; index < fonts->files.count; index++) {
        buffer_free(&fonts->files.items[index]->bytes);
    }
    arena_free(&fonts->arena);
    memory_free(fonts);
}

ParagraphCache *glyphs_paragraph_cache(Fonts *fonts) {
    return &fonts->paragraphs;
}

const Diagnostics *glyphs_diagnostics(const Fonts *fonts) {
    return &fonts->diagnostics;
}

static ProjectFont *find_font(const Fonts *fonts, const char *name) {
    for (size_t index = 0; index < fonts->project_fonts.count; index++) {
        if (name == NULL || string_equal(name, fonts->project_fonts.items[index].name)) {
            return &fonts->project_fonts.items[index];
        }
    }
    return NULL;
}

bool fonts_has(const Fonts *fonts, const char *name) {
    return find_font(fonts, name) != NULL;
}

int32_t fonts_own_size(const Fonts *fonts, const char *name) {
    const ProjectFont *font = find_font(fonts, name);
    return font != NULL ? font->size : PIXEL_FONT_SIZE;
}

static bool read_file(Fonts *fonts, FontFile *file) {
    HmlStream *stream = hml_stream_open(fonts->hml, ENTRY_FONT, file->path);
    if (stream == NULL) {
        return false;
    }
    PartSource parts = hml_stream_parts(stream);
    file->is_read = parts.read(parts.context, parts.entry, 0, &file->bytes, &fonts->diagnostics);
    hml_stream_close(stream);
    return file->is_read;
}

static bool open_face(Fonts *fonts, Face *face, int32_t weight) {
    if (!face->file->is_read && !read_file(fonts, face->file)) {
        return false;
    }
    face->face = font_face_open(buffer_bytes(&face->file->bytes), face->file->path, &fonts->diagnostics);
    if (face->face != NULL && weight > 0 && !font_face_set_weight(face->face, weight, &fonts->diagnostics)) {
        font_face_close(face->face);
        face->face = NULL;
    }
    return face->face != NULL;
}

FontFace *glyphs_face(Fonts *fonts, uint32_t face) {
    assert(fonts->current != NULL && face < fonts->current->faces.count);
    Face *wanted = &fonts->current->faces.items[face];
    if (wanted->face == NULL && !open_face(fonts, wanted, fonts->current->weight)) {
        return NULL;
    }
    if (wanted->size != fonts->size &&
        !font_face_set_size(wanted->face, fonts->size, &wanted->metrics, &fonts->diagnostics)) {
        wanted->size = 0;
        return NULL;
    }
    wanted->size = fonts->size;
    return wanted->face;
}

Shaper *glyphs_shaper(Fonts *fonts, uint32_t face) {
    if (glyphs_face(fonts, face) == NULL) {
        return NULL;
    }
    Face *wanted = &fonts->current->faces.items[face];
    if (wanted->shaper == NULL) {
        wanted->shaper = shaper_open(wanted->face, &fonts->diagnostics);
    }
    return wanted->shaper;
}

bool glyphs_choose(Fonts *fonts, const TextLook *look, TypeStyle *style) {
    ProjectFont *font = find_font(fonts, look->font);
    int32_t size = look->size > 0 ? look->size : fonts_own_size(fonts, look->font);
    size = size < FONT_MAX_SIZE ? size : FONT_MAX_SIZE;
    fonts->current = font;
    if (font == NULL) {
        fonts->size = 0;
        fonts->outline_width = 1;
        *style = (TypeStyle){.metrics = {PIXEL_FONT_ASCENT, PIXEL_FONT_LINE_HEIGHT},
                             .scale = size > PIXEL_FONT_SIZE ? size / PIXEL_FONT_SIZE : 1,
                             .outline_width = fonts->outline_width,
                             .is_shaped = fonts->shapes};
        return true;
    }
    fonts->size = size;
    if (glyphs_face(fonts, 0) == NULL) {
        return false;
    }
    fonts->outline_width = size > PIXELS_PER_OUTLINE_PIXEL ? size / PIXELS_PER_OUTLINE_PIXEL : 1;
    *style = (TypeStyle){.metrics = font->faces.items[0].metrics,
                         .scale = 1,
                         .outline_width = fonts->outline_width,
                         .built_in_face = (uint32_t)font->faces.count,
                         .is_shaped = fonts->shapes,
                         .language = fonts->translator->current ? fonts->translator->current->code : NULL};
    return true;
}

GlyphId glyphs_id(const Fonts *fonts, uint32_t face, GlyphChoice choice) {
    GlyphId font = fonts->current != NULL ? (GlyphId)(fonts->current - fonts->project_fonts.items) : 0;
    return (choice.index < 1U << ID_PHASE ? choice.index : 0) | choice.phase << ID_PHASE |
           (GlyphId)choice.form << ID_FORM | (GlyphId)fonts->size << ID_SIZE | (GlyphId)face << ID_FACE |
           font << ID_FONT;
}

static uint32_t part_of(GlyphId id, int start, int end) {
    return (uint32_t)(id >> start) & ((1U << (end - start)) - 1);
}

/* The built-in font among the letters of another, with capitals of about their height. */
static bool trace_stand_in(Fonts *fonts, int32_t character, FontGlyph *glyph) {
    FontGlyph small = pixel_font_glyph(character, &fonts->canvas);
    int32_t scale = fonts->size < STAND_IN_EM ? 1 : (fonts->size + STAND_IN_EM / 2 - 1) / STAND_IN_EM;
    fonts->enlarged.size = 0;
    uint8_t *coverage =
        buffer_extend(&fonts->enlarged, (size_t)small.width * small.height * scale * scale + 1);
    if (coverage == NULL) {
        return diagnose_out_of_memory(&fonts->diagnostics);
    }
    *glyph = (FontGlyph){small.advance * scale, small.left * scale,   small.top * scale,
                         small.width * scale,   small.height * scale, coverage};
    for (int32_t y = 0; y < glyph->height; y++) {
        for (int32_t x = 0; x < glyph->width; x++) {
            *coverage++ = small.coverage[y / scale * small.width + x / scale];
        }
    }
    return true;
}

static bool trace(Fonts *fonts, GlyphId id, FontGlyph *glyph) {
    *glyph = (FontGlyph){0};
    if (fonts->cached_bytes > MAX_BYTES_IN_ONE_FRAME) {
        return diagnose_out_of_memory(&fonts->diagnostics);
    }
    GlyphChoice choice = {part_of(id, 0, ID_PHASE), (GlyphForm)part_of(id, ID_FORM, ID_SIZE),
                          part_of(id, ID_PHASE, ID_FORM)};
    if (fonts->current == NULL) {
        *glyph = pixel_font_glyph((int32_t)choice.index, &fonts->canvas);
        return true;
    }
    if (part_of(id, ID_FACE, ID_FONT) == fonts->current->faces.count) {
        return trace_stand_in(fonts, (int32_t)choice.index, glyph);
    }
    FontFace *face = glyphs_face(fonts, part_of(id, ID_FACE, ID_FONT));
    return face != NULL && font_face_glyph(face, choice, glyph, &fonts->diagnostics);
}

Glyph *glyphs_find(Fonts *fonts, GlyphId id) {
    Glyph *glyph = int_map_get(&fonts->glyphs_by_key, id);
    FontGlyph measures;
    if (glyph != NULL || !trace(fonts, id, &measures)) {
        return glyph;
    }
    measures.coverage = NULL;
    glyph = memory_allocate(sizeof(*glyph));
    if (glyph == NULL || !int_map_reserve(&fonts->glyphs_by_key, fonts->glyphs.count + 1) ||
        !ARRAY_PUSH(&fonts->glyphs, glyph)) {
        memory_free(glyph);
        diagnose_out_of_memory(&fonts->diagnostics);
        return NULL;
    }
    *glyph = (Glyph){.id = id, .measures = measures};
    int_map_put(&fonts->glyphs_by_key, id, glyph);
    fonts->cached_bytes += sizeof(*glyph);
    return glyph;
}

/* Widens the ink by a pixel each way along `count` pixels that lie `stride` apart. */
static void spread(Colour *pixels, int32_t count, size_t stride) {
    uint8_t before = 0;
    for (int32_t index = 0; index < count; index++) {
        uint8_t here = pixels[index * stride].alpha;
        uint8_t after = index + 1 < count ? pixels[(index + 1) * stride].alpha : 0;
        uint8_t beside = before > after ? before : after;
        pixels[index * stride].alpha = here > beside ? here : beside;
        before = here;
    }
}

static void paint(Image *image, const FontGlyph *glyph, int32_t border) {
    size_t count = (size_t)image->width * image->height;
    for (size_t index = 0; index < count; index++) {
        image->pixels[index] = (Colour){255, 255, 255, 0};
    }
    for (int32_t y = 0; y < glyph->height; y++) {
        for (int32_t x = 0; x < glyph->width; x++) {
            image->pixels[(y + border) * image->width + x + border].alpha =
                glyph->coverage[y * glyph->width + x];
        }
    }
    for (int32_t pass = 0; pass < border; pass++) {
        for (int32_t y = 0; y < image->height; y++) {
            spread(image->pixels + (size_t)y * image->width, image->width, 1);
        }
        for (int32_t x = 0; x < image->width; x++) {
            spread(image->pixels + x, image->height, (size_t)image->width);
        }
    }
    image_identify(image);
}

const Image *glyphs_image(Fonts *fonts, Glyph *glyph, bool outline) {
    Image *image = outline ? &glyph->outline : &glyph->fill;
    if (image->pixels != NULL) {
        return image;
    }
    int32_t border = outline ? fonts->outline_width : 0;
    FontGlyph traced;
    if (!trace(fonts, glyph->id, &traced) ||
        !image_allocate(image, (Size){traced.width + 2 * border, traced.height + 2 * border},
                        &fonts->diagnostics)) {
        return NULL;
    }
    paint(image, &traced, border);
    fonts->cached_bytes += (size_t)image->width * image->height * sizeof(Colour);
    return image;
}

void glyphs_begin(Fonts *fonts, const DrawList *list) {
    bool same_frame = list == fonts->last_list && list->serial == fonts->last_serial;
    if (!same_frame && fonts->cached_bytes > CACHE_BYTES) {
        empty_cache(fonts);
    }
    fonts->last_list = list;
    fonts->last_serial = list->serial;
}
