/* Baselines: what things were like before play could change them. A saved game compares against these, to
 * tell what play has done from what the game's files and `init` would do again.
 *
 * A table's baseline is a shallow copy of it, taken when the scene's `init` has run; for a file that is first
 * run later, when it has; and for an object that is spawned later, when its own `init` has. A table that play
 * makes has none, and nor have those that came with game.vars from an earlier scene. An object without one
 * was as designed.
 *
 * A *root* is a name by which a script file holds a table: what it returns, a global, or a local that one of
 * its functions uses. Roots are how classes and constants are found again. */
#ifndef RUNTIME_SCRIPT_BASELINE_H
#define RUNTIME_SCRIPT_BASELINE_H

#include "runtime/script/actor.h"

/* Light userdata, which no script can make. All but the last are keys in a baseline. */
typedef enum {
    NOTE_METATABLE, /* for an object, its class */
    NOTE_TRAITS,    /* an object's: see traits.h */
    NOTE_SPAWN,     /* of an object that play spawned: its Spawn, as a string */
    NOTE_ROOT,      /* the number of the root that first led to it */
    NOTE_NIL,       /* stands for nil where that must differ from "absent" */
    NOTE_COUNT
} Note;

/* How an object's `init` was run, so that it can be run again in the same way. */
typedef struct {
    Vector position;
    int64_t frame;
    RandomState random;
} Spawn;

/* Each root is a list of these. */
enum {
    ROOT_TABLE = 1,
    ROOT_FILE,     /* "" for a global */
    ROOT_NAME,     /* "" for what the file returns */
    ROOT_LATE_FILE /* the file that made it, if that first ran after the scene's `init`; or "" */
};

void note_push(lua_State *lua, Note note);
Note note_at(lua_State *lua, int index); /* NOTE_COUNT for any other value */
/* Pushes the note's value in a table, and gives its type. */
int note_get(lua_State *lua, int table, Note note);
void note_set(lua_State *lua, int table, Note note); /* pops it */

/* Call before a scene's first script runs, and when its `init` has. */
void baseline_begin_scene(lua_State *lua);
void baseline_take_scene(lua_State *lua);
/* Call when a file has run. `since` is sandbox_now from before it did. */
void baseline_take_file(lua_State *lua, const char *file, int64_t since);
/* Runs the `init` of an object that play has made, and takes its baseline. */
void baseline_init_spawned(lua_State *lua, Actor *actor);
/* Notes the tiles as they are now. */
void baseline_take_tiles(lua_State *lua);
void baseline_free_tiles(Baseline *baseline);
/* For game.vars, when it has come back from a pushed scene as new tables. `former` is a copy from before. */
void baseline_hand_over(lua_State *lua, int former, int table);

/* Pushes a table's baseline or nil, and gives whether it has one. */
bool baseline_push(lua_State *lua, int table);
void baseline_set(lua_State *lua, int table); /* pops it, or nil */
/* Pushes the metatable that a script gave the table, or nil. */
void baseline_push_class(lua_State *lua, int table);
/* Pushes a table's entries and metatable as a baseline holds them. */
void baseline_push_copy(lua_State *lua, int table);
void baseline_push_roomy_copy(lua_State *lua, int table, int note_count); /* with room for that many */
/* The same for an object as the game's files make it. */
void baseline_push_designed(lua_State *lua, const Actor *actor);
/* Gives a table just the entries of `copy`, and no class. */
void baseline_write_back(lua_State *lua, int table, int copy);
/* Whether the object at `index` has just the fields and traits that the game's files give it. */
bool baseline_is_as_designed(lua_State *lua, const Actor *actor, int index);
/* As lua_rawequal, but NaN is itself, and 1 is not 1.0. */
bool baseline_same(lua_State *lua, int first, int second);

#endif
