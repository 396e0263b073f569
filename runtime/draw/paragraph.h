/* What Unicode's rules and the fonts say of each character of a paragraph, before it is cut into lines. */
#ifndef RUNTIME_DRAW_PARAGRAPH_H
#define RUNTIME_DRAW_PARAGRAPH_H

#include "runtime/draw/lines.h"

typedef enum {
    BREAK_FORBIDDEN,
    BREAK_ALLOWED,
    BREAK_REQUIRED
} Break;

typedef struct {
    uint32_t face;
    WritingSystem system;
    int8_t level; /* of nesting of directions; odd is right to left */
    Break break_before;
} Traits;

typedef struct {
    size_t count;
    uint32_t *characters;
    Traits *traits;
    bool is_right_to_left;
} Paragraph;

/* The text has no line feed. */
bool paragraph_read(Arena *arena, const Layout *layout, Bytes text, Paragraph *paragraph);
/* Where the characters that can be shaped together with that at `start` end, at the latest at `end`. */
size_t paragraph_run_end(const Paragraph *paragraph, size_t start, size_t end);

#endif
