/* Following scripts: their conditions, and calling their handlers. */
#include <string.h>

#include "base/strings.h"
#include "runtime/components/components.h"
#include "runtime/draw/sprites.h"
#include "runtime/script/api.h"

/* Keeps a time such as 0.1, which no double holds exactly, on the step that was meant. */
#define TIME_TOLERANCE 1e-6

static void follow_set(Stage *stage, Follow *follow, bool following) {
    stage->counts.following += following;
    stage->counts.following -= follow->following;
    follow->following = following;
}

void follow_begin(Stage *stage, Follow *follow, const Script *script, Behaviour *behaviour) {
    bool conditional = script->state || script->flag || script->after || script->before || script->on_screen;
    *follow = (Follow){.behaviour = behaviour, .script = script, .conditional = conditional};
    follow_set(stage, follow, !conditional);
}

static void review_scripts(Stage *stage, Actor *actor) {
    bool conditional = false;
    bool updates = false;
    bool draws = false;
    bool hears_contacts = false;
    bool hears_hits = false;
    for (uint32_t index = 0; index < actor->follow_count && !actor->entity.removed; index++) {
        const Follow *follow = &actor->follows[index];
        conditional |= follow->script && follow->conditional;
        updates |= follow->script && follow->behaviour->handlers[HANDLER_UPDATE];
        draws |= follow->script && follow->behaviour->handlers[HANDLER_DRAW];
        hears_contacts |= follow->script && follow->behaviour->handlers[HANDLER_COLLIDE];
        hears_hits |= follow->script && follow->behaviour->handlers[HANDLER_HIT];
    }
    if (!actor_is_scene(actor)) {
        stage->counts.conditional = stage->counts.conditional - actor->conditional + conditional;
        stage->counts.updating = stage->counts.updating - actor->updates + updates;
        stage->counts.drawing = stage->counts.drawing - actor->draws + draws;
    }
    actor->conditional = conditional;
    actor->updates = updates;
    actor->draws = draws;
    actor->entity.hears_contacts = hears_contacts;
    actor->entity.hears_hits = hears_hits;
}

void actor_recount(Stage *stage, Actor *actor) {
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        size_t following = actor->follows[index].following;
        stage->counts.following += actor->entity.removed ? -following : following;
    }
    review_scripts(stage, actor);
}

static void follow_call(lua_State *lua, Actor *actor, const Behaviour *behaviour, Handler handler,
                        int argument_count) {
    if (!behaviour->handlers[handler]) {
        return;
    }
    Stage *stage = stage_of(lua);
    Actor *caller = stage->current;
    stage->current = actor;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, behaviour->handlers[handler]);
    actor_push(lua, actor);
    for (int index = 0; index < argument_count; index++) {
        lua_pushvalue(lua, -2 - argument_count);
    }
    lua_call(lua, 1 + argument_count, 0);
    stage_require(lua, !stage->aborted);
    stage->current = caller;
}

void actor_call(lua_State *lua, Actor *actor, Handler handler, int argument_count) {
    uint32_t count = actor->follow_count;
    for (uint32_t index = 0; index < count; index++) {
        if (actor->follows[index].following) {
            follow_call(lua, actor, actor->follows[index].behaviour, handler, argument_count);
        }
    }
}

/* The hottest loop of play, hence its own copy of the call. */
static inline void update(lua_State *lua, Stage *stage, Actor *actor) {
    uint32_t count = actor->follow_count;
    for (uint32_t index = 0; index < count && !actor->entity.removed; index++) {
        const Behaviour *behaviour = actor->follows[index].behaviour;
        if (actor->follows[index].following && behaviour->handlers[HANDLER_UPDATE]) {
            stage->current = actor;
            sandbox_progress(stage->sandbox);
            lua_rawgeti(lua, LUA_REGISTRYINDEX, behaviour->handlers[HANDLER_UPDATE]);
            actor_push(lua, actor);
            lua_pushnumber(lua, 1.0 / STEPS_PER_SECOND);
            lua_call(lua, 2, 0);
            stage_require(lua, !stage->aborted);
        }
    }
}

void actors_update(lua_State *lua) {
    Stage *stage = stage_of(lua);
    size_t count = stage->world.entities.count;
    update(lua, stage, stage->self);
    count = stage->counts.updating > 0 ? count : 0;
    for (size_t index = 0; index < count; index++) {
        actors_prefetch(stage, index);
        update(lua, stage, actor_at(stage, index));
    }
    stage->current = NULL;
}

bool actor_has_init(const Actor *actor) {
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        if (actor->follows[index].behaviour->handlers[HANDLER_INIT]) {
            return true;
        }
    }
    return false;
}

void actor_init(lua_State *lua, Actor *actor) {
    if (actor->initialised) {
        return;
    }
    actor->initialised = true;
    Stage *stage = stage_of(lua);
    Actor *caller = stage->current;
    stage->current = actor;
    uint32_t count = actor->follow_count;
    for (uint32_t index = 0; index < count; index++) {
        behaviour_load(lua, actor->follows[index].behaviour);
    }
    review_scripts(stage, actor);
    for (uint32_t index = 0; index < count; index++) {
        if (actor->follows[index].script && actor->saved_as != SAVED_AS_REMOVED) {
            follow_call(lua, actor, actor->follows[index].behaviour, HANDLER_INIT, 0);
        }
    }
    stage->current = caller;
}

