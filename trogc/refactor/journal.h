/* No system replaces several files in one step. So before the first is replaced, the old texts of all go into
 * one file in the project's folder, which is removed after the last. Whoever finds it there knows that a
 * change was cut short, and can take it back. */
#ifndef TROGC_REFACTOR_JOURNAL_H
#define TROGC_REFACTOR_JOURNAL_H

#include "base/platform/file_writer.h"
#include "trogc/refactor/plan.h"

/* Keeps other renames and moves out of the project until file_writer_close, which must follow whatever the
 * result. The functions below need it held. */
bool journal_lock(FileWriter *lock, Arena *arena, const char *folder, const Diagnostics *diagnostics);
bool journal_write(const Plan *plan);
bool journal_finish(const Plan *plan); /* once all of the plan is done */
/* Puts back the old text of each file that the change replaced, and removes the journal. A file that has been
 * edited since stays as it is, with a warning. `count` is the number put back. With no journal it does
 * nothing.
 */
bool journal_undo(Arena *arena, const char *folder, size_t *count, const Diagnostics *diagnostics);

#endif
