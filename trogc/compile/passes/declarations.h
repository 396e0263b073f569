/* The facts of a source file that scripts can see or must agree with: vars, names, states and conditions. */
#ifndef TROGC_COMPILE_PASSES_DECLARATIONS_H
#define TROGC_COMPILE_PASSES_DECLARATIONS_H

#include "trogc/compile/state/compilation.h"

/* From `unit->parsed`. Of a type's placements that say the same, only the first is kept. */
void declarations_gather(const Compilation *compilation, Unit *unit);

#endif
