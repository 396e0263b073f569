/* The functions that catch errors: pcall, xpcall, load and coroutines. Each lets a passed limit through. */
#include "runtime/sandbox/internal.h"

static SandboxPlace current_place(lua_State *lua) {
    const SandboxOptions *options = &sandbox_of(lua)->options;
    return options->current_place ? options->current_place(options->context) : (SandboxPlace){0};
}

static void catch_error(lua_State *lua, SandboxPlace place) {
    guard_check(lua);
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->fault_is_kept = false;
    if (sandbox->options.return_to_place) {
        sandbox->options.return_to_place(sandbox->options.context, place);
    }
}

/* `hidden` values lie below the `true` and the results. */
static int finish_call(lua_State *lua, int status, int hidden, SandboxPlace place) {
    if (status == LUA_OK || status == LUA_YIELD) {
        return lua_gettop(lua) - hidden;
    }
    catch_error(lua, place);
    lua_pushboolean(lua, false);
    lua_insert(lua, -2);
    return 2;
}

/* Lua comes here only for a call that could yield. No call of the host's can lie between such a call and the
 * resuming of its coroutine, so both have one place. */
static int continue_call(lua_State *lua, int status, lua_KContext hidden) {
    return finish_call(lua, status, (int)hidden, sandbox_of(lua)->resumed_place);
}

/* The last of the hidden values, if there are any, is the message handler. */
static int call_and_catch(lua_State *lua, int argument_count, int hidden) {
    SandboxPlace place = current_place(lua);
    int status = lua_pcallk(lua, argument_count, LUA_MULTRET, hidden, hidden, continue_call);
    return finish_call(lua, status, hidden, place);
}

bool sandbox_try(lua_State *lua, lua_CFunction body, void *argument) {
    SandboxPlace place = current_place(lua);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, argument);
    if (lua_pcall(lua, 1, 0, 0) == LUA_OK) {
        return true;
    }
    catch_error(lua, place);
    lua_pop(lua, 1);
    return false;
}

static int script_pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushboolean(lua, true);
    lua_insert(lua, 1);
    return call_and_catch(lua, lua_gettop(lua) - 2, 0);
}

/* A handler for an error that a hook raised would run with hooks off, where nothing could stop it. */
static int call_handler(lua_State *lua) {
    if (!guard_must_stop(sandbox_of(lua), lua)) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 1, 1);
    }
    return 1;
}

static int script_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    int argument_count = lua_gettop(lua) - 2;
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, call_handler, 1);
    lua_replace(lua, 2);
    lua_pushboolean(lua, true);
    lua_pushvalue(lua, 1);
    lua_rotate(lua, 3, 2);
    return call_and_catch(lua, argument_count, 2);
}

static int script_load(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (lua_gettop(lua) < 3) {
        lua_settop(lua, 3);
    }
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    SandboxPlace place = current_place(lua);
    int result_count = call_original(lua);
    catch_error(lua, place);
    return result_count;
}

const luaL_Reg sandbox_protected_functions[] = {
    {"pcall", script_pcall}, {"xpcall", script_xpcall}, {"load", script_load}, {NULL, NULL}};

/* Comes back from running `coroutine`, and raises in `from` if it passed a limit. */
static void leave_coroutine(lua_State *coroutine, lua_State *from, lua_State *previous) {
    Sandbox *sandbox = sandbox_of(from);
    bool stopped = guard_must_stop(sandbox, lua_status(coroutine) == LUA_OK ? from : coroutine);
    guard_switch(sandbox, previous);
    if (stopped) {
        guard_check(from);
    }
}

/* Why the coroutine cannot be resumed, or NULL. */
static const char *find_obstacle(lua_State *coroutine, int argument_count) {
    lua_Debug call;
    if (lua_status(coroutine) == LUA_YIELD) {
        return NULL;
    }
    if (lua_status(coroutine) == LUA_OK && lua_getstack(coroutine, 0, &call)) {
        return "cannot resume non-suspended coroutine";
    }
    if (lua_status(coroutine) != LUA_OK || lua_gettop(coroutine) == argument_count) {
        return "cannot resume dead coroutine";
    }
    return NULL;
}

