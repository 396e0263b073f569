/* How two texts differ, line by line. */
#ifndef TROGC_CLI_LINE_DIFF_H
#define TROGC_CLI_LINE_DIFF_H

#include "base/arena.h"
#include "base/buffer.h"

/* Writes the lines that only `old` has after "- ", and those that only `new` has after "+ ", with a little of
 * what is around them; a long difference is cut short. Gives the first line of `old` that differs, counted
 * from 1, or 0 if none does. White space at the end of a line, or at either end of a text, is no difference.
 * If memory runs out, the arena says so. */
size_t line_diff(Arena *arena, Bytes old, Bytes new, Buffer *diff);

#endif
