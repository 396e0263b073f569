#include "runtime/sandbox/sandbox.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/api/modules.h"
#include "formats/rules/play.h"
#include "runtime/sandbox/internal.h"

#define CHARGE_BYTES 8192

/* When the collector clears a weak table differs from run to run, and a script can add `__mode` to a
 * metatable at any time, unseen. So the one string by which the collector looks that field up is respelled in
 * place: a script's "__mode" is then another string, and only the holder of this one can make a table weak.
 */
static void reserve_weak_tables(Sandbox *sandbox, lua_State *lua) {
    char *spelling = (char *)lua_pushliteral(lua, "__mode");
    memset(spelling, 0xff, strlen(spelling));
    sandbox->mode_key = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void sandbox_push_weak_table(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sandbox_of(lua)->mode_key);
    lua_pushstring(lua, mode);
    lua_rawset(lua, -3);
    lua_setmetatable(lua, -2);
}

static int furnish(lua_State *lua) {
    Sandbox *sandbox = sandbox_of(lua);
    reserve_weak_tables(sandbox, lua);
    sandbox_push_weak_table(lua, "k");
    sandbox->key_lists = luaL_ref(lua, LUA_REGISTRYINDEX);
    sandbox_push_weak_table(lua, "k");
    sandbox->identities = luaL_ref(lua, LUA_REGISTRYINDEX);
    libraries_open(lua);
    lua_pushboolean(lua, seed_is_fixed(lua));
    return 1;
}

static bool open_state(Sandbox *sandbox, const Diagnostics *diagnostics) {
    sandbox->lua = seed_new_state(sandbox);
    if (!sandbox->lua) {
        return diagnose_out_of_memory(diagnostics);
    }
    *(Sandbox **)lua_getextraspace(sandbox->lua) = sandbox;
    lua_pushcfunction(sandbox->lua, furnish);
    if (lua_pcall(sandbox->lua, 0, 1, 0) != LUA_OK) {
        return diagnose_out_of_memory(diagnostics);
    }
    bool is_as_expected = lua_toboolean(sandbox->lua, -1);
    lua_pop(sandbox->lua, 1);
    return is_as_expected || diagnose(diagnostics, &rule_unexpected_lua, (Span){0},
                                      "this program's " LUA_RELEASE
                                      " does not take a fixed hash seed, so play would vary from run to run");
}

Sandbox *sandbox_open(const SandboxOptions *options, const Diagnostics *diagnostics) {
    Sandbox *sandbox = memory_allocate_zeroed(1, sizeof *sandbox);
    if (!sandbox) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    sandbox->context = options->context;
    sandbox->options = *options;
    if (options->memory_limit == 0) {
        sandbox->options.memory_limit = TROG_MAX_SCRIPT_MEMORY_BYTES;
    }
    if (options->time_limit_ns == 0) {
        sandbox->options.time_limit_ns = TROG_MAX_SCRIPT_SECONDS * INT64_C(1000000000);
    }
    sandbox->watchdog.limit_ns = sandbox->options.time_limit_ns;
    sandbox->watchdog.expire = guard_interrupt;
    sandbox->watchdog.context = sandbox;
    if (!open_state(sandbox, diagnostics)) {
        sandbox_close(sandbox);
        return NULL;
    }
    return sandbox;
}

void sandbox_close(Sandbox *sandbox) {
    if (!sandbox) {
        return;
    }
    watchdog_close(&sandbox->watchdog);
    if (sandbox->lua) {
        lua_close(sandbox->lua);
    }
    heap_free(&sandbox->heap);
    memory_free(sandbox);
}

void sandbox_progress(Sandbox *sandbox) {
    sandbox->watchdog.idle_ticks = 0;
}

void sandbox_hold_clock(Sandbox *sandbox, bool held) {
    sandbox->watchdog.watching = !held;
}

static int note_error(lua_State *lua) {
    Sandbox *sandbox = sandbox_of(lua);
    if (guard_must_stop(sandbox, lua) || sandbox->fault_is_kept) {
        return 1;
    }
    if (lua_istable(lua, 1)) {
        luaL_callmeta(lua, 1, "__tostring");
    }
    fault_describe(&sandbox->fault, lua, 1);
    sandbox->fault_is_kept = true;
    return 1;
}

