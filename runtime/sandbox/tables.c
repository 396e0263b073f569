/* The table functions whose loops a script can make endless, and a stable sort. */
#include <limits.h>
#include <string.h>

#include "runtime/sandbox/internal.h"

/* What one element costs, for guard_spend. */
#define ELEMENT_WORK 8

static lua_Integer check_length(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

/* Copies `count` elements of the table at index 1, from the last if `backwards`. */
static void copy_elements(lua_State *lua, lua_Integer from, lua_Integer count, int target, lua_Integer place,
                          bool backwards) {
    Sandbox *sandbox = sandbox_of(lua);
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer offset = backwards ? count - 1 - done : done;
        guard_spend(sandbox, lua, ELEMENT_WORK);
        lua_geti(lua, 1, from + offset);
        lua_seti(lua, target, place + offset);
    }
}

static int script_insert(lua_State *lua) {
    lua_Integer end = (lua_Integer)((lua_Unsigned)check_length(lua) + 1);
    lua_Integer place = end;
    if (lua_gettop(lua) == 3) {
        place = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
        if (place < end) {
            copy_elements(lua, place, end - place, 1, place + 1, true);
        }
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    lua_seti(lua, 1, place);
    return 0;
}

static int script_remove(lua_State *lua) {
    lua_Integer length = check_length(lua);
    lua_Integer place = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, place == length || (place >= 1 && place - 1 <= length), 2, "position out of bounds");
    lua_geti(lua, 1, place);
    if (place < length) {
        copy_elements(lua, place + 1, length - place, 1, place, false);
        place = length;
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, place);
    return 1;
}

static int script_move(lua_State *lua) {
    lua_Integer first = luaL_checkinteger(lua, 2);
    lua_Integer last = luaL_checkinteger(lua, 3);
    lua_Integer place = luaL_checkinteger(lua, 4);
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    if (first <= last) {
        luaL_argcheck(lua, first > 0 || last < LUA_MAXINTEGER + first, 3, "too many elements to move");
        lua_Integer count = last - first + 1;
        luaL_argcheck(lua, place <= LUA_MAXINTEGER - count + 1, 4, "destination wrap around");
        bool overlaps = place > first && place <= last && lua_compare(lua, 1, target, LUA_OPEQ);
        copy_elements(lua, first, count, target, place, overlaps);
    }
    lua_pushvalue(lua, target);
    return 1;
}

/* The stack of table.sort. Indices into a copy are sorted, so an error leaves the table as it was. */
enum {
    SORTED = 1,
    COMPARISON,
    VALUES
};

static bool comes_before(lua_State *lua, int first, int second) {
    bool has_comparison = !lua_isnil(lua, COMPARISON);
    guard_spend(sandbox_of(lua), lua, ELEMENT_WORK);
    if (has_comparison) {
        lua_pushvalue(lua, COMPARISON);
    }
    lua_rawgeti(lua, VALUES, first);
    lua_rawgeti(lua, VALUES, second);
    if (has_comparison) {
        lua_call(lua, 2, 1);
    }
    bool before = has_comparison ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_pop(lua, has_comparison ? 1 : 2);
    return before;
}

static void merge_sort(lua_State *lua, int *order, int *spare, size_t count) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    merge_sort(lua, order, spare, half);
    merge_sort(lua, order + half, spare, count - half);
    if (count > 4 && !comes_before(lua, order[half], order[half - 1])) {
        return;
    }
    memcpy(spare, order, half * sizeof *order);
    size_t right = half;
    for (size_t left = 0, place = 0; left < half; place++) {
        bool take_right = right < count && comes_before(lua, order[right], spare[left]);
        order[place] = take_right ? order[right++] : spare[left++];
    }
}

static int script_sort(lua_State *lua) {
    lua_Integer count = check_length(lua);
    if (count < 2) {
        return 0;
    }
    luaL_argcheck(lua, count < INT_MAX, 1, "array too big");
    if (!lua_isnoneornil(lua, COMPARISON)) {
        luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    }
    lua_settop(lua, COMPARISON);
    lua_createtable(lua, (int)count, 0);
    int *order = lua_newuserdatauv(lua, (size_t)(count + count / 2) * sizeof *order, 0);
    copy_elements(lua, 1, count, VALUES, 1, false);
    for (int index = 0; index < count; index++) {
        order[index] = index + 1;
    }
    merge_sort(lua, order, order + count, (size_t)count);
    for (int index = 0; index < count; index++) {
        lua_rawgeti(lua, VALUES, order[index]);
        lua_seti(lua, SORTED, index + 1);
    }
    return 0;
}

const luaL_Reg sandbox_table_functions[] = {{"insert", script_insert},
                                            {"remove", script_remove},
                                            {"move", script_move},
                                            {"sort", script_sort},
                                            {NULL, NULL}};
