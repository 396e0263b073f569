#include "runtime/game/game_inspect.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/strings.h"
#include "runtime/draw/draw_world.h"
#include "runtime/script/api.h"
#include "runtime/script/dump.h"

/* The arguments and results of one request; each uses a few. */
typedef struct {
    Buffer *json;
    Buffer *problem;
    Actor *actor;
    const Kind *kind;
    const char *name;
    const char *text;
    const Value *value;
    Vector position;
    int layer;
    int64_t id;
    bool refused;
} Errand;

static Errand *errand_of(lua_State *lua) {
    return lua_touserdata(lua, 1);
}

static bool refuse(Buffer *problem, const char *why) {
    buffer_append_text(problem, why);
    return false;
}

static bool has_scene(const Game *game, Buffer *problem) {
    return game->top_stage || refuse(problem, "no scene is playing");
}

static bool may_change(const Game *game, Buffer *problem) {
    return has_scene(game, problem) && (!game_failed(game) || refuse(problem, "play has ended with a fault"));
}

static bool find_actor(const Game *game, int64_t id, bool scene_too, Errand *errand) {
    errand->actor = id == 0 && scene_too ? game->top_stage->self : actor_with_id(game->top_stage, id);
    if (!errand->actor) {
        buffer_format(errand->problem, "the scene has no object %" PRId64, id);
    }
    return errand->actor != NULL;
}

/* For work that runs no handler: an error goes to the caller, and play goes on. It also serves after a fault,
 * when a look at the state is most wanted. */
static bool run_gently(Stage *stage, lua_CFunction body, Errand *errand) {
    ScriptFault fault;
    stage->current = NULL;
    return sandbox_run(stage->sandbox, body, errand, &fault) || refuse(errand->problem, fault.message);
}

static bool run_with_handlers(Stage *stage, lua_CFunction body, Errand *errand) {
    return (stage_run(stage, body, errand) || refuse(errand->problem, "a script failed")) && !errand->refused;
}

static bool read_json(Stage *stage, lua_CFunction body, Errand *errand) {
    return run_gently(stage, body, errand) &&
           (!errand->json->failed || refuse(errand->problem, "out of memory"));
}

static int write_vars(lua_State *lua) {
    dump_vars(lua, errand_of(lua)->json);
    return 0;
}

static int write_scene(lua_State *lua) {
    dump_scene(lua, errand_of(lua)->json);
    return 0;
}

static int write_object_list(lua_State *lua) {
    dump_object_list(lua, errand_of(lua)->json);
    return 0;
}

static int write_object(lua_State *lua) {
    dump_actor(lua, errand_of(lua)->json, errand_of(lua)->actor);
    return 0;
}

bool game_list_states(Game *game, Buffer *json) {
    buffer_append_char(json, '[');
    for (size_t index = 0; index < hml_state_count(game->hml); index++) {
        const GameState *state = hml_state_at(game->hml, index);
        buffer_format(json,
                      "%s{\"state_id\": %" PRIu32 ", \"kind\": \"%s\", \"name\": ", index > 0 ? ", " : "",
                      state->id, state_kind_name(state->kind));
        escape_for_json(json, bytes_of_text(state->name));
        buffer_append_char(json, '}');
    }
    buffer_append_char(json, ']');
    return buffer_check(json, &game->options.diagnostics);
}

static bool dump_scenes(Stage *stage, Errand *errand) {
    if (stage->beneath && !dump_scenes(stage->beneath, errand)) {
        return false;
    }
    buffer_append_text(errand->json, stage->beneath ? ",\n  " : "\n  ");
    return run_gently(stage, write_scene, errand);
}

bool game_dump_state(Game *game, Buffer *json) {
    const Manifest *manifest = hml_manifest(game->hml);
    Buffer problem = {0};
    Errand errand = {.json = json, .problem = &problem};
    buffer_format(json, "{\"frame\": %" PRId64 ",\n \"level\": ", game->frame);
    escape_for_json(json, bytes_of_text(manifest->level_names.items[manifest->level_number - 1]));
    const uint64_t *words = game->random.words;
    buffer_format(
        json, ",\n \"random\": \"%016" PRIx64 "%016" PRIx64 "%016" PRIx64 "%016" PRIx64 "\",\n \"vars\": ",
        words[0], words[1], words[2], words[3]);
    bool done = true;
    if (game->top_stage) {
        done = run_gently(game->top_stage, write_vars, &errand);
    } else {
        buffer_append_text(json, "null");
    }
    buffer_append_text(json, ",\n \"scenes\": [");
    done = done && (!game->top_stage || dump_scenes(game->top_stage, &errand));
    buffer_append_text(json, "]}\n");
    buffer_free(&problem);
    return done ? buffer_check(json, &game->options.diagnostics)
                : diagnose_out_of_memory(&game->options.diagnostics);
}

bool game_list_objects(Game *game, Buffer *json, Buffer *problem) {
    Errand errand = {.json = json, .problem = problem};
    return has_scene(game, problem) && read_json(game->top_stage, write_object_list, &errand);
}

bool game_read_object(Game *game, int64_t id, Buffer *json, Buffer *problem) {
    Errand errand = {.json = json, .problem = problem};
    return has_scene(game, problem) && find_actor(game, id, true, &errand) &&
           read_json(game->top_stage, write_object, &errand);
}

