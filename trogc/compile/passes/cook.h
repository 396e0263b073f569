/* Getting the chunks of cooked units, for the emit pass. */
#ifndef TROGC_COMPILE_PASSES_COOK_H
#define TROGC_COMPILE_PASSES_COOK_H

#include "trogc/compile/state/compilation.h"

/* Gives each unit its chunks: from this run, from the cache, or by cooking it again. Reports a failure. */
bool cook_fetch_chunks(Compilation *compilation, UnitList units);

#endif
