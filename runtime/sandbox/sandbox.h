/* A Lua state that is safe for strangers' scripts and gives the same results on every run.
 *
 * It has the base, string, table, math, utf8 and coroutine libraries, with no way to files, the environment,
 * native code, bytecode or finalizers. `pairs`, `next`, `table.sort`, `math.random` and printed addresses do
 * not vary between runs. A call that runs too long or takes too much memory is stopped, and `pcall` cannot
 * hide it. */
#ifndef RUNTIME_SANDBOX_SANDBOX_H
#define RUNTIME_SANDBOX_SANDBOX_H

#include <lua.h>

#include "base/buffer.h"
#include "runtime/sandbox/line_watcher.h"

typedef struct Sandbox Sandbox;

typedef struct {
    uint64_t words[4];
} RandomState;

void random_seed(RandomState *random, uint64_t seed);
uint64_t random_up_to(RandomState *random, uint64_t most);

/* The host's note of whose code is running. An error skips the host's own steps to put it back. */
typedef struct {
    void *subject;
    void *task;
} SandboxPlace;

typedef struct {
    RandomState *random; /* borrowed: behind math.random, and shared by a game's scenes */
    void (*print)(void *context, Bytes line); /* with its line end */
    /* Optional, as a pair. A script that catches an error returns to the place where it began to catch. */
    SandboxPlace (*current_place)(void *context);
    void (*return_to_place)(void *context, SandboxPlace place);
    /* Optional, as a pair. The host may keep some of a table's entries outside it, behind its metatable;
     * `next`, `rawget` and `rawset` treat them as the table's own. The keys end with NULL. A table that
     * counts any may be given them all. */
    const char *const *outside_keys;
    int (*count_outside_keys)(lua_State *lua, int table); /* how many of the first it has now */
    /* Optional. A view is an empty table whose metatable shows another's entries, and refuses changes. This
     * replaces a view with that table, and gives true. To scripts a view has the entries, and no metatable.
     */
    bool (*see_through)(lua_State *lua, int index);
    /* Optional. Gets setmetatable's arguments, and gives true if it has done the work. */
    bool (*set_metatable)(lua_State *lua);
    const LineWatcher *lines; /* optional; borrowed */
    void *context;
    size_t memory_limit;   /* 0: TROG_MAX_SCRIPT_MEMORY_BYTES */
    int64_t time_limit_ns; /* 0: TROG_MAX_SCRIPT_SECONDS */
} SandboxOptions;

typedef enum {
    FAULT_ERROR,
    FAULT_RAN_AWAY,
    FAULT_MEMORY_LIMIT,
    FAULT_OUT_OF_MEMORY /* the system refused */
} FaultKind;

typedef struct {
    FaultKind kind;
    char file[512]; /* the innermost script, or "" */
    int line;
    char message[1024]; /* without the file and line */
    char traceback[2048];
} ScriptFault;

Sandbox *sandbox_open(const SandboxOptions *options, const Diagnostics *diagnostics);
void sandbox_close(Sandbox *sandbox); /* accepts NULL */

/* The options' context, from any of the sandbox's coroutines. It is a Sandbox's first member. */
static inline void *sandbox_context(lua_State *lua) {
    return **(void ***)lua_getextraspace(lua);
}

/* The way in: runs `body`, with `argument` as light userdata at index 1, under protection and the time limit.
 * Inside it, any Lua function may be called with lua_call. False fills in the fault. */
bool sandbox_run(Sandbox *sandbox, lua_CFunction body, void *argument, ScriptFault *fault);
/* Restarts the time limit, at the cost of one store: call it before each handler of a long loop. */
void sandbox_progress(Sandbox *sandbox);
/* While it is held, time does not count against the limit: for slow work that the host does for a script. */
void sandbox_hold_clock(Sandbox *sandbox, bool held);

/* These are for use inside sandbox_run, and may raise. */

/* Pushes a script's source as a function. `file` names it in messages. */
void sandbox_load(lua_State *lua, const char *file, Bytes source);
/* As lua_resume, under the limits. Returns whether the coroutine yielded; a fault in it is raised in `from`,
 * with the coroutine's own line and traceback. */
bool sandbox_resume(lua_State *coroutine, lua_State *from, int argument_count, int *result_count);
/* Calls `body` as sandbox_run does, and gives false if it raises. A passed limit is raised again. */
bool sandbox_try(lua_State *lua, lua_CFunction body, void *argument);
/* What the host makes between these two is not counted against the scripts' memory. No script may run there.
 */
size_t sandbox_begin_own_memory(lua_State *lua);
void sandbox_end_own_memory(lua_State *lua, size_t held);
/* For when next to nothing is garbage: the collector waits, as it would after a cycle, until the heap has
 * doubled. The memory limit still collects before it judges. */
void sandbox_rest_collector(lua_State *lua);
/* Raises the memory limit, or lowers it again. */
void sandbox_allow(Sandbox *sandbox, int64_t bytes);
/* As lua_rawget, with the entries that the host keeps outside the table. */
int sandbox_raw_get(lua_State *lua, int table_index);
/* Pushes a sequence of a table's keys, in the order in which `pairs` gives them. */
void sandbox_push_keys(lua_State *lua, int table_index);
/* Pushes a new table and gives its annex: memory for the host, not cleared, that lies beside the table and
 * lasts as long. It counts towards the memory limit, and towards the collector's next cycle. */
void *sandbox_push_table_with_annex(lua_State *lua, int entry_count, size_t annex_size);
void *sandbox_annex(lua_State *lua, int index); /* NULL for any value but such a table */
/* A table's age gives its place among the keys of others: greater is newer. Tables made from now on have ages
 * above sandbox_now. A saved game may set an age to another that no table has, such as a negative one (from
 * -2^62) or a new one. */
int64_t sandbox_age(lua_State *lua, int table_index);
int64_t sandbox_now(lua_State *lua);
int64_t sandbox_new_age(lua_State *lua);
void sandbox_set_age(lua_State *lua, int table_index, int64_t age);
/* As luaL_tolstring, with a number that is the same on every run in place of an address. */
const char *sandbox_to_text(lua_State *lua, int index, size_t *length);
/* Pushes an empty weak table, which no script may be given. `__mode` itself has no effect in a sandbox. */
void sandbox_push_weak_table(lua_State *lua, const char *mode);

#endif
