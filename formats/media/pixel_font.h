/* The built-in font. Capitals are 7 pixels high, with 3 above them for accents and 2 below for tails. */
#ifndef FORMATS_MEDIA_PIXEL_FONT_H
#define FORMATS_MEDIA_PIXEL_FONT_H

#include "formats/media/font.h"

/* The `size` at which it is drawn at 1:1. It is only ever enlarged by whole numbers. */
#define PIXEL_FONT_SIZE 8
#define PIXEL_FONT_ASCENT 10
#define PIXEL_FONT_LINE_HEIGHT 12
#define PIXEL_FONT_MAX_WIDTH 12

typedef struct {
    uint8_t coverage[PIXEL_FONT_LINE_HEIGHT * PIXEL_FONT_MAX_WIDTH];
} PixelFontCanvas;

/* The glyph's coverage lies in the canvas. A character that the font lacks is a box. */
FontGlyph pixel_font_glyph(int32_t character, PixelFontCanvas *canvas);
bool pixel_font_has(int32_t character);

#endif
