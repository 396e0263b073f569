/* Deciding what a pack must do without, should the user let the non-critical errors pass. */
#ifndef TROGC_COMPILE_PASSES_SKIP_H
#define TROGC_COMPILE_PASSES_SKIP_H

#include "trogc/compile/state/compilation.h"

/* Marks as skipped each unit with an error, and each object whose image, sound or script is missing or has
 * one. An object that only has a `use` for a skipped one stays. True if it marked any. */
bool skip_faulty_units(Compilation *compilation);

#endif
