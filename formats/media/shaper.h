/* Shaping: from characters to a font's glyphs and their places, by HarfBuzz. */
#ifndef FORMATS_MEDIA_SHAPER_H
#define FORMATS_MEDIA_SHAPER_H

#include "base/array.h"
#include "formats/media/font.h"

/* A writing system. 0 is that of digits, punctuation and accents, which go with their neighbours. */
typedef uint32_t WritingSystem;

WritingSystem writing_system_of(uint32_t character);
/* The hinter knows a glyph's writing system only if a character leads straight to it. Where letters take
 * other forms and join, it would move some and not their neighbours. */
bool writing_system_suits_hinting(WritingSystem system);

/* Characters of one writing system and direction. */
typedef struct {
    const uint32_t *line; /* the run and its surroundings, which decide how its ends join */
    size_t line_length;
    size_t start;
    size_t length;
    WritingSystem system;
    bool is_right_to_left;
    const char *language; /* such as "sr" or "zh_TW"; may be NULL */
} TextRun;

/* In pixels, at the face's size. */
typedef struct {
    uint32_t index;
    uint32_t cluster; /* the place in the line of the first character that it stands for */
    double advance;
    double x; /* from the pen */
    double y; /* downwards */
} ShapedGlyph;

typedef ARRAY_OF(ShapedGlyph) ShapedGlyphs;

typedef struct Shaper Shaper;

/* Borrows the face, whose weight must be settled, until shaper_close. */
Shaper *shaper_open(FontFace *face, const Diagnostics *diagnostics);
void shaper_close(Shaper *shaper); /* accepts NULL */
/* Whether it can draw a letter with its accents, be it from other characters that mean the same. */
bool shaper_covers(const Shaper *shaper, const uint32_t *characters, size_t count);
/* Replaces the glyphs with the run's, from left to right. */
bool shaper_shape(Shaper *shaper, const TextRun *run, ShapedGlyphs *glyphs, const Diagnostics *diagnostics);

#endif
