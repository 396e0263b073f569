/* `next` and `pairs` in a fixed order: positive integers, other numbers, strings, booleans, then everything
 * else from the oldest to the newest.
 *
 * Stepping along a sequence takes one look-up. Beyond it, the keys that are left are sorted once into a list
 * that serves until the traversal ends or another begins. `pairs` takes a recent list again if the table has
 * just those keys. */
#include <limits.h>
#include <string.h>

#include "base/sort.h"
#include "runtime/sandbox/internal.h"
#include "runtime/sandbox/key_order.h"

/* For so few keys, searching the table at each step is quicker than making a list. */
#define FEW_KEYS 2
/* The upvalue of `next` is a weak table of this many recent lists, and then the table last given to `pairs`.
 */
#define RECENT_LISTS 64
#define ANNOUNCED_TABLE (RECENT_LISTS + 1)
#define RECENT lua_upvalueindex(1)

/* Userdata, whose user value is a table that holds the keys themselves. */
typedef struct {
    size_t count;
    size_t last_given;
    Key keys[]; /* ascending; the first is the key from which the list was made */
} KeyList;

static int count_outside_keys(lua_State *lua, int table) {
    const SandboxOptions *options = &sandbox_of(lua)->options;
    return options->count_outside_keys ? options->count_outside_keys(lua, table) : 0;
}

/* Whether the key at `key` is one of the first `count` that the host keeps outside tables. */
static bool is_outside_key(lua_State *lua, int key, int count) {
    const char *const *keys = sandbox_of(lua)->options.outside_keys;
    for (int index = 0; index < count && keys[index] && lua_type(lua, key) == LUA_TSTRING; index++) {
        if (lua_rawlen(lua, key) == strlen(keys[index]) && strcmp(lua_tostring(lua, key), keys[index]) == 0) {
            return true;
        }
    }
    return false;
}

int sandbox_raw_get(lua_State *lua, int table_index) {
    int table = lua_absindex(lua, table_index);
    lua_pushvalue(lua, -1);
    int type = lua_rawget(lua, table);
    if (type == LUA_TNIL && is_outside_key(lua, -2, count_outside_keys(lua, table))) {
        lua_pop(lua, 1);
        return lua_gettable(lua, table);
    }
    lua_replace(lua, -2);
    return type;
}

/* A pass over a table's keys in no order: those inside it, then those outside. */
typedef struct {
    int table;
    int outside_left; /* negative while it is among those inside */
} KeyWalk;

static KeyWalk begin_walk(lua_State *lua, int table) {
    lua_pushnil(lua);
    return (KeyWalk){table, -1};
}

/* Replaces the key at the top of the stack with the next, or at the end pops it. */
static bool walk_on(lua_State *lua, KeyWalk *walk) {
    if (walk->outside_left >= 0) {
        lua_pop(lua, 1);
    } else if (lua_next(lua, walk->table)) {
        lua_pop(lua, 1);
        return true;
    } else {
        walk->outside_left = count_outside_keys(lua, walk->table);
    }
    if (walk->outside_left == 0) {
        return false;
    }
    lua_pushstring(lua, sandbox_of(lua)->options.outside_keys[--walk->outside_left]);
    return true;
}

/* Counts the keys that follow `after`, and pushes the first of them, or nil. */
static size_t push_first_after(lua_State *lua, int table, const Key *after) {
    size_t count = 0;
    Key first = {.rank = RANK_START};
    lua_pushnil(lua);
    for (KeyWalk walk = begin_walk(lua, table); walk_on(lua, &walk);) {
        Key key = read_key(lua, -1);
        if (compare_keys(&key, after) > 0 && (count++ == 0 || compare_keys(&key, &first) < 0)) {
            first = key;
            lua_copy(lua, -1, -2);
        }
    }
    return count;
}

