/* One run of the editor: the open files, the viewer that draws them, and the game in play. */
#ifndef EDITOR_EDITOR_H
#define EDITOR_EDITOR_H

#include "base/platform/threads.h"
#include "editor/viewer.h"
#include "editor/workspace.h"
#include "trogc/compile/compile.h"

/* It may not move while it is open. */
typedef struct {
    Mutex lock; /* over all that follows, up to `compiler_lock` */
    Workspace workspace;
    const char *temporary_folder; /* for the packs that are viewed and played, and their saved games */
    Viewer viewer;
    Hash shown; /* stands for the file and the workspace that the viewer's pack was built from */
    Viewer game;
    bool keeping_failed;
    /* Builds take turns. It may be taken with `lock` held, but not the other way round. */
    Mutex compiler_lock;
    atomic_bool check_must_yield;
} Editor;

/* Close it whatever the result. */
bool editor_open(Editor *editor, const char *project_path, const Diagnostics *diagnostics);
/* Keeps the unsaved files, ends the players and removes the temporary files. */
void editor_close(Editor *editor, const Diagnostics *diagnostics);
/* Call a few times a second, without the lock. */
void editor_tick(Editor *editor, const Diagnostics *diagnostics);

/* Takes `compiler_lock` at once, interrupting a check. */
void editor_hold_compiler(Editor *editor);
/* Runs the compiler likewise. Free the result whatever happens. */
bool editor_compile(Editor *editor, const CompileOptions *options, CompileResult *result,
                    const Diagnostics *diagnostics);
/* Runs it until another build needs it. Call it without the lock. */
void editor_check(Editor *editor, CompileOptions options, CompileResult *result,
                  const Diagnostics *diagnostics);

#endif
