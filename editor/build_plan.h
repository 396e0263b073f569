/* What the compiler is given for each of the editor's builds: the unsaved files, and made-up ones that lead
 * to the file in hand. Nothing of this is written to the project. */
#ifndef EDITOR_BUILD_PLAN_H
#define EDITOR_BUILD_PLAN_H

#include "editor/workspace.h"
#include "trogc/compile/compile.h"

/* An object file is shown in a scene of this many blocks of 32 pixels each way, at its middle. */
#define OBJECT_SCENE_BLOCKS 64

/* It holds copies, so the workspace may change while it is compiled. */
typedef struct {
    CompileOptions options;
    const char *scene_name; /* for trogplay's --scene; NULL if the file in hand is no readable scene */
} BuildPlan;

/* These fail only for want of memory. */

/* The scene or object alone, with every script empty: a picture must not wait for the rest to be right. */
bool build_plan_view(BuildPlan *plan, Arena *arena, const Workspace *workspace, const Draft *draft);
/* The whole project. A scene that no level has gets a level of its own, and `options.level` is the one that
 * holds the scene, or is the file in hand. The draft may be NULL. */
bool build_plan_project(BuildPlan *plan, Arena *arena, const Workspace *workspace, const Draft *draft);

#endif
