#include "runtime/script/baseline.h"

#include "runtime/script/api.h"
#include "runtime/script/traits.h"

static const char notes[NOTE_COUNT];

void note_push(lua_State *lua, Note note) {
    lua_pushlightuserdata(lua, (void *)&notes[note]);
}

Note note_at(lua_State *lua, int index) {
    return lua_islightuserdata(lua, index) ? (Note)((const char *)lua_touserdata(lua, index) - notes)
                                           : NOTE_COUNT;
}

int note_get(lua_State *lua, int table, Note note) {
    return lua_rawgetp(lua, table, &notes[note]);
}

void note_set(lua_State *lua, int table, Note note) {
    lua_rawsetp(lua, table, &notes[note]);
}

bool baseline_push(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    stage_push(lua, stage_of(lua), KEPT_BASELINES);
    lua_pushvalue(lua, table);
    bool found = lua_rawget(lua, -2) != LUA_TNIL;
    lua_remove(lua, -2);
    return found;
}

void baseline_set(lua_State *lua, int table) {
    lua_pushvalue(lua, table);
    stage_push(lua, stage_of(lua), KEPT_BASELINES);
    lua_insert(lua, -3);
    lua_insert(lua, -2);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

bool baseline_same(lua_State *lua, int first, int second) {
    if (lua_type(lua, first) != LUA_TNUMBER || lua_type(lua, second) != LUA_TNUMBER) {
        return lua_rawequal(lua, first, second);
    }
    double one = lua_tonumber(lua, first);
    double other = lua_tonumber(lua, second);
    return lua_isinteger(lua, first) == lua_isinteger(lua, second) &&
           (lua_rawequal(lua, first, second) ? !signbit(one) == !signbit(other) : isnan(one) && isnan(other));
}

/* An object keeps its class under `__metatable`. */
void baseline_push_class(lua_State *lua, int table) {
    if (!lua_getmetatable(lua, table)) {
        lua_pushnil(lua);
        return;
    }
    if (sandbox_age(lua, -1) <= stage_of(lua)->baseline.opened && sandbox_age(lua, -1) > 0) {
        lua_pushnil(lua);
    } else if (actor_from(lua, table)) {
        lua_getfield(lua, -1, "__metatable");
    } else {
        return;
    }
    lua_remove(lua, -2);
}

/* Copies entries, without notes, into the table at the top of the stack. */
static void copy_entries(lua_State *lua, int from) {
    lua_pushnil(lua);
    while (lua_next(lua, from)) {
        if (lua_islightuserdata(lua, -2)) {
            lua_pop(lua, 1);
        } else {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, -4);
        }
    }
}

void baseline_push_roomy_copy(lua_State *lua, int table, int note_count) {
    table = lua_absindex(lua, table);
    int length = (int)lua_rawlen(lua, table);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
    }
    length = length < count ? length : count;
    lua_createtable(lua, length, count - length + note_count);
    copy_entries(lua, table);
    baseline_push_class(lua, table);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        note_get(lua, table, NOTE_METATABLE);
    }
    note_set(lua, -2, NOTE_METATABLE);
}

void baseline_push_copy(lua_State *lua, int table) {
    baseline_push_roomy_copy(lua, table, 0);
}

void baseline_push_designed(lua_State *lua, const Actor *actor) {
    lua_newtable(lua);
    api_set_vars(lua, &actor->kind->object->vars);
    if (actor->entity.placement) {
        api_set_vars(lua, &actor->entity.placement->vars);
    }
}

void baseline_write_back(lua_State *lua, int table, int copy) {
    table = lua_absindex(lua, table);
    copy = lua_absindex(lua, copy);
    int top = lua_gettop(lua);
    lua_pushnil(lua);
    while (lua_next(lua, table)) {
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, table);
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, table);
    copy_entries(lua, copy);
    baseline_push_class(lua, table);
    if (note_get(lua, copy, NOTE_METATABLE) != LUA_TTABLE || actor_from(lua, -1)) {
        lua_pushnil(lua);
    }
    if (!lua_rawequal(lua, -1, top + 2)) {
        metatables_set(lua, table);
    }
    lua_settop(lua, top);
}

static bool has_entries_of(lua_State *lua, int table, int other) {
    int top = lua_gettop(lua);
    bool has = true;
    for (lua_pushnil(lua); has && lua_next(lua, other); lua_settop(lua, top + 1)) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, table);
        has = baseline_same(lua, -1, -2);
    }
    lua_settop(lua, top);
    return has;
}

bool baseline_is_as_designed(lua_State *lua, const Actor *actor, int index) {
    int object = lua_absindex(lua, index);
    int top = lua_gettop(lua);
    bool same = !traits_push(lua, actor);
    if (same && actor->exposed) {
        baseline_push_class(lua, object);
        baseline_push_designed(lua, actor);
        same = lua_isnil(lua, -2) && has_entries_of(lua, object, top + 3) &&
               has_entries_of(lua, top + 3, object);
    }
    lua_settop(lua, top);
    return same;
}

static void hand_over(lua_State *lua, int former, int table, int depth) {
    int top = lua_gettop(lua);
    int first = top + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    bool has_first = depth < TROG_MAX_NESTING && baseline_push(lua, table);
    for (lua_pushnil(lua); has_first && lua_next(lua, former); lua_settop(lua, first + 1)) {
        int key = first + 1;
        int old = first + 2;
        int new = first + 3;
        lua_pushvalue(lua, key);
        if (lua_rawget(lua, table) != LUA_TTABLE || !lua_istable(lua, old) || baseline_push(lua, new) ||
            actor_from(lua, old) || !baseline_push(lua, old)) {
            continue;
        }
        baseline_push_copy(lua, -1);
        baseline_set(lua, new);
        lua_pushvalue(lua, key);
        lua_rawget(lua, first);
        if (lua_rawequal(lua, -1, old)) {
            lua_pushvalue(lua, key);
            lua_pushvalue(lua, new);
            lua_rawset(lua, first);
        }
        hand_over(lua, old, new, depth + 1);
    }
    lua_settop(lua, top);
}

void baseline_hand_over(lua_State *lua, int former, int table) {
    hand_over(lua, lua_absindex(lua, former), lua_absindex(lua, table), 0);
}
