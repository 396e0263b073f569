/* `trogc move` and `trogc rename` on a project whose files are open. The files on the disk change as those
 * commands would change them, and each draft takes the same change as one more step of its history. */
#ifndef EDITOR_REFACTORING_H
#define EDITOR_REFACTORING_H

#include "editor/workspace.h"
#include "trogc/refactor/plan.h"

typedef struct {
    SymbolKind kind; /* SYMBOL_PATH moves a file or folder */
    const char *from;
    const char *to;
} Refactoring;

/* The symbols of the project as it is being edited. NULL if memory ran out. */
Symbols *refactoring_open_symbols(const Workspace *workspace, Arena *arena, const Diagnostics *diagnostics);

/* Changes all the files and drafts, or none. A trial only reports what it would. The names of a move have
 * passed folder_resolve. The caller sees to it that no build runs meanwhile. */
bool refactoring_apply(Workspace *workspace, Arena *arena, Refactoring change, bool is_trial,
                       const Diagnostics *diagnostics);

#endif