/* Pushes a list of the key at `after` and the `count` keys that follow it. */
static KeyList *push_key_list(lua_State *lua, int table, int after, size_t count) {
    KeyList *list = lua_newuserdatauv(lua, sizeof *list + (count + 1) * sizeof(Key), 1);
    *list = (KeyList){.count = 1};
    list->keys[0] = read_key(lua, after);
    lua_createtable(lua, (int)count + 1, 0);
    lua_pushvalue(lua, after);
    lua_rawseti(lua, -2, (lua_Integer)count + 1);
    for (KeyWalk walk = begin_walk(lua, table); walk_on(lua, &walk);) {
        Key key = read_key(lua, -1);
        if (compare_keys(&key, &list->keys[0]) > 0) {
            key.anchor = (int)list->count;
            list->keys[list->count++] = key;
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, key.anchor);
        }
    }
    lua_setiuservalue(lua, -2, 1);
    sort_stably(list->keys + 1, list->count - 1, sizeof(Key), compare_keys);
    return list;
}

/* The place of the first key in the list that follows `after`. */
static size_t find_place_after(const KeyList *list, const Key *after) {
    if (compare_keys(&list->keys[list->last_given], after) == 0) {
        return list->last_given + 1;
    }
    size_t low = 1;
    size_t high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_keys(&list->keys[middle], after) > 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* The stack of `next`. */
enum {
    TABLE = 1,
    PREVIOUS_KEY,
    LISTS
};

/* Pops the table's new list, or nil. */
static void store_list(lua_State *lua) {
    lua_pushvalue(lua, TABLE);
    lua_insert(lua, -2);
    lua_rawset(lua, LISTS);
}

/* The list is on top. Keys that have been cleared since it was made are passed over. */
static int next_from_list(lua_State *lua, KeyList *list, const Key *after) {
    lua_getiuservalue(lua, -1, 1);
    for (size_t place = find_place_after(list, after); place < list->count; place++) {
        lua_rawgeti(lua, -1, list->keys[place].anchor);
        lua_pushvalue(lua, -1);
        if (sandbox_raw_get(lua, TABLE) != LUA_TNIL) {
            list->last_given = place;
            return 2;
        }
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    store_list(lua);
    lua_pushnil(lua);
    return 1;
}

static int next_by_search(lua_State *lua, const Key *after) {
    size_t count = push_first_after(lua, TABLE, after);
    if (count == 0) {
        return 1;
    }
    /* A first step makes no list, as it is often only a test for emptiness. */
    if (count > FEW_KEYS && after->rank != RANK_START) {
        push_key_list(lua, TABLE, PREVIOUS_KEY, count);
        store_list(lua);
    }
    lua_pushvalue(lua, -1);
    sandbox_raw_get(lua, TABLE);
    return 2;
}

/* Counts the table's keys, and gives whether the table of values on top begins with the same ones. */
static bool has_same_keys(lua_State *lua, size_t *count) {
    bool same = lua_istable(lua, -1);
    for (KeyWalk walk = begin_walk(lua, TABLE); walk_on(lua, &walk);) {
        ++*count;
        if (same) {
            lua_rawgeti(lua, -2, (lua_Integer)*count);
            same = lua_rawequal(lua, -1, -2);
            lua_pop(lua, 1);
        }
    }
    return same;
}

/* Whether a recent list is still there depends on the collector, so it may change nothing but the time. */
static int begin_traversal(lua_State *lua, const Key *start) {
    lua_Integer slot = (lua_Integer)((uint64_t)heap_serial(lua_topointer(lua, TABLE)) % RECENT_LISTS) + 1;
    lua_rawgeti(lua, RECENT, slot);
    KeyList *list = lua_touserdata(lua, -1);
    if (list) {
        lua_getiuservalue(lua, -1, 1);
    } else {
        lua_pushnil(lua);
    }
    size_t count = 0;
    bool same = has_same_keys(lua, &count);
    lua_pop(lua, 1);
    if (count <= FEW_KEYS) {
        return next_by_search(lua, start);
    }
    if (!list || !same || list->count != count + 1) {
        list = push_key_list(lua, TABLE, PREVIOUS_KEY, count);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, RECENT, slot);
    }
    lua_pushvalue(lua, -1);
    store_list(lua);
    list->last_given = 0;
    return next_from_list(lua, list, start);
}

/* Whether `pairs` has just been called on the table, so that this is more than a test for emptiness. */
static bool take_announcement(lua_State *lua) {
    lua_rawgeti(lua, RECENT, ANNOUNCED_TABLE);
    bool announced = lua_rawequal(lua, -1, TABLE);
    lua_pushnil(lua);
    lua_rawseti(lua, RECENT, ANNOUNCED_TABLE);
    lua_pop(lua, 1);
    return announced;
}

static bool push_index(lua_State *lua, lua_Integer index) {
    lua_pushinteger(lua, index);
    if (lua_rawgeti(lua, TABLE, index) != LUA_TNIL) {
        return true;
    }
    lua_pop(lua, 2);
    return false;
}

static int script_next(lua_State *lua) {
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    if (lua_isinteger(lua, PREVIOUS_KEY)) {
        lua_Integer index = lua_tointeger(lua, PREVIOUS_KEY);
        if (index > 0 && index < LUA_MAXINTEGER && push_index(lua, index + 1)) {
            return 2;
        }
    }
    if (see_through(lua, TABLE)) {
        return script_next(lua);
    }
    lua_settop(lua, PREVIOUS_KEY);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sandbox_of(lua)->key_lists);
    Key after = read_key(lua, PREVIOUS_KEY);
    if (after.rank == RANK_START) {
        lua_pushnil(lua);
        store_list(lua);
        bool announced = take_announcement(lua);
        if (push_index(lua, 1)) {
            return 2;
        }
        return announced ? begin_traversal(lua, &after) : next_by_search(lua, &after);
    }
    lua_pushvalue(lua, TABLE);
    lua_rawget(lua, LISTS);
    KeyList *list = lua_touserdata(lua, -1);
    if (list && compare_keys(&after, &list->keys[0]) >= 0) {
        return next_from_list(lua, list, &after);
    }
    return next_by_search(lua, &after);
}

