/* The members of objects, such as `x` and `tint`. One table serves scripts, saved games and dumps. */
#ifndef RUNTIME_SCRIPT_MEMBERS_H
#define RUNTIME_SCRIPT_MEMBERS_H

#include "runtime/script/api.h"

/* A double holds every integer up to here. */
#define LARGEST_EXACT_INTEGER 0x1p53

typedef struct Member Member;

struct Member {
    const char *name;
    void (*push)(lua_State *lua, const Entity *entity, const Member *member);
    /* Takes the value at `index`. Gives NULL, or else what the member must be. May push a value. */
    const char *(*set)(lua_State *lua, Actor *actor, const Member *member, int index);
    size_t place;      /* an offset into Entity, or an Axis */
    size_t saved_size; /* of what lies there, if it is a trait (traits.h) under its own name; or 0 */
};

/* A member with its row of the script API. */
typedef struct BoundMember {
    const Member *member;
    const ApiMember *row;
} BoundMember;

/* x, y, vx and vy, which `pairs` and `rawget` show as entries of an object. Ends with NULL. */
extern const char *const axis_names[AXIS_COUNT + 1];

/* Lists the members in the stage, and sets each name to its BoundMember in the table at the top of the stack.
 */
void members_open(lua_State *lua);
const Member *member_named(const Stage *stage, const char *name); /* NULL if there is none */

/* The axis that the key at `index` names, or AXIS_COUNT. Lua keeps one copy of each short string, so these
 * hot keys are told by their addresses. */
static inline Axis axis_of_key(lua_State *lua, const Stage *stage, int index) {
    const void *key = lua_topointer(lua, index);
    Axis axis = AXIS_X;
    while (axis < AXIS_COUNT && stage->members.axis_keys[axis] != key) {
        axis++;
    }
    return axis;
}

static inline void axis_push(lua_State *lua, const Motion *motion, Axis axis) {
    if (motion->integers >> axis & 1) {
        lua_pushinteger(lua, (lua_Integer)motion->axes[axis]);
    } else {
        lua_pushnumber(lua, motion->axes[axis]);
    }
}

/* False, with nothing changed, unless the value at `index` is a finite number. */
static inline bool axis_set(lua_State *lua, Stage *stage, Motion *motion, Axis axis, int index) {
    double value = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
    if (!(fabs(value) < LARGEST_NUMBER)) {
        return false;
    }
    bool is_integer =
        fabs(value) <= LARGEST_EXACT_INTEGER && value == (double)(int64_t)value && lua_isinteger(lua, index);
    stage_require(lua, world_set_axis(&stage->world, motion, axis, value, is_integer));
    return true;
}

#endif
