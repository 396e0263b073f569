/* game.run and game.wait. A task is a coroutine that the stage resumes when its time has come. It belongs to
 * the scene, so it outlives the object that began it. */
#include <math.h>

#include "base/memory.h"
#include "runtime/script/api.h"

struct Task {
    lua_State *thread; /* NULL once it has ended */
    Actor *owner;
    int64_t due;  /* on the stage's task clock */
    bool pausing; /* it was the stage's pausing task when it last began to wait */
};

/* Pops what the task keeps alive, its coroutine and its owner's object, or nil to let the task go. */
static void anchor(lua_State *lua, const Stage *stage, lua_State *thread) {
    stage_push(lua, stage, KEPT_TASKS);
    lua_rotate(lua, -2, 1);
    lua_rawsetp(lua, -2, thread);
    lua_pop(lua, 1);
}

static void resume(lua_State *lua, Stage *stage, size_t index, int argument_count) {
    Task task = stage->tasks[index];
    Actor *caller = stage->current;
    lua_State *calling_task = stage->running_task;
    stage->current = task.owner;
    stage->running_task = task.thread;
    /* A task that fails is over, even if a script catches the error. */
    stage->tasks[index].thread = NULL;
    int result_count = 0;
    bool waits = sandbox_resume(task.thread, lua, argument_count, &result_count);
    if (stage->aborted) {
        stage_abort(lua);
    }
    stage->current = caller;
    stage->running_task = calling_task;
    if (waits) {
        lua_pop(task.thread, result_count);
        task.due = stage->task_clock + (stage->wait_steps > 0 ? stage->wait_steps : 1);
        task.pausing = stage->pausing_task == task.thread;
        stage->tasks[index] = task;
        stage->wait_steps = 0;
        return;
    }
    if (stage->pausing_task == task.thread) {
        stage->pausing_task = NULL;
    }
    lua_pushnil(lua);
    anchor(lua, stage, task.thread);
}

int task_run(lua_State *lua) {
    Stage *stage = api_changing(lua, "game.run");
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    int count = lua_gettop(lua);
    Actor *owner = stage->current ? stage->current : stage->self;
    if (!memory_reserve(&stage->tasks, &stage->task_capacity, stage->task_count + 1, sizeof *stage->tasks)) {
        return stage_out_of_memory(lua);
    }
    lua_createtable(lua, 2, 0);
    lua_State *thread = lua_newthread(lua);
    lua_rawseti(lua, -2, 1);
    if (owner->reference) {
        actor_push(lua, owner);
    } else {
        /* Only another task can be running for an object that is gone, and its anchor has the object. */
        stage_push(lua, stage, KEPT_TASKS);
        lua_rawgetp(lua, -1, stage->running_task);
        lua_rawgeti(lua, -1, 2);
        lua_replace(lua, -3);
        lua_pop(lua, 1);
    }
    lua_rawseti(lua, -2, 2);
    anchor(lua, stage, thread);
    if (!lua_checkstack(thread, count)) {
        return luaL_error(lua, "too many arguments for game.run");
    }
    lua_xmove(lua, thread, count);
    stage->tasks[stage->task_count++] = (Task){.thread = thread, .owner = owner};
    if (stage->game->requests.pause && !stage->pausing_task) {
        stage->pausing_task = thread;
    }
    size_t index = stage->task_count - 1;
    resume(lua, stage, index, count - 1);
    if (index == stage->task_count - 1 && !stage->tasks[index].thread) {
        stage->task_count--;
    }
    return 0;
}

int task_wait(lua_State *lua) {
    Stage *stage = stage_of(lua);
    double seconds = lua_isnoneornil(lua, 1) ? 0 : api_check_number(lua, 1);
    if (stage->running_task != lua || !lua_isyieldable(lua)) {
        return luaL_error(lua, "game.wait works only inside a function that game.run started");
    }
    stage->wait_steps = (int64_t)ceil(seconds * STEPS_PER_SECOND - 1e-6);
    return lua_yield(lua, 0);
}

/* A swap that is asked for as the scene starts happens after its first step. A task that asks for a video or
 * a pause and then waits must not go on before that. */
static bool hold_for_first_swap(Stage *stage) {
    if (stage->task_clock != 1 || !stage->game->requests.swap) {
        return false;
    }
    for (size_t index = 0; index < stage->task_count; index++) {
        if (stage->tasks[index].pausing) {
            stage->pausing_task = stage->tasks[index].thread;
        }
    }
    return true;
}

void tasks_step(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (hold_for_first_swap(stage)) {
        return;
    }
    size_t count = stage->task_count;
    for (size_t index = 0; index < count; index++) {
        if (stage->tasks[index].thread && stage->tasks[index].due <= stage->task_clock) {
            sandbox_progress(stage->sandbox);
            resume(lua, stage, index, 0);
        }
    }
    size_t kept = 0;
    for (size_t index = 0; index < stage->task_count; index++) {
        if (stage->tasks[index].thread) {
            stage->tasks[kept++] = stage->tasks[index];
        }
    }
    stage->task_count = kept;
}

void tasks_step_paused(lua_State *lua) {
    Stage *stage = stage_of(lua);
    for (size_t index = 0; index < stage->task_count; index++) {
        Task *task = &stage->tasks[index];
        if (task->thread == stage->pausing_task) {
            /* The clock stands still for every other task. */
            if (--task->due <= stage->task_clock) {
                resume(lua, stage, index, 0);
            }
            return;
        }
    }
}
