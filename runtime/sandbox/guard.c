/* The limits on time and memory. Passing one arms a hook, which raises an error at the next instruction and
 * at each one after it, until the error has left sandbox_run. */
#include <stdio.h>

#include "base/limits.h"
#include "runtime/sandbox/internal.h"

#define INSTRUCTIONS_PER_POLL 10000
/* Lua's largest stack is a million values. */
#define MAX_STACK_BYTES (17 * TROG_MIB)
/* Requests are granted this far past the limit, so that the hook can collect garbage before it judges, and
 * name the exact line. */
#define OVERDRAFT_BYTES (32 * TROG_MIB)

static void run_hook(lua_State *lua, lua_Debug *event);

static int line_mask(const Sandbox *sandbox) {
    const LineWatcher *watcher = sandbox->options.lines;
    return watcher && watcher->reach ? LUA_MASKLINE | (watcher->return_to ? LUA_MASKRET : 0) : 0;
}

/* Tells the watcher of the innermost line of a script, from this level of calls outward. */
static void note_return(const Sandbox *sandbox, lua_State *lua, int level) {
    const LineWatcher *watcher = sandbox->options.lines;
    if (!(line_mask(sandbox) & LUA_MASKRET)) {
        return;
    }
    lua_Debug call;
    for (; lua && lua_getstack(lua, level, &call) && lua_getinfo(lua, "Sl", &call); level++) {
        if (call.source[0] == '@') {
            watcher->return_to(watcher->context, call.source + 1, call.currentline);
            return;
        }
    }
    watcher->return_to(watcher->context, NULL, 0);
}

static int resting_mask(const Sandbox *sandbox) {
    return (sandbox->polling ? LUA_MASKCOUNT | LUA_MASKCALL : 0) | line_mask(sandbox);
}

/* The call event reaches C functions that only call C functions. This is safe in a signal handler. */
static void arm(lua_State *lua) {
    lua_sethook(lua, run_hook, LUA_MASKCOUNT | LUA_MASKCALL | line_mask(sandbox_of(lua)), 1);
}

static void disarm(const Sandbox *sandbox, lua_State *lua) {
    lua_sethook(lua, run_hook, resting_mask(sandbox), sandbox->polling ? INSTRUCTIONS_PER_POLL : 0);
}

static bool is_armed(lua_State *lua) {
    return lua_gethookcount(lua) == 1;
}

static void run_hook(lua_State *lua, lua_Debug *event) {
    Sandbox *sandbox = sandbox_of(lua);
    if (event->event == LUA_HOOKLINE) {
        if (line_mask(sandbox) && lua_getinfo(lua, "S", event) && event->source[0] == '@') {
            sandbox->options.lines->reach(sandbox->options.lines->context, event->source + 1,
                                          event->currentline);
        }
        return;
    }
    if (event->event == LUA_HOOKRET) {
        if (lua_getinfo(lua, "S", event) && event->source[0] == '@') {
            note_return(sandbox, lua, 1);
        }
        return;
    }
    if (!is_armed(lua) && event->event != LUA_HOOKCOUNT) {
        guard_spend(sandbox, lua, 20);
        return;
    }
    watchdog_poll(&sandbox->watchdog);
    /* Memory is judged between instructions. Within one, Lua holds a new string twice. */
    if (event->event != LUA_HOOKCOUNT && !sandbox->stopping && !watchdog_expired(&sandbox->watchdog)) {
        return;
    }
    guard_check(lua);
    if (is_armed(lua)) {
        disarm(sandbox, lua);
    }
}

void guard_interrupt(void *context) {
    lua_State *running = ((Sandbox *)context)->running;
    if (running) {
        arm(running);
    }
}

lua_State *guard_switch(Sandbox *sandbox, lua_State *coroutine) {
    lua_State *previous = sandbox->running;
    sandbox->running = coroutine;
    note_return(sandbox, coroutine, 0);
    if (coroutine && sandbox->stopping) {
        arm(coroutine);
    } else if (coroutine && (is_armed(coroutine) || lua_gethookmask(coroutine) != resting_mask(sandbox))) {
        disarm(sandbox, coroutine);
    }
    return previous;
}

bool guard_has_stopped(lua_State *coroutine) {
    return lua_status(coroutine) > LUA_YIELD && is_armed(coroutine);
}

static void describe_limit(Sandbox *sandbox, FaultKind kind) {
    ScriptFault *fault = &sandbox->fault;
    size_t limit = sandbox->options.memory_limit;
    long long limit_ms = sandbox->options.time_limit_ns / 1000000;
    fault->kind = kind;
    if (kind == FAULT_RAN_AWAY) {
        bool whole = limit_ms % 1000 == 0;
        snprintf(fault->message, sizeof fault->message,
                 "the script ran for more than %lld %s without returning", whole ? limit_ms / 1000 : limit_ms,
                 whole ? "s" : "ms");
    } else if (kind == FAULT_MEMORY_LIMIT) {
        bool whole = limit % TROG_MIB == 0;
        snprintf(fault->message, sizeof fault->message, "the scripts need more than %zu %s of memory",
                 whole ? limit / TROG_MIB : limit, whole ? "MiB" : "bytes");
    } else {
        snprintf(fault->message, sizeof fault->message, "out of memory");
    }
}

