/* Scripts that never end or never stop allocating, and how faults are described. */
#include <signal.h>

#include "base/limits.h"
#include "base/platform/os.h"
#include "tests/runtime/sandbox/fixture.h"

TestSuite(sandbox_limits, .timeout = 120);

#define SPIN "function() while true do end end"
#define CLOSER "local x <close> = setmetatable({}, {__close = " SPIN "}) "
#define HUGE_TABLE "setmetatable({}, {__len = function() return 1 << 62 end})"

static const char *const endless[] = {
    "while true do end",
    "::again:: goto again",
    "local function f() return f() end f()",
    "while true do pcall(" SPIN ") end",
    "while true do xpcall(" SPIN ", " SPIN ") end",
    "xpcall(error, " SPIN ")",
    "while true do coroutine.resume(coroutine.create(" SPIN ")) end",
    "coroutine.wrap(function() pcall(coroutine.wrap(" SPIN ")) end)()",
    "local f = coroutine.wrap(function() while true do coroutine.yield() end end) while true do f() end",
    CLOSER,
    CLOSER "while true do end",
    "coroutine.wrap(function() " CLOSER "while true do end end)()",
    "coroutine.wrap(function() " CLOSER "error('x') end)()",
    "local c = coroutine.create(function() " CLOSER "coroutine.yield() end) coroutine.resume(c) "
    "coroutine.close(c)",
    "error(setmetatable({}, {__tostring = " SPIN "}))",
    "load(" SPIN ")",
    "table.sort({1, 2}, " SPIN ")",
    "pcall(string.find, ('a'):rep(99), ('a*'):rep(30) .. 'b')",
    "string.gsub(('a'):rep(99), ('a-'):rep(30) .. 'b', '')",
    "for _ in ('a'):rep(99):gmatch(('a?'):rep(99) .. ('a'):rep(99) .. 'b') do end",
    "string.match(('('):rep(1 << 20), '%b()')",
    "table.move({}, 1, 1 << 62, 2)",
    "table.insert(" HUGE_TABLE ", 1, 0)",
    "table.remove(" HUGE_TABLE ", 1)",
    "table.concat(setmetatable({}, {__index = getmetatable, __metatable = ''}), '', 1, 1 << 62)",
};

static void assert_all_are_stopped(void) {
    Bench bench;
    bench_open(&bench, 0, 8);
    for (size_t index = 0; index < COUNT_OF(endless); index++) {
        Buffer source = {0};
        buffer_format(&source, "local _\ndo %s end\nprint('went on')", endless[index]);
        cr_assert_not(bench_run(&bench, buffer_text(&source)), "%s", endless[index]);
        cr_assert_eq(bench.fault.kind, FAULT_RAN_AWAY, "%s: %s", endless[index], bench.fault.message);
        cr_assert_str_eq(bench.fault.file, "Scripts/test.lua", "%s", endless[index]);
        cr_assert_eq(bench.fault.line, 2, "%s: line %d", endless[index], bench.fault.line);
        cr_assert_eq(bench.printed.size, 0);
        cr_assert(bench_run(&bench, "return"), "the sandbox must serve again");
        buffer_free(&source);
    }
    bench_close(&bench);
}

Test(sandbox_limits, stops_every_endless_script) {
    assert_all_are_stopped();
}

Test(sandbox_limits, stops_them_where_the_program_blocks_the_signal) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    assert_all_are_stopped();
}

Test(sandbox_limits, a_stopped_coroutine_never_runs_again) {
    Bench bench;
    bench_open(&bench, 0, 8);
    cr_assert_not(bench_run(&bench, "c = coroutine.create(function() " CLOSER "while true do end end) "
                                    "coroutine.resume(c)"));
    cr_assert(bench_run(&bench, "print(coroutine.resume(c)) coroutine.close(c)"));
    cr_assert_str_eq(buffer_text(&bench.printed), "false\tcannot resume dead coroutine\n");
    bench_close(&bench);
}

static int sleep_then_count(lua_State *lua) {
    os_sleep_ns(150000000);
    cr_assert_eq(luaL_dostring(lua, "for i = 1, 20000 do end"), LUA_OK);
    return 0;
}

static int work_with_progress(lua_State *lua) {
    for (int round = 0; round < 2000; round++) {
        sandbox_progress(lua_touserdata(lua, 1));
        cr_assert_eq(luaL_dostring(lua, "for i = 1, 20000 do end"), LUA_OK);
    }
    return 0;
}

Test(sandbox_limits, counts_only_processor_time_since_the_last_progress) {
    Bench bench;
    bench_open(&bench, 0, 40);
    cr_assert(sandbox_run(bench.sandbox, sleep_then_count, NULL, &bench.fault));
    cr_assert(sandbox_run(bench.sandbox, work_with_progress, bench.sandbox, &bench.fault));
    bench_close(&bench);
}

