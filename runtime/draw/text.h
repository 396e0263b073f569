/* Drawing UTF-8 text in the built-in font or a project's own. */
#ifndef RUNTIME_DRAW_TEXT_H
#define RUNTIME_DRAW_TEXT_H

#include "hml/hml.h"
#include "runtime/draw/draw_list.h"

/* A game's fonts, each loaded when first used. */
typedef struct Fonts Fonts;

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT
} TextAlign;

typedef struct {
    const char *font; /* a name in the project. NULL: its first font, or the built-in one if it has none. */
    int32_t size;     /* in pixels; 0: the font's own */
    Colour colour;
    Colour outline; /* alpha 0: none */
    double width;   /* wraps to this, and aligns within it; 0: no wrapping, and aligns about x */
    TextAlign align;
} TextLook;

Fonts *fonts_open(Hml *hml, const Diagnostics *diagnostics);
void fonts_close(Fonts *fonts); /* accepts NULL */
/* (x, y) is the top of the first line. False if a font failed to load, which has been reported. */
bool fonts_draw(Fonts *fonts, DrawList *list, Bytes text, Vector position, const TextLook *look);
bool fonts_measure(Fonts *fonts, Bytes text, const TextLook *look, Vector *size);

#endif