static bool has_state(lua_State *lua, Actor *actor, const char *state) {
    if (!actor_is_scene(actor)) {
        return string_equal(actor->entity.state, state);
    }
    actor_push(lua, actor);
    lua_getfield(lua, -1, "state");
    bool has = string_equal(api_to_name(lua, -1), state);
    lua_pop(lua, 2);
    return has;
}

static bool has_flag(lua_State *lua, const Stage *stage, const char *flag) {
    stage_push(lua, stage, KEPT_VARS);
    lua_getfield(lua, -1, flag);
    bool has = lua_toboolean(lua, -1);
    lua_pop(lua, 2);
    return has;
}

static bool conditions_hold(lua_State *lua, const Stage *stage, Actor *actor, const Script *script) {
    double age = (double)(stage->world.steps - actor->entity.birth) / STEPS_PER_SECOND + TIME_TOLERANCE;
    return (!script->after || age >= *script->after) && (!script->before || age < *script->before) &&
           (!script->state || has_state(lua, actor, script->state)) &&
           (!script->flag || has_flag(lua, stage, script->flag)) &&
           (!script->on_screen || *script->on_screen == (actor_is_scene(actor) ||
                                                         sprite_is_on_screen(&stage->world, &actor->entity)));
}

void actor_test_conditions(lua_State *lua, Actor *actor) {
    Stage *stage = stage_of(lua);
    for (uint32_t index = 0; actor->conditional && index < actor->follow_count; index++) {
        Follow *follow = &actor->follows[index];
        if (follow->script && follow->conditional) {
            follow_set(stage, follow, conditions_hold(lua, stage, actor, follow->script));
        }
    }
}

void actor_switch_scripts(lua_State *lua, Actor *actor) {
    /* The old state's script ends before the new one's begins, whatever their order in the file. */
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        Follow *follow = &actor->follows[index];
        if (follow->started && !follow->following) {
            follow->started = false;
            follow_call(lua, actor, follow->behaviour, HANDLER_STOP, 0);
        }
    }
    for (uint32_t index = 0; index < actor->follow_count && !actor->entity.removed; index++) {
        Follow *follow = &actor->follows[index];
        if (follow->following && !follow->started) {
            follow->started = true;
            Stage *stage = stage_of(lua);
            bool was_starting = stage->starting;
            stage->starting = true;
            follow_call(lua, actor, follow->behaviour, HANDLER_START, 0);
            stage->starting = was_starting;
        }
    }
}

void actor_start(lua_State *lua, Actor *actor) {
    if (!actor->entity.started) {
        stage_require(lua, world_start_entity(world_of(lua), &actor->entity));
        actor_switch_scripts(lua, actor);
    }
}

void actor_stop(lua_State *lua, Actor *actor) {
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        Follow *follow = &actor->follows[index];
        if (follow->started) {
            follow->started = false;
            follow_call(lua, actor, follow->behaviour, HANDLER_STOP, 0);
        }
    }
}

static Follow *find_follow(const Actor *actor, const Behaviour *behaviour) {
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        if (actor->follows[index].behaviour == behaviour) {
            return &actor->follows[index];
        }
    }
    return NULL;
}

static Follow *append_follow(lua_State *lua, Actor *actor, Behaviour *behaviour) {
    Follow *follows = lua_newuserdatauv(lua, (actor->follow_count + 1) * sizeof *follows, 0);
    memcpy(follows, actor->follows, actor->follow_count * sizeof *follows);
    actor_keep(lua, actor, "follows");
    actor->follows = follows;
    follows[actor->follow_count] = (Follow){.behaviour = behaviour};
    return &follows[actor->follow_count++];
}

void actor_add_script(lua_State *lua, Actor *actor, const Script *script) {
    Stage *stage = stage_of(lua);
    Behaviour *behaviour = behaviour_of_file(lua, script->file.path);
    behaviour_load(lua, behaviour);
    if (actor->entity.removed) {
        return;
    }
    Follow *follow = find_follow(actor, behaviour);
    follow = follow ? follow : append_follow(lua, actor, behaviour);
    bool is_new = !follow->script;
    bool started = follow->started;
    follow_set(stage, follow, false);
    follow_begin(stage, follow, script, behaviour);
    follow->started = started;
    review_scripts(stage, actor);
    stage_require(lua, collider_review_contacts(&stage->world, &actor->entity));
    if (is_new && actor->initialised) {
        follow_call(lua, actor, behaviour, HANDLER_INIT, 0);
    }
    if (actor->entity.started && stage->phase == STAGE_PLAY && !actor->entity.removed) {
        actor_test_conditions(lua, actor);
        actor_switch_scripts(lua, actor);
    }
}

void actor_reserve_script(lua_State *lua, Actor *actor, const char *file) {
    Stage *stage = stage_of(lua);
    if (!scene_data_has_script(stage->world.data, file)) {
        return;
    }
    Behaviour *behaviour = string_map_get(&stage->catalogue.behaviours, file);
    if (!behaviour) {
        const char *lasting = arena_string(&stage->arena, file);
        stage_require(lua, lasting != NULL);
        behaviour = behaviour_of_file(lua, lasting);
    }
    behaviour_load(lua, behaviour);
    if (!find_follow(actor, behaviour)) {
        append_follow(lua, actor, behaviour);
    }
}

void actor_drop_script(lua_State *lua, Actor *actor, Follow *follow) {
    Stage *stage = stage_of(lua);
    bool started = follow->started;
    follow_set(stage, follow, false);
    *follow = (Follow){.behaviour = follow->behaviour};
    review_scripts(stage, actor);
    if (started) {
        follow_call(lua, actor, follow->behaviour, HANDLER_STOP, 0);
    }
}
