#include "runtime/save/work.h"

#include "base/limits.h"
#include "runtime/script/plain.h"

/* While a game loads, its tables are there twice over, each with a baseline. */
#define WORK_ALLOWANCE_BYTES (2 * (size_t)TROG_MAX_SCRIPT_MEMORY_BYTES)

typedef struct {
    SaveWork *work;
    SaveJob *job;
    void *argument;
} Call;

static int run_job(lua_State *lua) {
    const Call *call = lua_touserdata(lua, 1);
    SaveWork *work = call->work;
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    sandbox_allow(work->stage->sandbox, (int64_t)WORK_ALLOWANCE_BYTES);
    lua_newtable(lua);
    work->lua = lua;
    work->tables = lua_gettop(lua);
    /* Little that is made here is garbage, so collecting would only cost time. */
    lua_gc(lua, LUA_GCSTOP);
    call->job(work, call->argument);
    lua_gc(lua, LUA_GCRESTART);
    lua_settop(lua, 0);
    sandbox_allow(work->stage->sandbox, -(int64_t)WORK_ALLOWANCE_BYTES);
    sandbox_progress(work->stage->sandbox);
    return 0;
}

bool work_run(Stage *stage, SaveJob *job, void *argument) {
    SaveWork work = {.stage = stage, .arena.sink = stage->world.diagnostics.sink};
    bool done = stage_run(stage, run_job, &(Call){&work, job, argument});
    int_map_free(&work.by_address);
    int_map_free(&work.by_hash);
    arena_free(&work.arena);
    return done;
}

static int run_tried_job(lua_State *lua) {
    const Call *call = lua_touserdata(lua, 1);
    call->job(call->work, call->argument);
    return 0;
}

/* The job has a stack of its own, and so cannot reach the work's tables. */
bool work_try(SaveWork *work, SaveJob *job, void *argument) {
    sandbox_progress(work->stage->sandbox);
    bool done = sandbox_try(work->lua, run_tried_job, &(Call){work, job, argument});
    stage_require(work->lua, !work->stage->aborted);
    return done;
}

void *work_need(SaveWork *work, void *block) {
    if (!block) {
        stage_abort(work->lua);
    }
    assert(block);
    return block;
}

void *work_allocate(SaveWork *work, size_t count, size_t size) {
    return work_need(work, arena_allocate(&work->arena, count > 0 ? count : 1, size));
}

const char *work_string(SaveWork *work, const char *text) {
    return work_need(work, arena_string(&work->arena, text));
}

void work_put(SaveWork *work, IntMap *map, uint64_t key, void *value) {
    if (!int_map_put(map, key, value)) {
        stage_out_of_memory(work->lua);
    }
}

int work_keep_table(SaveWork *work, int index) {
    lua_pushvalue(work->lua, index);
    lua_rawseti(work->lua, work->tables, ++work->table_count);
    return work->table_count;
}

void work_push_table(const SaveWork *work, int anchor) {
    assert(anchor > 0);
    lua_rawgeti(work->lua, work->tables, anchor);
}

void work_check_saved(const SaveWork *work, bool condition) {
    if (!condition) {
        plain_refuse_bytes(work->lua);
    }
    assert(condition);
}
