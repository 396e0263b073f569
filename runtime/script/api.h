/* The functions and tables that scripts see, as formats/api/script_api_game.inc lists them. */
#ifndef RUNTIME_SCRIPT_API_H
#define RUNTIME_SCRIPT_API_H

#include "formats/api/lua_lexer.h"
#include "runtime/script/actor.h"

/* From here on a number counts as infinite. */
#define LARGEST_NUMBER 1e300

/* Holds a script's number to a range in which the arithmetic of collision and drawing is safe. */
static inline double api_clamp(double value) {
    return clamp(value, -LARGEST_DISTANCE, LARGEST_DISTANCE);
}

/* Each defines its globals. */
void api_open_objects(lua_State *lua);
void api_open_scene(lua_State *lua);
void api_open_game(lua_State *lua);
void api_open_input(lua_State *lua);
void api_open_camera(lua_State *lua);
void api_open_gfx(lua_State *lua);
/* Pops a table, and makes it game.vars. */
void api_replace_vars(lua_State *lua);

/* api_collision.c */

void api_push_contact(lua_State *lua, const Hit *hit); /* for a `hit` handler */
int api_path(lua_State *lua);                          /* scene.path */

/* api_slots.c */

void api_open_slots(lua_State *lua);        /* adds to `game` */
const char *api_check_slot(lua_State *lua); /* the first argument */
/* Notes the answer at the top of the stack while `init` runs, or replaces it with the one that was noted. */
void api_settle_answer(lua_State *lua, const char *question, const char *name);

/* api_text.c */

void api_open_text(lua_State *lua); /* adds to `game` */

/* api_effects.c */

void api_open_transitions(lua_State *lua); /* adds to `game` */
/* The `__index` of the fields of `scene`, and its `__newindex`. */
int api_index_scene(lua_State *lua);
int api_assign_to_scene(lua_State *lua);

/* binding.c */

/* Sets, in the table at the top of the stack, each of the functions that the game's edition has. Each is
 * refused wherever its row of the script API does not allow it. */
void api_bind(lua_State *lua, const char *owner, const luaL_Reg *functions);
/* Pops a table of read-only fields, and defines a global that has those and the functions. Unless it is NULL,
 * `assign` is its `__newindex` instead, with the fields as its second upvalue. */
void api_define(lua_State *lua, const char *name, const luaL_Reg *functions, lua_CFunction assign);
/* The usual `__newindex`, for an `assign` to end with. */
int api_guard_fields(lua_State *lua);
/* The row of the bound function that is running. */
const ApiMember *api_called(lua_State *lua);
/* Raises unless the function may be called, or the field assigned, in the handler that is running. */
void api_check_allowed(lua_State *lua, const ApiMember *row);
/* Raises in a `draw` handler. */
void api_refuse_in_draw(lua_State *lua, const ApiMember *row);

/* arguments.c */

/* Raises "<owner> has no <what> '<name>'", with the suggestion if there is one. */
int api_unknown(lua_State *lua, const char *owner, const char *what, const char *name,
                const char *suggestion);
/* The item that has the name, in a LIST_OF records that have a `name`. Raises as api_unknown if none has. */
#define API_FIND(lua, list, wanted, owner, what)                                       \
    api_find(lua, (AnyList){(void *)(list).items, (list).count}, sizeof *(list).items, \
             offsetof(__typeof__(*(list).items), name), wanted, owner, what)
const void *api_find(lua_State *lua, AnyList list, size_t item_size, size_t name_offset, const char *wanted,
                     const char *owner, const char *what);
/* Raises unless the argument is a table with only the keys of the record that the running function takes. A
 * misspelt key would otherwise be ignored without a word. */
