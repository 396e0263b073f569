/* Shaping a paragraph and cutting it into lines. */
#ifndef RUNTIME_DRAW_TYPESETTER_H
#define RUNTIME_DRAW_TYPESETTER_H

#include "runtime/draw/lines.h"

typedef struct {
    size_t first; /* of its letters */
    size_t count;
    double width;
} SetLine;

typedef struct {
    Letters letters;
    ARRAY_OF(SetLine) lines; /* at least one */
    bool is_right_to_left;
} SetParagraph;

/* The text has no line feed. The result, which starts as all zero, must be freed even after a failure. */
bool typeset_paragraph(const Layout *layout, Bytes text, SetParagraph *result);
void set_paragraph_free(SetParagraph *paragraph);

#endif
