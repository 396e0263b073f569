/* The order in which `pairs` gives a table's keys. */
#ifndef RUNTIME_SANDBOX_KEY_ORDER_H
#define RUNTIME_SANDBOX_KEY_ORDER_H

#include <lua.h>
#include <stdbool.h>
#include <string.h>

#include "runtime/sandbox/heap.h"

typedef enum {
    RANK_START, /* nil, which comes before every key */
    RANK_INDEX,
    RANK_OTHER_INTEGER,
    RANK_FRACTION,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_ALLOCATED,
    RANK_ADDRESS /* only the host makes these: bare C functions and userdata */
} Rank;

typedef struct {
    Rank rank;
    int anchor; /* for the caller: where it keeps the key itself */
    union {
        lua_Integer integer;
        lua_Number fraction;
        size_t length;
    };
    const char *text;
} Key;

static inline Key allocated_key(const void *block) {
    return (Key){.rank = RANK_ALLOCATED, .integer = heap_serial(block)};
}

static inline bool is_closure(lua_State *lua, int index) {
    if (!lua_iscfunction(lua, index)) {
        return lua_isfunction(lua, index);
    }
    if (!lua_getupvalue(lua, index, 1)) {
        return false;
    }
    lua_pop(lua, 1);
    return true;
}

static inline Key read_key(lua_State *lua, int index) {
    Key key = {.rank = RANK_START};
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        return key;
    case LUA_TNUMBER: {
        int is_whole = 0;
        key.integer = lua_tointegerx(lua, index, &is_whole);
        key.rank = key.integer > 0 ? RANK_INDEX : RANK_OTHER_INTEGER;
        return is_whole ? key : (Key){.rank = RANK_FRACTION, .fraction = lua_tonumber(lua, index)};
    }
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text = lua_tolstring(lua, index, &key.length);
        return key;
    case LUA_TBOOLEAN:
        return (Key){.rank = RANK_BOOLEAN, .integer = lua_toboolean(lua, index)};
    case LUA_TTABLE:
        return allocated_key(lua_topointer(lua, index));
    case LUA_TTHREAD:
        return allocated_key(lua_getextraspace(lua_tothread(lua, index)));
    default:
        if (is_closure(lua, index)) {
            return allocated_key(lua_topointer(lua, index));
        }
        return (Key){.rank = RANK_ADDRESS, .integer = (lua_Integer)(uintptr_t)lua_topointer(lua, index)};
    }
}

static inline int compare_keys(const void *first, const void *second) {
    const Key *one = first;
    const Key *other = second;
    if (one->rank != other->rank) {
        return one->rank < other->rank ? -1 : 1;
    }
    if (one->rank == RANK_STRING) {
        if (one->text == other->text) {
            return 0;
        }
        int order = memcmp(one->text, other->text, one->length < other->length ? one->length : other->length);
        return order ? order : (one->length > other->length) - (one->length < other->length);
    }
    if (one->rank == RANK_FRACTION) {
        return (one->fraction > other->fraction) - (one->fraction < other->fraction);
    }
    return (one->integer > other->integer) - (one->integer < other->integer);
}

#endif