static bool call_protected(Sandbox *sandbox, lua_CFunction body, void *argument) {
    lua_State *lua = sandbox->lua;
    int top = lua_gettop(lua);
    if (!lua_checkstack(lua, 3)) {
        sandbox->fault = (ScriptFault){.kind = FAULT_OUT_OF_MEMORY, .message = "out of memory"};
        return false;
    }
    lua_pushcfunction(lua, note_error);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, argument);
    int status = lua_pcall(lua, 1, 0, top + 1);
    if (status == LUA_OK) {
        sandbox_progress(sandbox); /* it did return */
    }
    bool stopped = guard_must_stop(sandbox, lua);
    if (status != LUA_OK && !stopped && !sandbox->fault_is_kept) {
        fault_describe(&sandbox->fault, lua, 0);
    }
    lua_settop(lua, top);
    if (stopped && sandbox->fault.kind != FAULT_RAN_AWAY) {
        lua_gc(lua, LUA_GCCOLLECT); /* or what is left on the stack would count against the next call */
    }
    return status == LUA_OK && !stopped;
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction body, void *argument, ScriptFault *fault) {
    bool outermost = sandbox->running == NULL;
    if (outermost) {
        sandbox->stopping = false;
        sandbox->refusal.size = 0;
        sandbox->polling = !watchdog_watch(&sandbox->watchdog);
    }
    lua_State *previous = guard_switch(sandbox, sandbox->lua);
    bool succeeded = call_protected(sandbox, body, argument);
    if (!succeeded) {
        *fault = sandbox->fault;
    }
    sandbox->fault_is_kept = false;
    if (outermost) {
        watchdog_pause(&sandbox->watchdog);
        sandbox->stopping = false;
        sandbox->refusal.size = 0;
        guard_switch(sandbox, sandbox->lua);
    }
    guard_switch(sandbox, previous);
    return succeeded;
}

void sandbox_load(lua_State *lua, const char *file, Bytes source) {
    const char *name = lua_pushfstring(lua, "@%s", file);
    size_t start = script_shebang_length(source);
    const char *text = start > 0 ? (const char *)source.data + start : (const char *)source.data;
    int status = luaL_loadbufferx(lua, text, source.size - start, name, "t");
    lua_remove(lua, -2);
    if (status != LUA_OK) {
        guard_check(lua);
        fault_describe_syntax(&sandbox_of(lua)->fault, lua, file);
        sandbox_of(lua)->fault_is_kept = true;
        lua_error(lua);
    }
}

/* Lua does not count annexes. Untold of them, it would let several times its heap pile up as garbage. A step
 * is given as kilobytes that count as allocated, and would be taken even by a collector that is stopped. */
static void charge_collector(Sandbox *sandbox, lua_State *lua, size_t bytes) {
    sandbox->annex.uncharged += bytes;
    if (sandbox->annex.uncharged >= CHARGE_BYTES) {
        int kilobytes = (int)(sandbox->annex.uncharged / 1024);
        sandbox->annex.uncharged %= 1024;
        if (lua_gc(lua, LUA_GCISRUNNING)) {
            lua_gc(lua, LUA_GCSTEP, kilobytes);
        }
    }
}

/* The table is the first thing that lua_createtable allocates. If that fails, Lua collects garbage and tries
 * once more before it raises. */
void *sandbox_push_table_with_annex(lua_State *lua, int entry_count, size_t annex_size) {
    Sandbox *sandbox = sandbox_of(lua);
    charge_collector(sandbox, lua, annex_size);
    sandbox->annex.size = annex_size;
    sandbox->annex.tries = 2;
    lua_createtable(lua, 0, entry_count);
    return heap_annex(lua_topointer(lua, -1));
}

void *sandbox_annex(lua_State *lua, int index) {
    return lua_istable(lua, index) ? heap_annex(lua_topointer(lua, index)) : NULL;
}

int64_t sandbox_age(lua_State *lua, int table_index) {
    return heap_serial(lua_topointer(lua, table_index));
}

int64_t sandbox_now(lua_State *lua) {
    return sandbox_of(lua)->heap.serial;
}

int64_t sandbox_new_age(lua_State *lua) {
    return ++sandbox_of(lua)->heap.serial;
}

void sandbox_set_age(lua_State *lua, int table_index, int64_t age) {
    heap_set_serial((void *)lua_topointer(lua, table_index), age);
}
