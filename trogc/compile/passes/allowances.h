/* "# trogc: allow RULE" in a TOF, TSF, TLF or TPF. */
#ifndef TROGC_COMPILE_PASSES_ALLOWANCES_H
#define TROGC_COMPILE_PASSES_ALLOWANCES_H

#include "trogc/compile/state/unit.h"

/* Adds a FACT_ALLOWANCE for each rule that a comment names, and warns of a comment that can have no effect.
 */
void allowances_gather(Unit *unit, const SourceFile *source, const Diagnostics *diagnostics);
/* Whether a comment accepts this record of the unit. For the report pass, whose walk it follows. */
bool allowances_accept(const Unit *unit, const Diagnostic *record);

#endif
