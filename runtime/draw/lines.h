/* Text laid out a line at a time, so that what lies below the screen costs nothing. For text.c. */
#ifndef RUNTIME_DRAW_LINES_H
#define RUNTIME_DRAW_LINES_H

#include "base/array.h"
#include "runtime/draw/characters.h"
#include "runtime/draw/glyphs.h"

/* In pixels from the start of the line's baseline. */
typedef struct {
    GlyphId glyph;
    double x;
    double y;
} Letter;

typedef ARRAY_OF(Letter) Letters;

typedef struct {
    const Letter *letters; /* valid until the next line is asked for */
    size_t count;
    double width;
    bool is_last;
    bool is_right_to_left; /* its letters are still in order from the left */
} Line;

typedef struct {
    Fonts *fonts; /* with the look's font chosen */
    Bytes text;
    const TextLook *look;
    TypeStyle style;
    const Diagnostics *diagnostics;
    size_t position; /* in the text, of what is still to be laid out */
    Letters letters; /* owned; of a plain line */
    /* The shaped paragraph that has lines left, if there is one, and the next of them. */
    const struct CachedParagraph *paragraph;
    size_t line_number;
} Layout;

/* One glyph for each character, from left to right. */
bool plain_next_line(Layout *layout, Line *line);
/* By the font's and Unicode's rules. */
bool shaped_next_line(Layout *layout, Line *line);

#endif