void api_check_keys(lua_State *lua, int table, const char *owner);
/* "nil", "a table", "NaN", "the string 'abc'" and so on. May push a value. */
const char *api_describe(lua_State *lua, int index);
bool api_is_finite(lua_State *lua, int index);
/* A string without a NUL in it, or else NULL. */
const char *api_to_name(lua_State *lua, int index);
int api_to_layer(lua_State *lua, int index); /* 0 if it is none */
bool api_to_colour(lua_State *lua, int index, Colour *colour);
/* The place of a string among words that end with NULL; -1 if it is not there. */
int api_to_word(lua_State *lua, int index, const char *const *words);
const char *api_check_name(lua_State *lua, int index);
const char *api_check_label(lua_State *lua, int index); /* a name, or a whole number in its place */
double api_check_number(lua_State *lua, int index);     /* finite, and clamped */
Vector api_check_point(lua_State *lua, int index);
Box api_check_box(lua_State *lua, int index); /* a negative size reaches left or up */
int api_optional_layer(lua_State *lua, int index, int fallback);
/* Pushes the name in the pack of a file that the calling script names. */
const char *api_push_path(lua_State *lua, const char *written);
void api_push_value(lua_State *lua, const Value *value);
/* These set fields of the table at the top of the stack. */
void api_set_number(lua_State *lua, const char *key, double value);
void api_set_vars(lua_State *lua, const VarList *vars);

/* metatables.c */

/* Pops a table of methods, and makes the metatable of objects or of the scene's `self`. */
void metatables_open(lua_State *lua, bool of_scene);
/* setmetatable, with its arguments on the stack, for an object or a scene's `self`. False for other values.
 */
bool metatables_set_class(lua_State *lua);
/* Pops a table or nil, and makes it the metatable of a table or the class of an object. */
void metatables_set(lua_State *lua, int table);
/* How many of axis_names a table shows as its entries. */
int metatables_count_axes(lua_State *lua, int table);

/* methods.c */

/* The tokens are in the stage's scratch arena. False for a script that the lexer cannot read. */
bool script_tokenize(lua_State *lua, Bytes source, LuaTokens *tokens);
/* Call with each script once Lua has accepted it, and before it runs. */
void methods_note_calls(lua_State *lua, const char *file, Bytes source);
/* For an `__index`: pushes the function of the object's scripts that the key means there, or nil, and gives
 * its type. */
int methods_push(lua_State *lua, int object, int key);

/* components.c */

/* The fields of a component, "script" included; or NULL, with the problem pushed. */
const RecordType *component_record_type(lua_State *lua, const char *component, const char **problem);

/* These two give NULL, or else what is wrong, and may push values. */

/* Adds a component that is written as in an object file, with paths from the project's folder. */
const char *component_add(lua_State *lua, Actor *actor, const char *text);
/* A script's name is its file's. NULL drops all sounds or scripts. */
const char *component_drop(lua_State *lua, Actor *actor, const char *component, const char *name);
/* For saved games. The first drops it, and notes that even if it was not there. The second makes it as
 * designed, and forgets its change. `name` is "" where there can be only one. */
void component_note_drop(lua_State *lua, Actor *actor, const char *component, const char *name);
void component_revert(lua_State *lua, Actor *actor, const char *component, const char *name);

/* Pushes nil, or a list of the actor's changes, and gives its type. Each is three strings: the component, its
 * name or "", and its text or, if it was dropped, "". */
int component_push_changes(lua_State *lua, const Actor *actor);
#define CHANGE_LENGTH 3

/* component_read.c */

/* An object that has just that component, and lasts as long as the scene; or NULL, with the problem pushed.
 */
const Object *component_read(lua_State *lua, const char *text, const char **problem);

/* component_text.c */

/* Pushes the table at `fields` as an object file would have it. */
const char *component_push_text(lua_State *lua, const char *component, int fields);

/* tasks.c */

int task_run(lua_State *lua);
int task_wait(lua_State *lua);
void tasks_begin_step(Stage *stage);
void tasks_step(lua_State *lua);
void tasks_step_paused(lua_State *lua);

/* overlay.c */

/* Runs the `draw` handlers. */
void overlay_record(lua_State *lua);

#endif
