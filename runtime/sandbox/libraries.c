/* Building the globals. Only what the API table lists is copied from Lua's libraries, so a function that a
 * later Lua adds stays out until it has been judged. */
#include <lualib.h>
#include <string.h>

#include "base/memory.h"
#include "formats/api/script_api.h"
#include "runtime/sandbox/internal.h"

/* Finalizers run at times that vary, with hooks off. Lua looks for one only at this moment. */
static int script_setmetatable(lua_State *lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "scripts cannot use __gc");
        lua_pop(lua, 1);
    }
    const SandboxOptions *options = &sandbox_of(lua)->options;
    if (options->set_metatable && options->set_metatable(lua)) {
        lua_settop(lua, 1);
        return 1;
    }
    return call_original(lua);
}

/* For getmetatable and rawlen. */
static int call_through_view(lua_State *lua) {
    see_through(lua, 1);
    return call_original(lua);
}

/* Sizes and the collector's progress vary between runs, so every answer is a constant. */
static int script_collectgarbage(lua_State *lua) {
    static const char *const options[] = {"collect",  "step",       "count",       "stop",
                                          "restart",  "isrunning",  "incremental", "generational",
                                          "setpause", "setstepmul", NULL};
    const char *option = options[luaL_checkoption(lua, 1, "collect", options)];
    if (strcmp(option, "collect") == 0) {
        lua_gc(lua, LUA_GCCOLLECT);
    }
    if (strcmp(option, "step") == 0 || strcmp(option, "isrunning") == 0) {
        lua_pushboolean(lua, true);
    } else if (strcmp(option, "incremental") == 0 || strcmp(option, "generational") == 0) {
        lua_pushliteral(lua, "incremental");
    } else {
        lua_pushinteger(lua, 0);
    }
    return 1;
}

static const luaL_Reg base_functions[] = {{"setmetatable", script_setmetatable},
                                          {"collectgarbage", script_collectgarbage},
                                          {"getmetatable", call_through_view},
                                          {"rawlen", call_through_view},
                                          {NULL, NULL}};

typedef struct {
    const char *name;
    lua_CFunction open;
    const luaL_Reg *replacements[4];
} Library;

static const Library libraries[] = {
    {"string",
     luaopen_string,
     {sandbox_string_functions, sandbox_pattern_functions, sandbox_packing_functions}},
    {"table", luaopen_table, {sandbox_table_functions}},
    {"math", luaopen_math, {sandbox_random_functions}},
    {"utf8", luaopen_utf8, {NULL}},
    {"coroutine", luaopen_coroutine, {sandbox_coroutine_functions}},
    {LUA_GNAME, luaopen_base, {base_functions, sandbox_protected_functions, sandbox_printing_functions}},
};

static void replace_functions(lua_State *lua, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_getfield(lua, -1, functions->name);
        lua_pushcclosure(lua, functions->func, 1);
        lua_setfield(lua, -2, functions->name);
    }
}

/* A bare C function is only an address. A closure has a serial number, and so a fixed place among keys. */
static void make_closure(lua_State *lua) {
    if (lua_getupvalue(lua, -1, 1)) {
        lua_pop(lua, 1);
        return;
    }
    lua_pushcclosure(lua, lua_tocfunction(lua, -1), 1);
}

/* Lua searches this table for a function's name when an argument is wrong. */
static void register_name(lua_State *lua, const ApiMember *member) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushfstring(lua, "%s.%s", member->owner, member->name);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static void copy_listed_members(lua_State *lua, const char *owner, int target) {
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (strcmp(member->owner, owner) != 0) {
            continue;
        }
        int type = lua_getfield(lua, -1, member->name);
        if (type == LUA_TFUNCTION) {
            make_closure(lua);
            register_name(lua, member);
        }
        if (type == LUA_TNIL) {
            lua_pop(lua, 1);
        } else {
            lua_setfield(lua, target, member->name);
        }
    }
}

static void open_library(lua_State *lua, const Library *library, int target) {
    lua_pushcfunction(lua, library->open);
    lua_call(lua, 0, 1);
    for (size_t index = 0; library->replacements[index]; index++) {
        replace_functions(lua, library->replacements[index]);
    }
    if (library->open == luaopen_base) {
        traversal_install(lua);
    }
    copy_listed_members(lua, library->name, target);
    lua_pop(lua, 1);
}

static void seal_string_metatable(lua_State *lua, int globals) {
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_getfield(lua, globals, "string");
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}

void libraries_open(lua_State *lua) {
    lua_newtable(lua);
    int globals = lua_gettop(lua);
    for (size_t index = 0; index < COUNT_OF(libraries); index++) {
        if (libraries[index].open == luaopen_base) {
            lua_pushvalue(lua, globals);
        } else {
            lua_newtable(lua);
        }
        open_library(lua, &libraries[index], lua_gettop(lua));
        lua_setfield(lua, globals, libraries[index].name);
    }
    seal_string_metatable(lua, globals);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}
