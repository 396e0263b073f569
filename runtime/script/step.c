/* The phases of a scene's life, each as one run of its sandbox. */
#include "runtime/draw/draw_world.h"
#include "runtime/script/api.h"
#include "runtime/script/saved.h"

typedef void ActorAction(lua_State *lua, Actor *actor);

/* In Scene_ID order. Objects that are spawned on the way are passed over. */
static void for_each_object(lua_State *lua, ActorAction *action) {
    Stage *stage = stage_of(lua);
    size_t count = stage->world.entity_count;
    for (size_t index = 0; index < count; index++) {
        actors_prefetch(stage, index);
        Actor *actor = actor_at(stage, index);
        if (!actor->entity.removed) {
            sandbox_progress(stage->sandbox);
            action(lua, actor);
        }
    }
}

static void place_camera(World *world) {
    const Scene *scene = world->scene;
    if (scene->orientation == ORIENTATION_ISOMETRIC) {
        world->camera.x = (double)scene->size.width * scene->block.height / 2;
        world->camera.y = (double)scene->size.height * scene->block.height / 2;
    }
    camera_settle(world);
}

static int run_init(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const Bytes *saved = lua_touserdata(lua, 1);
    place_camera(&stage->world);
    actors_create_placed(lua);
    if (saved->size > 0) {
        saved_withhold_removed(lua, *saved);
    }
    actor_init(lua, stage->self);
    for_each_object(lua, actor_init);
    stage->init_modules_hash = stage->modules_hash;
    hiding_end(lua);
    if (saved->size > 0) {
        saved_restore(lua, *saved);
    }
    return 0;
}

bool stage_init(Stage *stage, Bytes saved) {
    /* What `init` draws from the random stream was drawn before the game was saved. */
    RandomState random = stage->game->random;
    bool done = vars_take(stage) && stage_run(stage, run_init, &saved);
    if (saved.size > 0) {
        stage->game->random = random;
    }
    return done;
}

static int run_start(lua_State *lua) {
    Stage *stage = stage_of(lua);
    stage->phase = PHASE_PLAY;
    if (stage->game->viewing) {
        return 0;
    }
    actor_test_conditions(lua, stage->self);
    for_each_object(lua, actor_test_conditions);
    actor_start(lua, stage->self);
    for_each_object(lua, actor_start);
    actors_sweep(lua);
    camera_update(lua);
    sounds_listen(lua);
    /* A scene that is swapped in is shown before its first step; the first scene of all need not be. */
    if (stage->game->stepped) {
        overlay_record(lua);
    }
    return 0;
}

bool stage_start(Stage *stage) {
    return stage_run(stage, run_start, NULL);
}

static void review_conditions(lua_State *lua, Actor *actor) {
    if (actor->conditional) {
        actor_test_conditions(lua, actor);
        actor_switch_scripts(lua, actor);
    }
}

static void collide(lua_State *lua, Actor *actor, Actor *other) {
    if (actor_handles(actor, HANDLER_COLLIDE)) {
        actor_hand_over(lua, other);
        actor_call(lua, actor, HANDLER_COLLIDE, 1);
        lua_pop(lua, 1);
    }
}

static void collide_all(lua_State *lua, const ContactList *contacts) {
    Stage *stage = stage_of(lua);
    for (size_t index = 0; index < contacts->count; index++) {
        if (index + ACTORS_AHEAD < contacts->count) {
            actor_prefetch_scripts((const Actor *)contacts->items[index + ACTORS_AHEAD].first);
            actor_prefetch_scripts((const Actor *)contacts->items[index + ACTORS_AHEAD].second);
        }
        Actor *first = (Actor *)contacts->items[index].first;
        Actor *second = (Actor *)contacts->items[index].second;
        /* Tested once for the pair, so that it does not matter which of the two has the lower id. */
        if (!first->entity.removed && !second->entity.removed) {
            sandbox_progress(stage->sandbox);
            collide(lua, first, second);
            collide(lua, second, first);
        }
    }
}

static int run_step(lua_State *lua) {
    Stage *stage = stage_of(lua);
    stage->task_clock++;
    stage->pausing_task = NULL;
    review_conditions(lua, stage->self);
    if (stage->conditional_count > 0) {
        for_each_object(lua, review_conditions);
    }
    actors_update(lua);
    tasks_step(lua);
    ContactList contacts = {0};
    motion_step(lua, &contacts);
    collide_all(lua, &contacts);
    actors_sweep(lua);
    stage->world.steps++;
    camera_update(lua);
    sounds_listen(lua);
    overlay_record(lua);
    return 0;
}

bool stage_step(Stage *stage) {
    return stage_run(stage, run_step, NULL);
}

static int run_paused_step(lua_State *lua) {
    tasks_step_paused(lua);
    actors_sweep(lua);
    return 0;
}

bool stage_step_paused(Stage *stage) {
    return !stage->pausing_task || stage_run(stage, run_paused_step, NULL);
}

static int run_scene_stop(lua_State *lua) {
    Stage *stage = stage_of(lua);
    stage->phase = PHASE_STOP;
    motion_check_all(lua);
    actor_stop(lua, stage->self);
    return 0;
}

static int run_objects_stop(lua_State *lua) {
    for_each_object(lua, actor_stop);
    actors_sweep(lua);
    return 0;
}

bool stage_stop(Stage *stage) {
    Game *game = stage->game;
    if (!vars_take(stage) || !stage_run(stage, run_scene_stop, NULL) || !game_serve_requests(game) ||
        !stage_run(stage, run_objects_stop, NULL) || !game_serve_requests(game)) {
        return false;
    }
    bool vars_are_needed = !game->loading && (!game->finishing || stage->beneath);
    return !vars_are_needed || vars_release(game);
}

static int settle_world(lua_State *lua) {
    Stage *stage = stage_of(lua);
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        actors_prefetch(stage, index);
        Actor *actor = actor_at(stage, index);
        Vector position = motion_position(lua, actor);
        actor->entity.x = position.x;
        actor->entity.y = position.y;
        animation_settle(actor, stage->world.steps);
    }
    return 0;
}

bool stage_settle_world(Stage *stage) {
    return stage_run(stage, settle_world, NULL);
}

bool stage_draw_overview(Stage *stage, DrawList *list, bool with_objects) {
    return stage_settle_world(stage) && draw_overview(list, &stage->world, with_objects, &stage->diagnostics);
}