bool game_read_vars(Game *game, Buffer *json, Buffer *problem) {
    Errand errand = {.json = json, .problem = problem};
    return has_scene(game, problem) && read_json(game->top_stage, write_vars, &errand);
}

static void push_errand_value(lua_State *lua, const Errand *errand) {
    if (errand->value) {
        api_push_value(lua, errand->value);
    } else {
        lua_pushnil(lua);
    }
}

static int set_field(lua_State *lua) {
    const Errand *errand = errand_of(lua);
    actor_hand_over(lua, errand->actor);
    push_errand_value(lua, errand);
    if (!actor_is_scene(errand->actor) && motion_is_member(errand->name) && !api_is_finite(lua, -1)) {
        return luaL_error(lua, "'%s' must be a finite number, not %s", errand->name, api_describe(lua, -1));
    }
    lua_setfield(lua, -2, errand->name);
    return 0;
}

bool game_set_field(Game *game, int64_t id, const char *name, const Value *value, Buffer *problem) {
    Errand errand = {.problem = problem, .name = name, .value = value};
    return may_change(game, problem) && find_actor(game, id, true, &errand) &&
           run_gently(game->top_stage, set_field, &errand);
}

static int set_var(lua_State *lua) {
    stage_push(lua, stage_of(lua), KEPT_VARS);
    lua_pushstring(lua, errand_of(lua)->name);
    push_errand_value(lua, errand_of(lua));
    lua_rawset(lua, -3);
    return 0;
}

bool game_set_var(Game *game, const char *name, const Value *value, Buffer *problem) {
    Errand errand = {.problem = problem, .name = name, .value = value};
    return may_change(game, problem) && run_gently(game->top_stage, set_var, &errand);
}

static int find_kind(lua_State *lua) {
    Errand *errand = errand_of(lua);
    errand->kind = kind_named(lua, errand->name);
    return errand->kind ? 0 : luaL_error(lua, "the type '%s' was skipped", errand->name);
}

static int spawn(lua_State *lua) {
    Errand *errand = errand_of(lua);
    errand->id = actor_spawn(lua, errand->kind, errand->position, errand->layer)->entity.id;
    actors_sweep(lua);
    return 0;
}

static bool is_place(Vector point) {
    return point.x == api_clamp(point.x) && point.y == api_clamp(point.y);
}

bool game_spawn(Game *game, const char *type, Vector position, int layer, int64_t *id, Buffer *problem) {
    if (layer < 0 || layer > TROG_MAX_LAYERS || !is_place(position)) {
        return refuse(problem, "the position or the layer is out of range");
    }
    Errand errand = {.problem = problem, .name = type, .position = position, .layer = layer > 0 ? layer : 1};
    bool done = may_change(game, problem) && run_gently(game->top_stage, find_kind, &errand) &&
                run_with_handlers(game->top_stage, spawn, &errand);
    *id = errand.id;
    return done;
}

static int remove_object(lua_State *lua) {
    actor_remove(lua, errand_of(lua)->actor);
    actors_sweep(lua);
    return 0;
}

bool game_remove(Game *game, int64_t id, Buffer *problem) {
    Errand errand = {.problem = problem};
    return may_change(game, problem) && find_actor(game, id, false, &errand) &&
           run_with_handlers(game->top_stage, remove_object, &errand);
}

static int finish_change(lua_State *lua, const char *problem) {
    if (problem) {
        errand_of(lua)->refused = true;
        refuse(errand_of(lua)->problem, problem);
    }
    actors_sweep(lua);
    return 0;
}

static int add_component(lua_State *lua) {
    const Errand *errand = errand_of(lua);
    actor_expose(lua, errand->actor);
    return finish_change(lua, component_add(lua, errand->actor, errand->text));
}

static int drop_component(lua_State *lua) {
    const Errand *errand = errand_of(lua);
    actor_expose(lua, errand->actor);
    return finish_change(lua, component_drop(lua, errand->actor, errand->text, errand->name));
}

bool game_add_component(Game *game, int64_t id, const char *text, Buffer *problem) {
    Errand errand = {.problem = problem, .text = text};
    return may_change(game, problem) && find_actor(game, id, false, &errand) &&
           run_with_handlers(game->top_stage, add_component, &errand);
}

bool game_drop_component(Game *game, int64_t id, const char *component, const char *name, Buffer *problem) {
    Errand errand = {.problem = problem, .text = component, .name = name};
    return may_change(game, problem) && find_actor(game, id, false, &errand) &&
           run_with_handlers(game->top_stage, drop_component, &errand);
}

bool game_move_camera(Game *game, Camera camera, Buffer *problem) {
    if (!is_place((Vector){camera.x, camera.y}) || !camera_zoom_is_valid(camera.zoom)) {
        return refuse(problem, "the position or the zoom is out of range");
    }
    if (!has_scene(game, problem)) {
        return false;
    }
    game->top_stage->followed = NULL;
    game->top_stage->world.camera = camera;
    if (!game->viewing) {
        camera_settle(&game->top_stage->world);
    }
    return true;
}

World *game_world(Game *game) {
    Stage *stage = game->top_stage;
    return stage && !game_failed(game) && stage_settle_world(stage) ? &stage->world : NULL;
}

void game_watch(Game *game, GameWatcher watcher) {
    game->watcher = watcher;
}

bool game_start_viewing(Game *game, const char *scene) {
    game->viewing = true;
    return game_start(game, scene);
}
