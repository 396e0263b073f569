/* Drawing UTF-8 text in the built-in font or a project's own. */
#ifndef RUNTIME_DRAW_TEXT_H
#define RUNTIME_DRAW_TEXT_H

#include "hml/hml.h"
#include "runtime/draw/draw_list.h"
#include "runtime/draw/translator.h"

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
    /* These change no measure. */
    double hidden; /* the part of its letters, from the end, that is not drawn: 0 to 1 */
    bool bold;
    bool italic;
    bool underline;
    bool strikeout;
    const Transform *pose; /* from the text's own pixels to the screen; NULL if they are the same */
} TextLook;

/* Borrows the translator, since some fonts shape by the language. */
Fonts *fonts_open(Hml *hml, const Translator *translator, const Diagnostics *diagnostics);
void fonts_close(Fonts *fonts); /* accepts NULL */
bool fonts_has(const Fonts *fonts, const char *name);
/* What a look's size of 0 means for its font. */
int32_t fonts_own_size(const Fonts *fonts, const char *name);
/* (x, y) is the top of the first line. False if a font failed to load, which has been reported. */
bool fonts_draw(Fonts *fonts, DrawList *list, Bytes text, Vector position, const TextLook *look);
bool fonts_measure(Fonts *fonts, Bytes text, const TextLook *look, Vector *size);

#endif
