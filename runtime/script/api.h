/* The functions and tables that scripts see, as formats/api/script_api_game.inc lists them. */
#ifndef RUNTIME_SCRIPT_API_H
#define RUNTIME_SCRIPT_API_H

#include "runtime/script/actor.h"

/* From here on a number counts as infinite. */
#define LARGEST_NUMBER 1e300

/* Holds a script's number to a range in which the arithmetic of collision and drawing is safe. */
static inline double api_clamp(double value) {
    const double most = 1e9;
    return value > most ? most : value < -most ? -most : value;
}

/* Each defines its globals. */
void api_open_objects(lua_State *lua);
void api_open_scene(lua_State *lua);
void api_open_game(lua_State *lua);
void api_open_input(lua_State *lua);
void api_open_camera(lua_State *lua);
void api_open_gfx(lua_State *lua);

/* arguments.c */

/* Sets functions in the table at the top of the stack. */
void api_set_functions(lua_State *lua, const luaL_Reg *functions);
/* Pops a table of read-only fields, and defines a global that has those and the functions. Unless it is NULL,
 * `assign` is its `__newindex` instead, with the fields as its second upvalue. */
void api_define(lua_State *lua, const char *name, const luaL_Reg *functions, lua_CFunction assign);
/* The stage, for a call that changes the state of play; raises in a `draw` handler. */
Stage *api_changing(lua_State *lua, const char *what);
/* Raises "<owner> has no <what> '<name>'", with the suggestion if there is one. */
int api_unknown(lua_State *lua, const char *owner, const char *what, const char *name,
                const char *suggestion);
/* "nil", "a table", "NaN", "the string 'abc'" and so on. May push a value. */
const char *api_describe(lua_State *lua, int index);
bool api_is_finite(lua_State *lua, int index);
/* A string without a NUL in it, or else NULL. */
const char *api_to_name(lua_State *lua, int index);
bool api_to_colour(lua_State *lua, int index, Colour *colour);
const char *api_check_name(lua_State *lua, int index);
double api_check_number(lua_State *lua, int index); /* finite, and clamped */
Vector api_check_point(lua_State *lua, int index);
Box api_check_box(lua_State *lua, int index); /* a negative size reaches left or up */
int api_optional_layer(lua_State *lua, int index, int fallback);
/* Pushes the name in the pack of a file that the calling script names. */
const char *api_push_path(lua_State *lua, const char *written);
void api_push_value(lua_State *lua, const Value *value);
/* These set fields of the table at the top of the stack. */
void api_set_number(lua_State *lua, const char *key, double value);
void api_set_vars(lua_State *lua, const VarList *vars);

/* api_object.c */

/* The receiver of a method that changes the game. */
Actor *api_check_self(lua_State *lua, const char *method, bool scene_too);

/* members.c */

/* Saved games restore members in this order. */
typedef enum {
    MEMBER_ID,
    MEMBER_TYPE,
    MEMBER_WIDTH,
    MEMBER_HEIGHT,
    MEMBER_ON_GROUND,
    MEMBER_NAME,
    MEMBER_LAYER,
    MEMBER_STATE,
    MEMBER_ROTATION,
    MEMBER_SCALE_X,
    MEMBER_SCALE_Y,
    MEMBER_FLIP_X,
    MEMBER_FLIP_Y,
    MEMBER_OPACITY,
    MEMBER_TINT,
    MEMBER_VISIBLE,
    MEMBER_FRAME,
    MEMBER_ANIMATION,
    MEMBER_COUNT,
    FIRST_WRITABLE_MEMBER = MEMBER_NAME /* but scripts may set on_ground, which is saved apart */
} Member;

extern const char *const member_names[MEMBER_COUNT];

void member_push(lua_State *lua, Actor *actor, Member member);
/* Sets a writable member to the value at `index`. Gives NULL, or else what the member must be. May push a
 * value. */
const char *member_set(lua_State *lua, Actor *actor, Member member, int index);
/* Pops a table of methods and makes the objects' metatable. */
void members_open(lua_State *lua);

/* classes.c */

/* setmetatable, with its arguments on the stack, for an object or a scene's `self`. False for other values.
 */
bool classes_set_metatable(lua_State *lua);

/* methods.c */

/* Tells the metatable at the top of the stack of the table in which its `__index` looks names up. A name that
 * has light userdata there may be one of a script's functions. */
void methods_attach(lua_State *lua, int members);
/* Call with each script before it runs. */
void methods_note_calls(lua_State *lua, Bytes source);
/* An `__index` for such a name. */
int methods_find(lua_State *lua);

/* components.c */

/* These give NULL, or else what is wrong, and may push values. */

const char *component_check_name(lua_State *lua, const char *component);
/* Adds a component that is written as in an object file, with paths from the project's folder. */
const char *component_add(lua_State *lua, Actor *actor, const char *text);
/* A script's name is its file's. NULL drops all sounds or scripts. */
const char *component_drop(lua_State *lua, Actor *actor, const char *component, const char *name);

/* Pushes nil, or a list of the actor's changes. Each is three strings: the component, its name or "", and its
 * text or, if it was dropped, "". */
void component_push_changes(lua_State *lua, const Actor *actor);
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
void tasks_step(lua_State *lua);
void tasks_step_paused(lua_State *lua);

/* api_camera.c */

/* Moves the camera to the object that it follows, and keeps it inside the scene. */
void camera_update(lua_State *lua);

static inline bool camera_zoom_is_valid(double zoom) {
    return zoom >= 0.01 && zoom <= 100;
}

/* overlay.c */

void overlay_add_box(lua_State *lua, Box box, Colour colour);
void overlay_add_sprite(lua_State *lua, const Entity *look);
void overlay_add_text(lua_State *lua, Bytes text, Vector position, const TextLook *look);
/* Runs the `draw` handlers. */
void overlay_record(lua_State *lua);

#endif
