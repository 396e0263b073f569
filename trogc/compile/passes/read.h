/* Getting at a unit's content: its bytes and, for a text file, its record. For a unit's task. */
#ifndef TROGC_COMPILE_PASSES_READ_H
#define TROGC_COMPILE_PASSES_READ_H

#include "trogc/compile/state/compilation.h"

/* The bytes last until the worker reads again. The first reading gives the unit its hash; a later one reports
 * a file that has changed since. */
bool unit_read_bytes(const Compilation *compilation, Unit *unit, Worker *worker, Bytes *bytes,
                     const Diagnostics *diagnostics);
/* Fills in `unit->parsed`, as far as its faults allow. For the load pass. */
void unit_parse(const Compilation *compilation, Unit *unit, Worker *worker, const Diagnostics *diagnostics);
/* Makes sure of `unit->parsed` after the load pass, without repeating what that reported. */
bool unit_parse_again(const Compilation *compilation, Unit *unit, Worker *worker,
                      const Diagnostics *diagnostics);
/* For a generated image in the load pass: takes its bytes from its generator while that is parsed. */
void unit_take_generated_png(const Compilation *compilation, Unit *unit);
/* Looks at the TPF before anything is loaded, since the edition bears on every file's findings, the TPF's own
 * too. Its faults are left for the load to report. */
int read_edition(Compilation *compilation);

#endif
