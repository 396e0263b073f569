/* Getting the chunks of cooked units, for the link pass. */
#ifndef TROGC_COMPILE_COOK_H
#define TROGC_COMPILE_COOK_H

#include "trogc/compile/compilation.h"

/* Gives each unit its chunks: from this run, from the cache, or by cooking it again. Reports a failure. */
bool cook_fetch_chunks(Compilation *compilation, UnitList units);

#endif
