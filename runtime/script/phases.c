/* The phases of a scene's life, each as one run of its sandbox, and the scripts' part in the world's step. */
#include "runtime/script/api.h"
#include "runtime/script/baseline.h"

typedef void ActorAction(lua_State *lua, Actor *actor);

/* In Scene_ID order. Objects that are spawned on the way are passed over. */
static void for_each_object(lua_State *lua, ActorAction *action) {
    Stage *stage = stage_of(lua);
    size_t count = stage->world.entities.count;
    for (size_t index = 0; index < count; index++) {
        actors_prefetch(stage, index);
        Actor *actor = actor_at(stage, index);
        if (!actor->entity.removed) {
            sandbox_progress(stage->sandbox);
            action(lua, actor);
        }
    }
}

static void review_conditions(lua_State *lua, Actor *actor) {
    if (actor->conditional) {
        actor_test_conditions(lua, actor);
        actor_switch_scripts(lua, actor);
    }
}

static void update(void *context) {
    lua_State *lua = context;
    Stage *stage = stage_of(lua);
    tasks_begin_step(stage);
    review_conditions(lua, stage->self);
    if (stage->counts.conditional > 0) {
        for_each_object(lua, review_conditions);
    }
    actors_update(lua);
    phase_begin(stage->world.phases, "tasks");
    tasks_step(lua);
    sandbox_progress(stage->sandbox);
}

static void tell_of_contact(lua_State *lua, Actor *actor, Actor *other) {
    if (actor->follow_count > 0) {
        actor_push(lua, other);
        actor_call(lua, actor, HANDLER_COLLIDE, 1);
        lua_pop(lua, 1);
    }
}

/* Lua has no way to prefetch a reference, but the processor overlaps look-ups that come in a row. */
static void foresee(void *context, const Contact *contacts, size_t count) {
    for (size_t index = 0; index < count; index++) {
        actor_prefetch(actor_of(contacts[index].first));
        actor_prefetch(actor_of(contacts[index].second));
    }
    for (size_t index = 0; index < count; index++) {
        actor_peek(context, actor_of(contacts[index].first));
        actor_peek(context, actor_of(contacts[index].second));
        lua_pop(context, 2);
    }
}

static void collide(void *context, Entity *first, Entity *second) {
    sandbox_progress(stage_of(context)->sandbox);
    tell_of_contact(context, actor_of(first), actor_of(second));
    tell_of_contact(context, actor_of(second), actor_of(first));
}

static void hit(void *context, const Hit *made) {
    sandbox_progress(stage_of(context)->sandbox);
    api_push_contact(context, made);
    actor_call(context, actor_of(made->entity), HANDLER_HIT, 1);
    lua_pop(context, 1);
}

/* `stop` handlers that remove ever more objects share one time limit, since they need never run out. */
static void stop(void *context, Entity *entity, bool chained) {
    if (!chained) {
        sandbox_progress(stage_of(context)->sandbox);
    }
    actor_stop(context, actor_of(entity));
}

static Motion *release(void *context, Entity *entity) {
    stage_of(context)->current = NULL;
    return actor_release(context, actor_of(entity));
}

static WorldHandlers handlers_of(lua_State *lua) {
    return (WorldHandlers){update, collide, hit, stop, release, foresee, lua};
}

void stage_sweep(lua_State *lua) {
    WorldHandlers handlers = handlers_of(lua);
    world_sweep(world_of(lua), &handlers);
}

void stage_init_objects(lua_State *lua) {
    Stage *stage = stage_of(lua);
    stage->baseline.first_free_id = stage->world.next_id;
    actor_init(lua, stage->self);
    for_each_object(lua, actor_init);
    stage->catalogue.init_modules_hash = stage->catalogue.modules_hash;
    baseline_take_scene(lua);
}

static int run_init(lua_State *lua) {
    baseline_begin_scene(lua);
    actors_create_placed(lua);
    stage_init_objects(lua);
    sandbox_rest_collector(lua);
    return 0;
}

bool stage_init(Stage *stage) {
    return stage_run(stage, run_init, NULL);
}

static int run_start(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const bool *shown = lua_touserdata(lua, 1);
    stage->phase = STAGE_PLAY;
    if (stage->session->viewing) {
        return 0;
    }
    actor_test_conditions(lua, stage->self);
    if (stage->counts.conditional > 0) {
        for_each_object(lua, actor_test_conditions);
    }
    actor_start(lua, stage->self);
    for_each_object(lua, actor_start);
    WorldHandlers handlers = handlers_of(lua);
    stage_require(lua, world_settle(&stage->world, &handlers));
    if (*shown) {
        overlay_record(lua);
    }
    return 0;
}

bool stage_start(Stage *stage, bool shown) {
    return stage_run(stage, run_start, &shown);
}

static int run_step(lua_State *lua) {
    WorldHandlers handlers = handlers_of(lua);
    stage_require(lua, world_step(world_of(lua), &handlers));
    phase_begin(world_of(lua)->phases, "draw");
    overlay_record(lua);
    phase_begin(world_of(lua)->phases, "saves and scenes");
    return 0;
}

bool stage_step(Stage *stage) {
    return stage_run(stage, run_step, NULL);
}

static int run_paused_step(lua_State *lua) {
    tasks_step_paused(lua);
    stage_sweep(lua);
    return 0;
}

bool stage_step_paused(Stage *stage) {
    return !stage->tasks.pausing || stage_run(stage, run_paused_step, NULL);
}

static int run_scene_stop(lua_State *lua) {
    Stage *stage = stage_of(lua);
    stage->phase = STAGE_STOP;
    actor_stop(lua, stage->self);
    return 0;
}

bool stage_stop_scene(Stage *stage) {
    return stage_run(stage, run_scene_stop, NULL);
}

static int run_objects_stop(lua_State *lua) {
    for_each_object(lua, actor_stop);
    stage_sweep(lua);
    return 0;
}

bool stage_stop_objects(Stage *stage) {
    return stage_run(stage, run_objects_stop, NULL);
}
