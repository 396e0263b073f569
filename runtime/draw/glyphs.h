/* Fonts at a size, and their glyphs as images. For text.c. */
#ifndef RUNTIME_DRAW_GLYPHS_H
#define RUNTIME_DRAW_GLYPHS_H

#include "formats/media/font.h"
#include "runtime/draw/text.h"

/* The font and size last chosen. Its measures, and those of its glyphs, are multiplied by `scale`. */
typedef struct {
    FontMetrics metrics;
    int32_t scale;
    int32_t outline_width;
} TypeStyle;

typedef struct {
    int32_t character;
    FontGlyph measures; /* without its coverage */
    Image fill;         /* white; made when first drawn */
    Image outline;      /* larger by the outline's width on each side */
} Glyph;

/* Makes a font and size the current one. All of these report their own failures. */
bool glyphs_choose(Fonts *fonts, const TextLook *look, TypeStyle *style);
/* Valid until the next call. */
Glyph *glyphs_find(Fonts *fonts, int32_t character);
int32_t glyphs_kerning(Fonts *fonts, int32_t first, int32_t second);
/* The glyph must have a width. The image lasts at least until the list is begun again. */
const Image *glyphs_image(Fonts *fonts, Glyph *glyph, bool outline);
/* Call before drawing into a list. Frees the glyphs of earlier frames if they have grown too many. */
void glyphs_begin(Fonts *fonts, const DrawList *list);

#endif
