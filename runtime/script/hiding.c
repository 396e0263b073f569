/* Letting queries see every position that scripts have set, at a cost that stays linear.
 *
 * A store into a plain table cannot be watched, so a query has to read each body's x and y. After a few
 * queries in a step, the two are taken out of the bodies' tables. Any use of them then reaches the
 * metatable, which puts them back and notes the body, and later queries read only the noted bodies. Scripts
 * cannot tell the difference. */
#include <math.h>

#include "runtime/script/api.h"

/* Hiding the bodies and showing them again costs about as much as reading them this many times. */
#define READS_BEFORE_HIDING 4

/* Pops a value into the table beneath it. */
static void set_raw(lua_State *lua, const char *key) {
    lua_pushstring(lua, key);
    lua_insert(lua, -2);
    lua_rawset(lua, -3);
}

/* Whether the table at the top holds the very number that the physics has, and so can be given it again. */
static bool holds_exactly(lua_State *lua, const char *key, double value, bool *is_integer) {
    lua_getfield(lua, -1, key);
    *is_integer = lua_isinteger(lua, -1);
    bool holds = lua_tonumber(lua, -1) == value && signbit(lua_tonumber(lua, -1)) == signbit(value);
    lua_pop(lua, 1);
    return holds;
}

static bool hide(lua_State *lua, Actor *actor) {
    actor_push(lua, actor);
    actor->hidden = holds_exactly(lua, "x", actor->indexed.x, &actor->x_is_integer) &&
                    holds_exactly(lua, "y", actor->indexed.y, &actor->y_is_integer);
    if (actor->hidden) {
        lua_pushnil(lua);
        set_raw(lua, "x");
        lua_pushnil(lua);
        set_raw(lua, "y");
    }
    lua_pop(lua, 1);
    return actor->hidden;
}

static void put_back(lua_State *lua, const char *key, double value, bool is_integer) {
    if (is_integer) {
        lua_pushinteger(lua, (lua_Integer)value);
    } else {
        lua_pushnumber(lua, value);
    }
    set_raw(lua, key);
}

static void show(lua_State *lua, Actor *actor) {
    actor_push(lua, actor);
    put_back(lua, "x", actor->indexed.x, actor->x_is_integer);
    put_back(lua, "y", actor->indexed.y, actor->y_is_integer);
    lua_pop(lua, 1);
    actor->hidden = false;
}

void hiding_reveal(lua_State *lua, Actor *actor) {
    Stage *stage = stage_of(lua);
    if (stage->hiding && actor->is_body && !actor->noted) {
        actor_array_push(lua, &stage->noted, actor);
        actor->noted = true;
    }
    if (actor->hidden) {
        show(lua, actor);
    }
}

void hiding_reveal_value(lua_State *lua, int index) {
    Actor *actor = stage_of(lua)->hiding ? actor_from(lua, index) : NULL;
    if (actor) {
        hiding_reveal(lua, actor);
    }
}

void hiding_end(lua_State *lua) {
    Stage *stage = stage_of(lua);
    for (size_t index = 0; stage->hiding && index < stage->bodies.count; index++) {
        if (stage->bodies.items[index]->hidden) {
            show(lua, stage->bodies.items[index]);
        }
    }
    while (stage->noted.count > 0) {
        stage->noted.items[--stage->noted.count]->noted = false;
    }
    stage->hiding = false;
    stage->bodies_read = 0;
}

/* The list stays whole if a bad position raises, since a script may catch that and go on. */
static void read_noted(lua_State *lua, ActorArray *noted) {
    for (size_t left = noted->count; left > 0; left--) {
        Actor *actor = noted->items[left - 1];
        if (actor->is_body) {
            motion_index(lua, actor);
        }
        if (!actor->is_body || hide(lua, actor)) {
            actor->noted = false;
            noted->items[left - 1] = noted->items[--noted->count];
        }
    }
}

void hiding_prepare_query(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (!stage->hiding && stage->bodies_read < READS_BEFORE_HIDING * stage->bodies.count) {
        stage->bodies_read += stage->bodies.count;
        for (size_t index = 0; index < stage->bodies.count; index++) {
            motion_index(lua, stage->bodies.items[index]);
        }
        return;
    }
    if (!stage->hiding) {
        stage->hiding = true;
        for (size_t index = 0; index < stage->bodies.count; index++) {
            hiding_reveal(lua, stage->bodies.items[index]);
        }
    }
    read_noted(lua, &stage->noted);
}
