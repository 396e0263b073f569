/* What the editor deletes or replaces is kept in the project's folder, as .trog-trash/NUMBER/file, beside a
 * file `name` that says where it was. It is not within .trog, since anyone may delete that. */
#ifndef EDITOR_TRASH_H
#define EDITOR_TRASH_H

#include "editor/folder.h"

typedef struct {
    const char *id;
    const char *name;
    int64_t deleted_ns; /* since 1970 */
} TrashItem;
typedef LIST_OF(TrashItem) TrashList;

/* Moves a file or folder there. The name has passed folder_resolve. */
bool trash_put(const ProjectFolder *folder, Arena *arena, const char *name, const Diagnostics *diagnostics);
/* The latest first. */
TrashList trash_list(const ProjectFolder *folder, Arena *arena);
/* The caller has seen that its name is free, and has passed folder_resolve. */
bool trash_restore(const ProjectFolder *folder, Arena *arena, const TrashItem *item,
                   const Diagnostics *diagnostics);

#endif
