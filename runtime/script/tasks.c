/* game.run and game.wait. A task is a coroutine that the stage resumes when its time has come. It belongs to
 * the scene, so it outlives the object that began it. */
#include <math.h>

#include "runtime/script/api.h"

typedef struct Task {
    lua_State *thread; /* NULL once it has ended */
    Actor *owner;
    int64_t due;  /* on the stage's task clock */
    bool pausing; /* it was the stage's pausing task when it last began to wait */
} Task;

/* Pops what the task keeps alive, its coroutine and its owner's object, or nil to let the task go. */
static void anchor(lua_State *lua, const Stage *stage, lua_State *thread) {
    stage_push(lua, stage, KEPT_TASKS);
    lua_rotate(lua, -2, 1);
    lua_rawsetp(lua, -2, thread);
    lua_pop(lua, 1);
}

static void resume(lua_State *lua, Stage *stage, size_t index, int argument_count) {
    Task task = stage->tasks.all.items[index];
    Actor *caller = stage->current;
    lua_State *calling_task = stage->tasks.running;
    stage->current = task.owner;
    stage->tasks.running = task.thread;
    /* A task that fails is over, even if a script catches the error. */
    stage->tasks.all.items[index].thread = NULL;
    int result_count = 0;
    bool waits = sandbox_resume(task.thread, lua, argument_count, &result_count);
    stage_require(lua, !stage->aborted);
    stage->current = caller;
    stage->tasks.running = calling_task;
    if (waits) {
        lua_pop(task.thread, result_count);
        task.due = stage->tasks.clock + (stage->tasks.wait_steps > 0 ? stage->tasks.wait_steps : 1);
        task.pausing = stage->tasks.pausing == task.thread;
        stage->tasks.all.items[index] = task;
        stage->tasks.wait_steps = 0;
        return;
    }
    if (stage->tasks.pausing == task.thread) {
        stage->tasks.pausing = NULL;
    }
    lua_pushnil(lua);
    anchor(lua, stage, task.thread);
}

int task_run(lua_State *lua) {
    Stage *stage = stage_of(lua);
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    int count = lua_gettop(lua);
    Actor *owner = stage->current ? stage->current : stage->self;
    if (!ARRAY_RESERVE(&stage->tasks.all, stage->tasks.all.count + 1)) {
        return stage_out_of_memory(lua);
    }
    lua_createtable(lua, 2, 0);
    lua_State *thread = lua_newthread(lua);
    lua_rawseti(lua, -2, 1);
    if (!owner->entity.gone) {
        actor_push(lua, owner);
    } else {
        /* Only another task can be running for an object that is gone, and its anchor has the object. */
        stage_push(lua, stage, KEPT_TASKS);
        lua_rawgetp(lua, -1, stage->tasks.running);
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
    stage->tasks.all.items[stage->tasks.all.count++] = (Task){.thread = thread, .owner = owner};
    if (stage->session->requests.pause && !stage->tasks.pausing) {
        stage->tasks.pausing = thread;
    }
    size_t index = stage->tasks.all.count - 1;
    resume(lua, stage, index, count - 1);
    if (index == stage->tasks.all.count - 1 && !stage->tasks.all.items[index].thread) {
        stage->tasks.all.count--;
    }
    return 0;
}

int task_wait(lua_State *lua) {
    Stage *stage = stage_of(lua);
    double seconds = lua_isnoneornil(lua, 1) ? 0 : api_check_number(lua, 1);
    stage->tasks.wait_steps = (int64_t)ceil(seconds * STEPS_PER_SECOND - 1e-6);
    return lua_yield(lua, 0);
}

/* A swap that is asked for as the scene starts happens after its first step. A task that asks for a video or
 * a pause and then waits must not go on before that. */
static bool hold_for_first_swap(Stage *stage) {
    if (stage->tasks.clock != 1 || !stage->session->requests.swap) {
        return false;
    }
    for (size_t index = 0; index < stage->tasks.all.count; index++) {
        if (stage->tasks.all.items[index].pausing) {
            stage->tasks.pausing = stage->tasks.all.items[index].thread;
        }
    }
    return true;
}

void tasks_begin_step(Stage *stage) {
    stage->tasks.clock++;
    stage->tasks.pausing = NULL;
}

void tasks_step(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (hold_for_first_swap(stage)) {
        return;
    }
    size_t count = stage->tasks.all.count;
    for (size_t index = 0; index < count; index++) {
        if (stage->tasks.all.items[index].thread && stage->tasks.all.items[index].due <= stage->tasks.clock) {
            sandbox_progress(stage->sandbox);
            resume(lua, stage, index, 0);
        }
    }
    size_t kept = 0;
    for (size_t index = 0; index < stage->tasks.all.count; index++) {
        if (stage->tasks.all.items[index].thread) {
            stage->tasks.all.items[kept++] = stage->tasks.all.items[index];
        }
    }
    stage->tasks.all.count = kept;
}

void tasks_step_paused(lua_State *lua) {
    Stage *stage = stage_of(lua);
    for (size_t index = 0; index < stage->tasks.all.count; index++) {
        Task *task = &stage->tasks.all.items[index];
        if (task->thread == stage->tasks.pausing) {
            /* The clock stands still for every other task. */
            if (--task->due <= stage->tasks.clock) {
                resume(lua, stage, index, 0);
            }
            return;
        }
    }
}
