/* Making C functions into the script API, as its table describes it. A bound function is a closure of its row
 * and itself. */
#include "base/strings.h"
#include "runtime/script/api.h"

#define ROW lua_upvalueindex(1)
#define FUNCTION lua_upvalueindex(2)

const ApiMember *api_called(lua_State *lua) {
    return lua_touserdata(lua, ROW);
}

void api_refuse_in_draw(lua_State *lua, const ApiMember *row) {
    if (stage_of(lua)->phase == STAGE_DRAW) {
        bool is_objects = string_equal(row->owner, "object");
        luaL_error(lua, "a `draw` handler may not change the game; move '%s%s%s' to `update`",
                   is_objects ? "" : row->owner, is_objects ? "" : ".", row->name);
    }
}

void api_check_allowed(lua_State *lua, const ApiMember *row) {
    const Stage *stage = stage_of(lua);
    if (row->allowed & API_NEEDS_TASK && (stage->tasks.running != lua || !lua_isyieldable(lua))) {
        luaL_error(lua, "%s.%s works only inside a function that game.run started", row->owner, row->name);
    }
    if (!(row->allowed & API_IN_DRAW)) {
        api_refuse_in_draw(lua, row);
    } else if (!(row->allowed & API_IN_PLAY) && stage->phase != STAGE_DRAW) {
        luaL_error(lua, "%s.%s works only in a `draw` handler", row->owner, row->name);
    }
}

static int call_if_allowed(lua_State *lua) {
    api_check_allowed(lua, api_called(lua));
    return lua_tocfunction(lua, FUNCTION)(lua);
}

void api_bind(lua_State *lua, const char *owner, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        const ApiMember *row = script_api_find(owner, functions->name);
        assert(row && script_api_is_called(row));
        if (stage_offers(stage_of(lua), row)) {
            lua_pushlightuserdata(lua, (void *)row);
            lua_pushcfunction(lua, functions->func);
            lua_pushcclosure(lua, row->allowed == API_ANYWHERE ? functions->func : call_if_allowed, 2);
            lua_setfield(lua, -2, functions->name);
        }
    }
}

/* Upvalues: the table's name and its read-only fields. */
int api_guard_fields(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL) {
        return luaL_error(lua, "%s.%s is read-only", lua_tostring(lua, lua_upvalueindex(1)),
                          lua_tostring(lua, 2));
    }
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 0;
}

void api_define(lua_State *lua, const char *name, const luaL_Reg *functions, lua_CFunction assign) {
    int fields = lua_gettop(lua);
    lua_newtable(lua);
    api_bind(lua, name, functions);
    lua_newtable(lua);
    lua_pushvalue(lua, fields);
    lua_setfield(lua, -2, "__index");
    lua_pushstring(lua, name);
    lua_pushvalue(lua, fields);
    lua_pushcclosure(lua, assign ? assign : api_guard_fields, 2);
    lua_setfield(lua, -2, "__newindex");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, name);
    lua_pop(lua, 1);
}
