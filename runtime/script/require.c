/* `require`: finding a module in the pack, and running chains of modules of any likely length.
 *
 * Lua allows 200 nested calls from C, and each `require` is one. So once the stack is deep, a module runs in
 * a coroutine, and a `require` at its top level yields to module_call, which runs that module beside it and
 * not within it. Nothing can catch an error between such a `require` and module_call, so scripts see no
 * difference.
 */
#include "base/limits.h"
#include "base/strings.h"
#include "formats/api/modules.h"
#include "runtime/script/api.h"

enum {
    DEEP_STACK_LEVELS = 48,
    REQUEST_VALUES = 3 /* the stage as a mark, the file and the module's name */
};

static void call_in_coroutine(lua_State *lua) {
    Stage *stage = stage_of(lua);
    luaL_checkstack(lua, LUA_MINSTACK, "modules");
    lua_State *coroutine = lua_newthread(lua);
    lua_insert(lua, -3);
    lua_xmove(lua, coroutine, 2);
    int count = 0;
    while (sandbox_resume(coroutine, lua, 1, &count)) {
        if (count != REQUEST_VALUES || lua_touserdata(coroutine, -REQUEST_VALUES) != stage) {
            luaL_error(lua, "attempt to yield across a C-call boundary");
        }
        lua_xmove(coroutine, lua, REQUEST_VALUES);
        module_push(lua, lua_tostring(lua, -2), lua_tostring(lua, -1));
        lua_xmove(lua, coroutine, 1);
        lua_pop(lua, REQUEST_VALUES);
    }
    lua_settop(coroutine, 1);
    lua_xmove(coroutine, lua, 1);
    lua_remove(lua, -2);
}

void module_call(lua_State *lua) {
    Catalogue *catalogue = &stage_of(lua)->catalogue;
    if (catalogue->unfinished_modules == TROG_MAX_REQUIRE_DEPTH) {
        luaL_error(lua, "modules require each other more than %d deep", TROG_MAX_REQUIRE_DEPTH);
    }
    catalogue->unfinished_modules++;
    lua_Debug frame;
    if (lua_getstack(lua, DEEP_STACK_LEVELS, &frame)) {
        call_in_coroutine(lua);
    } else {
        lua_call(lua, 1, 1);
    }
    catalogue->unfinished_modules--;
}

/* Whether the caller is the top level of a file that call_in_coroutine runs. */
static bool can_hand_over(lua_State *lua) {
    lua_Debug frame;
    return lua_isyieldable(lua) && !lua_getstack(lua, 2, &frame) && lua_getstack(lua, 1, &frame) &&
           lua_getinfo(lua, "S", &frame) && string_equal(frame.what, "main") && frame.source[0] == '@' &&
           module_is_unfinished(lua, frame.source + 1);
}

/* As it loads, a file cannot mean itself: "lib/json.lua" may wrap the "json" above it. */
static const char *find_module(lua_State *lua, StringList candidates, const char *caller,
                               bool *found_itself) {
    for (size_t index = 0; index < candidates.count; index++) {
        const char *file = candidates.items[index];
        if (string_equal(file, caller) && module_is_unfinished(lua, file)) {
            *found_itself = true;
        } else if (scene_data_has_script(stage_of(lua)->world.data, file)) {
            return file;
        }
    }
    return NULL;
}

int script_require(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const char *module = api_check_name(lua, 1);
    const char *caller = calling_script(lua);
    Arena *arena = stage_scratch(stage);
    const char *written = module_file(arena, module);
    StringList candidates = module_candidates(arena, caller, written);
    if (candidates.count == 0) {
        return stage_abort(lua);
    }
    bool found_itself = false;
    const char *file = find_module(lua, candidates, caller, &found_itself);
    const char *library = file ? NULL : module_standard_library(written);
    if (library) {
        lua_getglobal(lua, library);
        return 1;
    }
    if (!file && !found_itself) {
        /* Libraries know an absent module from a broken one by Lua's own words. */
        return luaL_error(lua, "module '%s' not found: no '%s' lies beside this script or above it", module,
                          written);
    }
    lua_pushlightuserdata(lua, stage);
    file = lua_pushstring(lua, file ? file : caller);
    lua_pushvalue(lua, 1);
    if (can_hand_over(lua)) {
        return lua_yield(lua, REQUEST_VALUES);
    }
    module_push(lua, file, module);
    return 1;
}
