/* What goes into a pack for a font's file, which depends on all the `font` records that name it. */
#ifndef TROGC_COMPILE_PASSES_COOK_FONT_H
#define TROGC_COMPILE_PASSES_COOK_FONT_H

#include "trogc/compile/state/compilation.h"

/* Adds to the key all that the result depends on beside the file. */
Hash cook_font_key(Compilation *compilation, const Unit *unit, Hash key);
/* Checks the file, and may replace it with one in the arena. */
bool cook_font_file(const Compilation *compilation, const Unit *unit, Arena *arena, Bytes *file,
                    const Diagnostics *diagnostics);

#endif
