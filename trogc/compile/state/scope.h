/* Where a fault is: spans for positions, and the chain that leads from the project to a unit. Not for tasks.
 */
#ifndef TROGC_COMPILE_STATE_SCOPE_H
#define TROGC_COMPILE_STATE_SCOPE_H

#include "trogc/compile/state/compilation.h"

/* Reads the file again if need be, for the excerpt. */
Span unit_span(Compilation *compilation, const Unit *unit, Position position);
/* The unit's code, with the chain, level, scene and object by which the last walks reached it. */
Diagnostics unit_scope(Compilation *compilation, const Unit *unit, DiagnosticSink *sink);
/* The same, reporting to the unit's findings. */
Diagnostics unit_findings(Compilation *compilation, Unit *unit);

#endif
