/* Drawing a unit's facts from its content. A failure leaves the unit's arena failed. */
#ifndef TROGC_COMPILE_PASSES_GATHER_H
#define TROGC_COMPILE_PASSES_GATHER_H

#include "trogc/compile/state/compilation.h"

/* As script_scan, without the memory that a large script's repeated data would take. */
bool scan_thinned_script(Arena *arena, const SourceFile *source, ScriptFacts *facts,
                         const Diagnostics *diagnostics);
/* From `unit->parsed`. */
void gather_record_facts(const Compilation *compilation, Unit *unit);
void gather_script_facts(const Compilation *compilation, Unit *unit, const SourceFile *source,
                         const ScriptFacts *script);
/* The file that a mention names, as if written beside its script. `written` is NULL if it names none. */
Reference file_of_mention(Arena *arena, const Mention *mention);

#endif