Test(sandbox_limits, refuses_huge_ranges_at_once) {
    assert_prints("print(#string.rep('', 1 << 62), pcall(table.unpack, {}, 1, 1 << 40))\n"
                  "print(pcall(table.sort, " HUGE_TABLE "))",
                  "0\tfalse\ttoo many results to unpack\n"
                  "false\tbad argument #1 to 'table.sort' (array too big)\n");
}

Test(sandbox_limits, stops_every_greedy_script) {
    static const char *const greedy[] = {
        "local t = {} while true do t[#t + 1] = {} end",
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do pcall(function() t = {t, t} end) end",
        "pcall(string.rep, 'x', 1 << 30)",
        "xpcall(string.rep, print, 'x', 1 << 30)",
        "coroutine.resume(coroutine.create(function() return ('x'):rep(1 << 30) end))",
        "pcall(function() local x <close> = setmetatable({}, {__close = error}); ('x'):rep(1 << 30) end)",
        "load(function() return ('x'):rep(1 << 30) end)",
        "table.sort(setmetatable({}, {__len = function() return 1 << 27 end}))",
    };
    Bench bench;
    bench_open(&bench, 2 * TROG_MIB, 60000);
    for (size_t index = 0; index < COUNT_OF(greedy); index++) {
        Buffer source = {0};
        buffer_format(&source, "local _\ndo %s end\nprint('went on')", greedy[index]);
        cr_assert_not(bench_run(&bench, buffer_text(&source)), "%s", greedy[index]);
        cr_assert_eq(bench.fault.kind, FAULT_MEMORY_LIMIT, "%s: %s", greedy[index], bench.fault.message);
        cr_assert_eq(bench.fault.line, 2, "%s: line %d", greedy[index], bench.fault.line);
        cr_assert_eq(bench.printed.size, 0);
        buffer_free(&source);
    }
    cr_assert_str_eq(bench.fault.message, "the scripts need more than 2 MiB of memory");
    cr_assert(bench_run(&bench, "local kept = ('x'):rep(1200000) for i = 1, 50000 do local t = {i} end"),
              "garbage must not count");
    cr_assert(bench_run(&bench, "assert(not pcall(error, 'not enough memory', 0))"));
    bench_close(&bench);
}

Test(sandbox_limits, names_the_place_of_a_fault) {
    static const struct {
        const char *source;
        int line;
        const char *message;
    } cases[] = {
        {"local t\nreturn t.x", 2, "attempt to index a nil value (local 't')"},
        {"\n\nx = = 1", 3, "unexpected symbol near '='"},
        {"local function f() error('yours', 2) end\nf()", 2, "yours"},
        {"\nerror({})", 2, "the error is a table value, not a message"},
        {"\nerror(setmetatable({}, {__tostring = function() return 'told' end}))", 2, "told"},
        {"local f = coroutine.wrap(function()\nerror('deep')\nend)\nf()", 2, "deep"},
        {"pcall(coroutine.wrap(function() error('first') end))\nerror('second')", 2, "second"},
        {"\nstring.format('%d', {})", 2, "bad argument #2 to 'format' (number expected, got table)"},
        {"\nlocal function f() return 1 + f() end f()", 2, "stack overflow"},
        {"\x1bLua", 0, "attempt to load a binary chunk (mode is 't')"},
    };
    Bench bench;
    bench_open(&bench, 0, 60000);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        cr_assert_not(bench_run(&bench, cases[index].source));
        cr_assert_eq(bench.fault.kind, FAULT_ERROR);
        cr_assert_str_eq(bench.fault.message, cases[index].message);
        cr_assert_str_eq(bench.fault.file, "Scripts/test.lua");
        cr_assert_eq(bench.fault.line, cases[index].line, "%s", cases[index].source);
    }
    cr_assert_not(bench_run(&bench, "missing()"));
    cr_assert_str_eq(bench.fault.traceback, "Scripts/test.lua:1: in the main chunk");
    cr_assert_not(bench_run(&bench, "local function inner() error('x') end\ninner()"));
    cr_assert_str_eq(bench.fault.traceback, "in built-in 'error'\nScripts/test.lua:1: in function 'inner'\n"
                                            "Scripts/test.lua:2: in the main chunk");
    bench_close(&bench);
}

static int make_garbage_after_a_rest(lua_State *lua) {
    lua_newuserdatauv(lua, TROG_MIB, 0);
    sandbox_rest_collector(lua);
    int before = lua_gc(lua, LUA_GCCOUNT);
    int most = before;
    while (lua_gc(lua, LUA_GCCOUNT) >= most) {
        most = lua_gc(lua, LUA_GCCOUNT);
        cr_assert_lt(most, 3 * before, "the collector has not woken");
        lua_newtable(lua);
        lua_pop(lua, 1);
    }
    cr_assert_geq(most, 2 * before - 1);
    return 0;
}

Test(sandbox_limits, a_resting_collector_wakes_when_the_heap_has_doubled) {
    Bench bench;
    bench_open(&bench, 0, 60000);
    cr_assert(sandbox_run(bench.sandbox, make_garbage_after_a_rest, NULL, &bench.fault));
    bench_close(&bench);
}
