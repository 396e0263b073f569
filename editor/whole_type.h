/* An object file with all that it inherits, from the files as they are being edited. */
#ifndef EDITOR_WHOLE_TYPE_H
#define EDITOR_WHOLE_TYPE_H

#include "editor/workspace.h"

/* Its paths lead from that file. If its bases or their merging have a fault, it gives the file's own record.
 * NULL, without a report, if that has one too. */
Object *whole_type_read(const Workspace *workspace, Arena *arena, const char *name);

#endif