static int finish_pairs(lua_State *lua, int status, lua_KContext unused) {
    (void)lua;
    (void)status;
    (void)unused;
    return 3;
}

/* Its upvalues are that of `next`, and `next`. */
static int script_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, finish_pairs);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    see_through(lua, -1);
    lua_rawseti(lua, RECENT, ANNOUNCED_TABLE);
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static int script_rawget(lua_State *lua) {
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    luaL_checkany(lua, 2);
    lua_settop(lua, 2);
    see_through(lua, TABLE);
    sandbox_raw_get(lua, TABLE);
    return 1;
}

static int script_rawset(lua_State *lua) {
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    luaL_checkany(lua, 2);
    luaL_checkany(lua, 3);
    lua_settop(lua, 3);
    bool is_outside = count_outside_keys(lua, TABLE) > 0 && is_outside_key(lua, 2, INT_MAX);
    lua_pushvalue(lua, TABLE);
    is_outside |= see_through(lua, -1);
    lua_pop(lua, 1);
    (is_outside ? lua_settable : lua_rawset)(lua, TABLE);
    return 1;
}

void traversal_install(lua_State *lua) {
    luaL_setfuncs(lua, (const luaL_Reg[]){{"rawget", script_rawget}, {"rawset", script_rawset}, {NULL, NULL}},
                  0);
    sandbox_push_weak_table(lua, "v");
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, script_next, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -4, "next");
    lua_pushcclosure(lua, script_pairs, 2);
    lua_setfield(lua, -2, "pairs");
}

void sandbox_push_keys(lua_State *lua, int table_index) {
    luaL_checkstack(lua, 8, NULL);
    lua_pushvalue(lua, table_index);
    see_through(lua, -1);
    int table = lua_gettop(lua);
    size_t count = push_first_after(lua, table, &(Key){.rank = RANK_START});
    lua_pushnil(lua);
    const KeyList *list = push_key_list(lua, table, lua_gettop(lua), count);
    lua_getiuservalue(lua, -1, 1);
    lua_createtable(lua, (int)count, 0);
    for (size_t place = 1; place < list->count; place++) {
        lua_rawgeti(lua, -2, list->keys[place].anchor);
        lua_rawseti(lua, -2, (lua_Integer)place);
    }
    lua_replace(lua, table);
    lua_settop(lua, table);
}
