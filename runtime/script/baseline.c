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
    if (!lua_isnil(lua, -1)) {
        lua_pushnil(lua);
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

/* Gives the table at `new` the baseline of the one at `old`, and pushes it. One that leads to no other table
 * can be shared, since it will not be changed. */
static bool inherit_baseline(lua_State *lua, int old, int new, bool *leads_on) {
    if (!baseline_push(lua, old) || actor_from(lua, old)) {
        return false;
    }
    int baseline = lua_gettop(lua);
    *leads_on = false;
    for (lua_pushnil(lua); !*leads_on && lua_next(lua, baseline); lua_pop(lua, 1)) {
        *leads_on = lua_istable(lua, -1) || lua_islightuserdata(lua, -2);
    }
    lua_settop(lua, baseline);
    if (*leads_on) {
        baseline_push_copy(lua, baseline);
    }
    lua_pushvalue(lua, -1);
    baseline_set(lua, new);
    return true;
}

/* `first` is the baseline of `table`, whose entries are made to name the new tables where they named the old.
 */
static void hand_over(lua_State *lua, int former, int table, int first, int depth) {
    int key = lua_gettop(lua) + 1;
    int old = key + 1;
    int new = key + 2;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    for (lua_pushnil(lua); lua_next(lua, former); lua_settop(lua, key)) {
        bool leads_on;
        lua_pushvalue(lua, key);
        if (!lua_istable(lua, old) || lua_rawget(lua, table) != LUA_TTABLE || baseline_push(lua, new) ||
            !inherit_baseline(lua, old, new, &leads_on)) {
            continue;
        }
        if (leads_on && depth < TROG_MAX_NESTING) {
            hand_over(lua, old, new, lua_gettop(lua), depth + 1);
        }
        lua_pushvalue(lua, key);
        lua_rawget(lua, first);
        if (lua_rawequal(lua, -1, old)) {
            lua_pushvalue(lua, key);
            lua_pushvalue(lua, new);
            lua_rawset(lua, first);
        }
    }
}

void baseline_hand_over(lua_State *lua, int former, int table) {
    int top = lua_gettop(lua);
    former = lua_absindex(lua, former);
    table = lua_absindex(lua, table);
    if (baseline_push(lua, table)) {
        hand_over(lua, former, table, top + 1, 0);
    }
    lua_settop(lua, top);
}
