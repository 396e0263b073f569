/* The host's memory beside a table. */
#include <string.h>

#include "base/limits.h"
#include "tests/runtime/sandbox/fixture.h"

#define LIMIT (4 * TROG_MIB)
#define LARGE_ANNEX 100000

static void assert_runs(lua_CFunction body) {
    Bench bench;
    bench_open(&bench, LIMIT, 60000);
    cr_assert(sandbox_run(bench.sandbox, body, NULL, &bench.fault), "%s", bench.fault.message);
    bench_close(&bench);
}

static int fill_annexes(lua_State *lua) {
    static const int64_t ages[] = {INT64_MIN / 2, -1, 0, 7, INT64_MAX / 2};
    for (size_t size = 1; size < 700; size += 13) {
        void *annex = memset(sandbox_push_table_with_annex(lua, 2, size), 0xff, size);
        cr_assert_gt(sandbox_age(lua, -1), 0);
        lua_newtable(lua);
        cr_assert_gt(sandbox_age(lua, -1), sandbox_age(lua, -2));
        for (size_t index = 0; index < COUNT_OF(ages); index++) {
            sandbox_set_age(lua, -2, ages[index]);
            sandbox_set_age(lua, -1, ages[index]);
            cr_assert(sandbox_age(lua, -2) == ages[index] && sandbox_age(lua, -1) == ages[index]);
            cr_assert(sandbox_annex(lua, -2) == annex && !sandbox_annex(lua, -1));
        }
        lua_pop(lua, 2);
    }
    lua_pushliteral(lua, "no table");
    cr_assert_null(sandbox_annex(lua, -1));
    return 0;
}

Test(annex, belongs_to_one_table_whatever_its_age) {
    assert_runs(fill_annexes);
}

static int drop_annexes(lua_State *lua) {
    for (size_t total = 0; total < 50 * LIMIT; total += LARGE_ANNEX) {
        char *annex = sandbox_push_table_with_annex(lua, 0, LARGE_ANNEX);
        cr_assert_not_null(annex);
        annex[0] = annex[LARGE_ANNEX - 1] = 1;
        lua_pop(lua, 1);
    }
    return 0;
}

Test(annex, goes_with_its_table) {
    assert_runs(drop_annexes);
}

/* Lua counts only the tables, so its count shows how many are still there. */
static int drop_annexes_beside_live_data(lua_State *lua) {
    lua_newuserdatauv(lua, LIMIT / 8, 0);
    lua_gc(lua, LUA_GCCOLLECT);
    int live_kilobytes = lua_gc(lua, LUA_GCCOUNT);
    for (int count = 0; count < 20000; count++) {
        sandbox_push_table_with_annex(lua, 0, 500);
        lua_pop(lua, 1);
        cr_assert_lt(lua_gc(lua, LUA_GCCOUNT), live_kilobytes + live_kilobytes / 4);
    }
    return 0;
}

Test(annex, hastens_the_collector_as_other_memory_does) {
    assert_runs(drop_annexes_beside_live_data);
}

static int hoard_annexes(lua_State *lua) {
    lua_newtable(lua);
    for (lua_Integer place = 1; place <= (lua_Integer)(50 * LIMIT / LARGE_ANNEX); place++) {
        sandbox_push_table_with_annex(lua, 0, LARGE_ANNEX);
        lua_rawseti(lua, -2, place);
    }
    return 0;
}

static int make_plain_table(lua_State *lua) {
    lua_newtable(lua);
    cr_assert_null(sandbox_annex(lua, -1));
    return 0;
}

Test(annex, counts_towards_the_limit_and_a_refused_one_goes_to_no_other_table) {
    Bench bench;
    bench_open(&bench, LIMIT, 60000);
    cr_assert_not(sandbox_run(bench.sandbox, hoard_annexes, NULL, &bench.fault));
    cr_assert_eq(bench.fault.kind, FAULT_MEMORY_LIMIT);
    cr_assert(sandbox_run(bench.sandbox, make_plain_table, NULL, &bench.fault));
    bench_close(&bench);
}