static size_t most_bytes(const Sandbox *sandbox) {
    return sandbox->options.memory_limit + sandbox->allowance;
}

static bool holds_too_much(Sandbox *sandbox, lua_State *lua) {
    if (sandbox->heap.used <= most_bytes(sandbox)) {
        return false;
    }
    lua_gc(lua, LUA_GCCOLLECT);
    return sandbox->heap.used > most_bytes(sandbox);
}

bool guard_must_stop(Sandbox *sandbox, lua_State *lua) {
    if (!sandbox->stopping) {
        if (sandbox->refusal.size > 0) {
            describe_limit(sandbox, sandbox->refusal.kind);
        } else if (watchdog_expired(&sandbox->watchdog)) {
            describe_limit(sandbox, FAULT_RAN_AWAY);
        } else if (holds_too_much(sandbox, sandbox->lua)) {
            describe_limit(sandbox, FAULT_MEMORY_LIMIT);
        } else {
            return false;
        }
        if (sandbox->refusal.size == 0 || sandbox->fault.line == 0) {
            fault_locate(&sandbox->fault, lua, 0);
        }
        sandbox->stopping = true;
    }
    arm(lua);
    return true;
}

void guard_check(lua_State *lua) {
    if (guard_must_stop(sandbox_of(lua), lua)) {
        lua_pushnil(lua);
        lua_error(lua);
    }
}

/* Lua calls no message handler for a lack of memory, so the place is noted here. The calls cannot be read
 * while their own stack is being resized. */
static void *refuse(Sandbox *sandbox, FaultKind kind, const void *block, size_t size) {
    sandbox->refusal.size = size;
    sandbox->refusal.kind = kind;
    if (sandbox->running && !sandbox->stopping) {
        sandbox->fault = (ScriptFault){0};
        sandbox->fault_is_kept = false;
        if (!block || size > MAX_STACK_BYTES) {
            fault_locate(&sandbox->fault, sandbox->running, 0);
        }
    }
    return NULL;
}

/* Pages of small blocks serve one size each, so a script could hoard them by changing sizes. */
static bool is_far_past_limit(const Sandbox *sandbox, size_t growth) {
    size_t most = most_bytes(sandbox) + OVERDRAFT_BYTES;
    return growth > most || sandbox->heap.used > most - growth || sandbox->heap.reserved > 2 * most - growth;
}

void *guard_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Sandbox *sandbox = context;
    if (new_size == 0) {
        heap_release(&sandbox->heap, block, old_size);
        return NULL;
    }
    size_t size = block ? old_size : 0;
    size_t annex_size = 0;
    if (sandbox->annex.tries > 0 && !block && old_size == LUA_TTABLE) {
        sandbox->annex.tries--;
        annex_size = sandbox->annex.size;
    }
    if (new_size > size && is_far_past_limit(sandbox, new_size - size + annex_size)) {
        return refuse(sandbox, FAULT_MEMORY_LIMIT, block, new_size);
    }
    void *resized = annex_size > 0 ? heap_allocate_with_annex(&sandbox->heap, new_size, annex_size)
                                   : heap_resize(&sandbox->heap, block, size, new_size);
    if (!resized) {
        return refuse(sandbox, FAULT_OUT_OF_MEMORY, block, new_size);
    }
    if (annex_size > 0) {
        sandbox->annex.tries = 0;
    }
    if (sandbox->refusal.size == new_size) {
        sandbox->refusal.size = 0;
    }
    if (sandbox->heap.used > most_bytes(sandbox) && sandbox->running && !is_armed(sandbox->running)) {
        arm(sandbox->running);
    }
    return resized;
}

void sandbox_allow(Sandbox *sandbox, int64_t bytes) {
    sandbox->allowance = (size_t)((int64_t)sandbox->allowance + bytes);
}

size_t sandbox_begin_own_memory(lua_State *lua) {
    Sandbox *sandbox = sandbox_of(lua);
    lua_gc(lua, LUA_GCSTOP);
    sandbox->allowance += 2 * sandbox->options.memory_limit;
    return sandbox->heap.used;
}

void sandbox_end_own_memory(lua_State *lua, size_t held) {
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->allowance -= 2 * sandbox->options.memory_limit;
    sandbox->allowance += sandbox->heap.used > held ? sandbox->heap.used - held : 0;
    lua_gc(lua, LUA_GCRESTART);
}

/* A step is given as kilobytes that count as allocated, so a negative one is a credit. */
void sandbox_rest_collector(lua_State *lua) {
    lua_gc(lua, LUA_GCRESTART);
    lua_gc(lua, LUA_GCSTEP, -lua_gc(lua, LUA_GCCOUNT));
}
