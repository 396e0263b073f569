/* Finding the files that a loaded unit names. Not for tasks. */
#ifndef TROGC_COMPILE_PASSES_FOLLOW_H
#define TROGC_COMPILE_PASSES_FOLLOW_H

#include "trogc/compile/state/compilation.h"

/* Gives each reference its target, adding units as need be, and adds a guessed reference for each file that a
 * computed `require` could mean. */
void follow_references(Compilation *compilation, Unit *unit);
/* After loading: marks the units to which only guesses lead, and sets their faults aside. */
bool mark_tentative_units(Compilation *compilation);

#endif