static int resume(lua_State *coroutine, lua_State *from, int argument_count, int *result_count) {
    Sandbox *sandbox = sandbox_of(from);
    SandboxPlace outer_place = sandbox->resumed_place;
    sandbox->resumed_place = current_place(from);
    lua_State *previous = guard_switch(sandbox, coroutine);
    int status = lua_resume(coroutine, from, argument_count, result_count);
    sandbox->resumed_place = outer_place;
    leave_coroutine(coroutine, from, previous);
    return status;
}

/* Runs the coroutine's pending __close handlers. An error is left on top of it. */
static int close_coroutine(lua_State *coroutine, lua_State *from) {
    lua_State *previous = guard_switch(sandbox_of(from), coroutine);
#if LUA_VERSION_RELEASE_NUM >= 50406
    int status = lua_closethread(coroutine, from);
#else
    int status = lua_resetthread(coroutine);
#endif
    leave_coroutine(coroutine, from, previous);
    return status;
}

bool sandbox_resume(lua_State *coroutine, lua_State *from, int argument_count, int *result_count) {
    const char *obstacle = find_obstacle(coroutine, argument_count);
    if (obstacle) {
        lua_pop(coroutine, argument_count);
        luaL_error(from, "%s", obstacle);
    }
    int status = resume(coroutine, from, argument_count, result_count);
    if (status == LUA_OK || status == LUA_YIELD) {
        return status == LUA_YIELD;
    }
    Sandbox *sandbox = sandbox_of(from);
    ScriptFault fault = sandbox->fault;
    if (!sandbox->fault_is_kept) {
        fault_describe(&fault, coroutine, 0);
    }
    if (lua_status(coroutine) > LUA_YIELD) {
        close_coroutine(coroutine, from);
    }
    sandbox->fault = fault;
    sandbox->fault_is_kept = fault.line > 0;
    lua_xmove(coroutine, from, 1);
    return lua_error(from);
}

static void move_values(lua_State *lua, lua_State *from, lua_State *target, int count) {
    if (!lua_checkstack(target, count + 1)) {
        lua_pop(from, count);
        luaL_error(lua, "too many values for a coroutine");
    }
    lua_xmove(from, target, count);
}

static lua_State *check_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    return lua_tothread(lua, 1);
}

static int return_failure(lua_State *lua, lua_State *coroutine, SandboxPlace place) {
    catch_error(lua, place);
    lua_pushboolean(lua, false);
    lua_xmove(coroutine, lua, 1);
    return 2;
}

static int script_resume(lua_State *lua) {
    lua_State *coroutine = check_coroutine(lua);
    const char *obstacle = find_obstacle(coroutine, 0);
    if (obstacle) {
        lua_pushboolean(lua, false);
        lua_pushstring(lua, obstacle);
        return 2;
    }
    int count = lua_gettop(lua) - 1;
    move_values(lua, lua, coroutine, count);
    SandboxPlace place = current_place(lua);
    int status = resume(coroutine, lua, count, &count);
    if (status != LUA_OK && status != LUA_YIELD) {
        return return_failure(lua, coroutine, place);
    }
    lua_pushboolean(lua, true);
    move_values(lua, coroutine, lua, count);
    return count + 1;
}

static int resume_wrapped(lua_State *lua) {
    lua_State *coroutine = lua_tothread(lua, lua_upvalueindex(1));
    int count = lua_gettop(lua);
    const char *obstacle = find_obstacle(coroutine, 0);
    if (obstacle) {
        return luaL_error(lua, "%s", obstacle);
    }
    move_values(lua, lua, coroutine, count);
    sandbox_resume(coroutine, lua, count, &count);
    move_values(lua, coroutine, lua, count);
    return count;
}

static int script_wrap(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_State *coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    lua_pushcclosure(lua, resume_wrapped, 1);
    return 1;
}

static int script_close(lua_State *lua) {
    lua_State *coroutine = check_coroutine(lua);
    lua_Debug call;
    if (lua_status(coroutine) == LUA_OK && lua_getstack(coroutine, 0, &call)) {
        return luaL_error(lua, "cannot close a %s coroutine", coroutine == lua ? "running" : "normal");
    }
    SandboxPlace place = current_place(lua);
    if (!guard_has_stopped(coroutine) && close_coroutine(coroutine, lua) != LUA_OK) {
        return return_failure(lua, coroutine, place);
    }
    lua_pushboolean(lua, true);
    return 1;
}

const luaL_Reg sandbox_coroutine_functions[] = {
    {"resume", script_resume}, {"wrap", script_wrap}, {"close", script_close}, {NULL, NULL}};
