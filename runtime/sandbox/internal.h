/* What the files of the sandbox share. */
#ifndef RUNTIME_SANDBOX_INTERNAL_H
#define RUNTIME_SANDBOX_INTERNAL_H

#include <lauxlib.h>

#include "runtime/sandbox/heap.h"
#include "runtime/sandbox/sandbox.h"
#include "runtime/sandbox/watchdog.h"

struct Sandbox {
    void *context; /* see sandbox_context */
    lua_State *lua;
    SandboxOptions options;
    Heap heap;
    size_t allowance; /* of the heap, what the host holds for itself */
    Watchdog watchdog;
    lua_State *volatile running; /* the coroutine to interrupt; NULL outside sandbox_run */
    bool polling;                /* the watchdog has no timer, so a hook always stands */
    unsigned work;               /* since the last poll from a library function */

    /* What the next table is to have. */
    struct {
        size_t size;
        int tries;        /* 0: nothing */
        size_t uncharged; /* bytes of earlier ones, of which the collector has not been told */
    } annex;

    /* A request for memory that was refused, and has not since been granted after a collection. */
    struct {
        size_t size; /* 0: none */
        FaultKind kind;
    } refusal;
    bool stopping;      /* a limit was passed, and nothing may catch the error */
    bool fault_is_kept; /* `fault` describes the error on its way out, from nearer to its cause */
    ScriptFault fault;
    SandboxPlace resumed_place; /* where the running coroutine was resumed */

    /* References into the registry. */
    int mode_key;
    int key_lists;
    int identities;
    lua_Integer identity_count;
};

static inline Sandbox *sandbox_of(lua_State *lua) {
    return *(Sandbox **)lua_getextraspace(lua);
}

static inline bool see_through(lua_State *lua, int index) {
    const SandboxOptions *options = &sandbox_of(lua)->options;
    return options->see_through && options->see_through(lua, index);
}

/* guard.c: the limits. */

void *guard_allocate(void *context, void *block, size_t old_size, size_t new_size);
void guard_interrupt(void *context);
/* Makes `coroutine` the one that the limits interrupt, and returns the one that was. */
lua_State *guard_switch(Sandbox *sandbox, lua_State *coroutine);
/* Whether a limit has been passed. If so, the fault is placed in `lua` unless it has a place already. */
bool guard_must_stop(Sandbox *sandbox, lua_State *lua);
/* Raises an error if a limit has been passed. */
void guard_check(lua_State *lua);
/* Whether a limit ended this coroutine. Lua leaves hooks off in it, so it must never run code again. */
bool guard_has_stopped(lua_State *coroutine);

/* For loops in C, which no hook interrupts. A unit of work is a few nanoseconds. */
static inline void guard_spend(Sandbox *sandbox, lua_State *lua, size_t work) {
    enum {
        WORK_PER_CHECK = 20000
    };
    sandbox->work += work < WORK_PER_CHECK ? (unsigned)work : WORK_PER_CHECK;
    if (sandbox->work >= WORK_PER_CHECK) {
        sandbox->work = 0;
        watchdog_poll(&sandbox->watchdog);
        guard_check(lua);
    }
}

/* fault.c: none of these allocates or raises. */

/* Sets the file, line and traceback from the calls that are active in `lua`, without the innermost
 * `skipped`. */
void fault_locate(ScriptFault *fault, lua_State *lua, int skipped);
/* Describes the error value on top of `lua`. */
void fault_describe(ScriptFault *fault, lua_State *lua, int skipped);
/* The same for a message from the parser about `file`. */
void fault_describe_syntax(ScriptFault *fault, lua_State *lua, const char *file);

/* seed.c: lua_newstate, with guard_allocate and a fixed seed for its hashes. */

lua_State *seed_new_state(Sandbox *sandbox);
bool seed_is_fixed(lua_State *lua); /* may raise */

/* libraries.c */

void libraries_open(lua_State *lua);

/* traversal.c: sets `next`, `pairs`, `rawget` and `rawset` in the table on top. */

void traversal_install(lua_State *lua);

/* Replacements for standard functions. One that wraps the original finds it in its first upvalue. */
extern const luaL_Reg sandbox_protected_functions[];
extern const luaL_Reg sandbox_coroutine_functions[];
extern const luaL_Reg sandbox_printing_functions[];
extern const luaL_Reg sandbox_string_functions[];
extern const luaL_Reg sandbox_pattern_functions[];
extern const luaL_Reg sandbox_packing_functions[];
extern const luaL_Reg sandbox_table_functions[];
extern const luaL_Reg sandbox_random_functions[];

/* Runs the wrapped function in the wrapper's own frame, so that its errors name the right caller. */
static inline int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

#endif
