/* The files that are open. Unsaved ones are also kept in .trog/unsaved, and come back in the next run. */
#ifndef EDITOR_WORKSPACE_H
#define EDITOR_WORKSPACE_H

#include "editor/draft.h"
#include "editor/folder.h"

typedef struct {
    Arena arena;
    ProjectFolder folder;
    const char *recovery_folder; /* NULL in a project that cannot be written to */
    OsFile lock;
    Draft *drafts;
    Hash disk_stamp; /* of the folder's listing when it was last looked at */
} Workspace;

/* Refuses (C1) a project that another editor has open. Close the workspace whatever the result. */
bool workspace_open(Workspace *workspace, const char *project_path, const Diagnostics *diagnostics);
void workspace_close(Workspace *workspace);
/* Makes .trog and the lock in it again, if they have been deleted. */
bool workspace_renew_lock(Workspace *workspace, const Diagnostics *diagnostics);

Draft *workspace_find(const Workspace *workspace, const char *name); /* NULL if it is not open */
void workspace_add(Workspace *workspace, Draft *draft);              /* takes it over */
/* Discards its edits. */
void workspace_remove(Workspace *workspace, Draft *draft);
/* A source file as it is being edited, or else as it is on the disk. Gives its record, or NULL without a
 * report. `document` may be NULL. */
void *workspace_read(const Workspace *workspace, Arena *arena, const char *name, FileKind kind,
                     TextDocument **document);
/* Changes whenever anything that a build could read does. */
Hash workspace_stamp(const Workspace *workspace);

/* In recovery.c. Keeping writes only what has changed or vanished since it was last called. */
bool workspace_write_recovery(Workspace *workspace, const Diagnostics *diagnostics);
void workspace_remove_recovery(const Workspace *workspace, Draft *draft);
/* Gives a draft this name, which may be its own, and writes its recovery file before the old one goes. */
bool workspace_keep_as(Workspace *workspace, Draft *draft, const char *name, const Diagnostics *diagnostics);
bool workspace_recover(Workspace *workspace, const Diagnostics *diagnostics);

#endif
