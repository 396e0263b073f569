/* What Lua's compiler knows of a script: the lines that have code, and the globals and file-level locals that
 * its functions assign to or use. */
#ifndef RUNTIME_PLAYER_EXPLORE_OUTLINE_H
#define RUNTIME_PLAYER_EXPLORE_OUTLINE_H

#include "base/arena.h"
#include "base/buffer.h"

typedef LIST_OF(int) LineList;

typedef struct {
    const char *name;
    int function_line; /* where the function that assigns to it begins */
    int line;
    bool is_global;
    bool is_use; /* it only reads the local, but may change the table that is there */
} Assignment;

typedef struct {
    LineList code_lines; /* in no order, with repeats */
    LIST_OF(Assignment) assignments;
} ScriptOutline;

/* Empty if the script does not compile. If memory runs out, the arena has failed. */
ScriptOutline outline_script(Arena *arena, Bytes source);

#endif
