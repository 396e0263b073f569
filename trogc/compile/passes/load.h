/* Loading units beyond those that the root leads to. */
#ifndef TROGC_COMPILE_PASSES_LOAD_H
#define TROGC_COMPILE_PASSES_LOAD_H

#include "trogc/compile/state/compilation.h"

/* Loads `compilation->units` from that index on, and all that they lead to. */
bool load_units_from(Compilation *compilation, size_t first);

#endif
