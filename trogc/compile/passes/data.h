/* The project's data files in a build. */
#ifndef TROGC_COMPILE_PASSES_DATA_H
#define TROGC_COMPILE_PASSES_DATA_H

#include "trogc/compile/state/compilation.h"
#include "trogc/data/data.h"

/* For the load pass: reports the file's faults, and draws its facts. */
void data_load(Unit *unit, Bytes bytes, const Diagnostics *diagnostics);
/* The unit's tree, which is read if the load pass did not have to, and lasts as long as the unit. NULL if the
 * file has errors. */
const DataFile *data_of_unit(const Compilation *compilation, Unit *unit, Worker *worker,
                             const Diagnostics *diagnostics);

#endif
