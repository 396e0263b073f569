/* Fonts at a size, and their glyphs as images. For text.c and those that lay out its lines. */
#ifndef RUNTIME_DRAW_GLYPHS_H
#define RUNTIME_DRAW_GLYPHS_H

#include "base/int_map.h"
#include "formats/media/shaper.h"
#include "runtime/draw/text.h"

/* The font and size last chosen. Its measures, and those of its glyphs, are multiplied by `scale`. */
typedef struct {
    FontMetrics metrics;
    int32_t scale;
    int32_t outline_width;
    /* The font's own file and its fallbacks are the faces before this number, and the built-in font has it.
     */
    uint32_t built_in_face;
    bool is_shaped;
    const char *language; /* may be NULL */
} TypeStyle;

/* Names a glyph of a font at a size for as long as the fonts are open. */
typedef uint64_t GlyphId;

typedef struct {
    GlyphId id;
    FontGlyph measures; /* without its coverage */
    Image fill;         /* white; made when first drawn */
    Image outline;      /* larger by the outline's width on each side */
} Glyph;

/* All zero is empty. The fonts own one, and shaped_lines.c fills it. */
typedef struct {
    IntMap by_key;
    struct CachedParagraph *newest; /* owned, and leads to the others */
    size_t bytes;
} ParagraphCache;

void paragraph_cache_free(ParagraphCache *cache);

ParagraphCache *glyphs_paragraph_cache(Fonts *fonts);
const Diagnostics *glyphs_diagnostics(const Fonts *fonts);
/* Makes a font and size the current one. All of these report their own failures. */
bool glyphs_choose(Fonts *fonts, const TextLook *look, TypeStyle *style);
/* One of the current font's files, set to the current size. It is loaded when first asked for. */
FontFace *glyphs_face(Fonts *fonts, uint32_t face);
Shaper *glyphs_shaper(Fonts *fonts, uint32_t face);
/* In the built-in font, a glyph's index is its character. */
GlyphId glyphs_id(const Fonts *fonts, uint32_t face, GlyphChoice choice);
/* A glyph of the current font and size. Valid until glyphs_begin. */
Glyph *glyphs_find(Fonts *fonts, GlyphId id);
/* The glyph must have a width. The image lasts at least until the list is begun again. */
const Image *glyphs_image(Fonts *fonts, Glyph *glyph, bool outline);
/* Call before drawing into a list. Frees the glyphs of earlier frames if they have grown too many. */
void glyphs_begin(Fonts *fonts, const DrawList *list);

#endif
