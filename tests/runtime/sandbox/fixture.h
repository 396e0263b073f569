/* A sandbox for each test, and ways to run Lua in it. */
#ifndef TESTS_RUNTIME_SANDBOX_FIXTURE_H
#define TESTS_RUNTIME_SANDBOX_FIXTURE_H

#include <lauxlib.h>

#include "base/memory.h"
#include "runtime/sandbox/sandbox.h"
#include "tests/support/scratch.h"

typedef struct {
    Sandbox *sandbox;
    RandomState random;
    Buffer printed;
    ScriptFault fault;
} Bench;

static inline void bench_print(void *context, Bytes line) {
    buffer_append(&((Bench *)context)->printed, line.data, line.size);
}

static inline void bench_open(Bench *bench, size_t memory_limit, int64_t time_limit_ms) {
    *bench = (Bench){0};
    random_seed(&bench->random, 1);
    SandboxOptions options = {.random = &bench->random,
                              .print = bench_print,
                              .context = bench,
                              .memory_limit = memory_limit,
                              .time_limit_ns = time_limit_ms * 1000000};
    DiagnosticSink sink = {0};
    bench->sandbox = sandbox_open(&options, &(Diagnostics){.sink = &sink});
    cr_assert_not_null(bench->sandbox);
}

static inline void bench_close(Bench *bench) {
    sandbox_close(bench->sandbox);
    buffer_free(&bench->printed);
}

static inline int bench_run_source(lua_State *lua) {
    sandbox_load(lua, "Scripts/test.lua", bytes_of_text(lua_touserdata(lua, 1)));
    lua_call(lua, 0, 0);
    return 0;
}

static inline bool bench_run(Bench *bench, const char *source) {
    bench->printed.size = 0;
    return sandbox_run(bench->sandbox, bench_run_source, (void *)source, &bench->fault);
}

static inline void assert_prints(const char *source, const char *expected) {
    Bench bench;
    bench_open(&bench, 0, 60000);
    bool ran = bench_run(&bench, source);
    cr_assert(ran, "line %d: %s", bench.fault.line, bench.fault.message);
    cr_assert_str_eq(buffer_text(&bench.printed), expected);
    bench_close(&bench);
}

#endif
