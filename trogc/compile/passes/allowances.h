/* "# trogc: allow RULE" in a TOF, TSF, TLF or TPF. */
#ifndef TROGC_COMPILE_PASSES_ALLOWANCES_H
#define TROGC_COMPILE_PASSES_ALLOWANCES_H

#include "trogc/compile/state/compilation.h"

/* Adds a FACT_ALLOWANCE for each rule that a comment names, and warns of a comment that can have no effect.
 */
void allowances_gather(Unit *unit, const SourceFile *source, const Diagnostics *diagnostics);
/* The same for the comments of a parsed object's bases. */
void allowances_gather_inherited(const Compilation *compilation, Unit *unit, const Diagnostics *diagnostics);
/* Whether a comment accepts this record of the unit. For the report pass, whose walk it follows. */
bool allowances_accept(Compilation *compilation, const Unit *unit, const Diagnostic *record);

#endif
