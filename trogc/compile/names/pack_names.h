/* The literal names in a finished pack's scripts. */
#ifndef TROGC_COMPILE_NAMES_PACK_NAMES_H
#define TROGC_COMPILE_NAMES_PACK_NAMES_H

#include "formats/pack/reader.h"
#include "trogc/script/check.h"

/* Reports each name that nothing in the pack declares. `scripts` holds the mentions of all its scripts. The
 * pack must have been verified. Whether a name is declared in the right place is left to the build. */
void check_pack_names(Arena *arena, const Pack *pack, const ScriptFacts *scripts,
                      const Diagnostics *diagnostics);

#endif
