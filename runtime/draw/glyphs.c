/* A game's fonts, and the cache of their glyphs. */
#include "runtime/draw/glyphs.h"

#include "base/int_map.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/strings.h"
#include "formats/media/pixel_font.h"

#define CACHE_BYTES (16 * TROG_MIB)
#define MAX_BYTES_IN_ONE_FRAME (256 * TROG_MIB)
#define PIXELS_PER_OUTLINE_PIXEL 24

typedef struct {
    const char *name;
    const char *file;
    int32_t size;
    Buffer bytes;
    FontFace *face;
    int32_t face_size; /* that the face is set to; 0: none yet */
    FontMetrics metrics;
} ProjectFont;

struct Fonts {
    Hml *hml;
    Diagnostics diagnostics;
    Arena arena;
    LIST_OF(ProjectFont) project_fonts;
    ProjectFont *current; /* NULL: the built-in font */
    int32_t outline_width;
    ARRAY_OF(Glyph *) glyphs; /* owned */
    IntMap glyphs_by_key;
    size_t cached_bytes;
    const DrawList *last_list;
    uint64_t last_serial;
    PixelFontCanvas canvas;
};

Fonts *fonts_open(Hml *hml, const Diagnostics *diagnostics) {
    Fonts *fonts = memory_allocate_zeroed(1, sizeof(*fonts));
    if (fonts == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    fonts->hml = hml;
    fonts->diagnostics = *diagnostics;
    fonts->diagnostics.code = CODE_D3;
    fonts->arena.sink = diagnostics->sink;
    const Project *project = hml_manifest(hml)->project;
    for (size_t index = 0; index < project->fonts.count; index++) {
        const Font *font = &project->fonts.items[index];
        ProjectFont *copy = LIST_PUSH(&fonts->arena, &fonts->project_fonts);
        if (copy != NULL) {
            *copy = (ProjectFont){.name = arena_string(&fonts->arena, font->name),
                                  .file = arena_string(&fonts->arena, font->file.path),
                                  .size = font->size};
        }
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
    for (size_t index = 0; index < fonts->project_fonts.count; index++) {
        font_face_close(fonts->project_fonts.items[index].face);
        buffer_free(&fonts->project_fonts.items[index].bytes);
    }
    arena_free(&fonts->arena);
    memory_free(fonts);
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

static bool load_font(Fonts *fonts, ProjectFont *font) {
    HmlStream *stream = hml_stream_open(fonts->hml, ENTRY_FONT, font->file);
    if (stream == NULL) {
        return false;
    }
    PartSource parts = hml_stream_parts(stream);
    if (parts.read(parts.context, parts.entry, 0, &font->bytes, &fonts->diagnostics)) {
        font->face = font_face_open(buffer_bytes(&font->bytes), font->file, &fonts->diagnostics);
    }
    hml_stream_close(stream);
    return font->face != NULL;
}

bool glyphs_choose(Fonts *fonts, const TextLook *look, TypeStyle *style) {
    ProjectFont *font = find_font(fonts, look->font);
    int32_t size = look->size > 0 ? look->size : fonts_own_size(fonts, look->font);
    size = size < FONT_MAX_SIZE ? size : FONT_MAX_SIZE;
    fonts->current = font;
    if (font == NULL) {
        fonts->outline_width = 1;
        *style = (TypeStyle){{PIXEL_FONT_ASCENT, PIXEL_FONT_LINE_HEIGHT},
                             size > PIXEL_FONT_SIZE ? size / PIXEL_FONT_SIZE : 1,
                             fonts->outline_width};
        return true;
    }
    if (font->face == NULL && !load_font(fonts, font)) {
        return false;
    }
    if (font->face_size != size &&
        !font_face_set_size(font->face, size, &font->metrics, &fonts->diagnostics)) {
        font->face_size = 0;
        return false;
    }
    font->face_size = size;
    fonts->outline_width = size > PIXELS_PER_OUTLINE_PIXEL ? size / PIXELS_PER_OUTLINE_PIXEL : 1;
    *style = (TypeStyle){font->metrics, 1, fonts->outline_width};
    return true;
}

static bool trace(Fonts *fonts, int32_t character, FontGlyph *glyph) {
    if (fonts->cached_bytes > MAX_BYTES_IN_ONE_FRAME) {
        *glyph = (FontGlyph){0};
        return diagnose_out_of_memory(&fonts->diagnostics);
    }
    if (fonts->current == NULL) {
        *glyph = pixel_font_glyph(character, &fonts->canvas);
        return true;
    }
    return font_face_glyph(fonts->current->face, character, glyph, &fonts->diagnostics);
}

Glyph *glyphs_find(Fonts *fonts, int32_t character) {
    uint64_t key = (uint32_t)character;
    if (fonts->current != NULL) {
        key |= (uint64_t)fonts->current->face_size << 24 |
               (uint64_t)(fonts->current - fonts->project_fonts.items) << 40;
    }
    Glyph *glyph = int_map_get(&fonts->glyphs_by_key, key);
    FontGlyph measures;
    if (glyph != NULL || !trace(fonts, character, &measures)) {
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
    *glyph = (Glyph){.character = character, .measures = measures};
    int_map_put(&fonts->glyphs_by_key, key, glyph);
    fonts->cached_bytes += sizeof(*glyph);
    return glyph;
}

int32_t glyphs_kerning(Fonts *fonts, int32_t first, int32_t second) {
    return fonts->current != NULL ? font_face_kerning(fonts->current->face, first, second) : 0;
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
    if (!trace(fonts, glyph->character, &traced) ||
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
