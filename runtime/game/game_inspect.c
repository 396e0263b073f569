#include "runtime/game/game_inspect.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/strings.h"
#include "runtime/game/game_private.h"
#include "runtime/script/api.h"
#include "runtime/script/dump.h"
#include "runtime/world/camera.h"

/* The arguments and results of one request; each uses a few. */
typedef struct {
    JsonWriter *json;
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
} Inquiry;

static Inquiry *inquiry_of(lua_State *lua) {
    return lua_touserdata(lua, 1);
}

static bool refuse(Buffer *problem, const char *why) {
    buffer_append_text(problem, why);
    return false;
}

static bool has_scene(const Game *game, Buffer *problem) {
    return game->session.top_stage || refuse(problem, "no scene is playing");
}

static bool may_change(const Game *game, Buffer *problem) {
    return has_scene(game, problem) && (!game_failed(game) || refuse(problem, "play has ended with a fault"));
}

static bool find_actor(const Game *game, int64_t id, bool scene_too, Inquiry *inquiry) {
    inquiry->actor = id == 0 && scene_too ? game->session.top_stage->self
                                          : actor_of(world_find(&game->session.top_stage->world, id));
    if (!inquiry->actor) {
        buffer_format(inquiry->problem, "the scene has no object %" PRId64, id);
    }
    return inquiry->actor != NULL;
}

/* For work that runs no handler: an error goes to the caller, and play goes on. It also serves after a fault,
 * when a look at the state is most wanted. */
static bool run_gently(Stage *stage, lua_CFunction body, Inquiry *inquiry) {
    ScriptFault fault;
    stage->current = NULL;
    return sandbox_run(stage->sandbox, body, inquiry, &fault) || refuse(inquiry->problem, fault.message);
}

static bool run_with_handlers(Stage *stage, lua_CFunction body, Inquiry *inquiry) {
    return (stage_run(stage, body, inquiry) || refuse(inquiry->problem, "a script failed")) &&
           !inquiry->refused;
}

static bool read_json(Stage *stage, lua_CFunction body, Inquiry *inquiry) {
    return run_gently(stage, body, inquiry) &&
           (!inquiry->json->out->failed || refuse(inquiry->problem, "out of memory"));
}

static int write_vars(lua_State *lua) {
    dump_vars(lua, inquiry_of(lua)->json);
    return 0;
}

static int write_scene(lua_State *lua) {
    dump_scene(lua, inquiry_of(lua)->json);
    return 0;
}

static int write_object_list(lua_State *lua) {
    dump_object_list(lua, inquiry_of(lua)->json);
    return 0;
}

static int write_object(lua_State *lua) {
    dump_actor(lua, inquiry_of(lua)->json, inquiry_of(lua)->actor);
    return 0;
}

bool game_list_states(Game *game, Buffer *json) {
    JsonWriter *writer = &(JsonWriter){.out = json};
    json_begin_array(writer);
    for (size_t index = 0; index < hml_state_count(game->session.hml); index++) {
        const GameState *state = hml_state_at(game->session.hml, index);
        json_begin_object(writer);
        json_put_integer(json_key(writer, "state_id"), state->id);
        json_put_string(json_key(writer, "kind"), state_kind_name(state->kind));
        json_put_string(json_key(writer, "name"), state->name);
        json_end_object(writer);
    }
    json_end_array(writer);
    return buffer_check(json, &game->session.diagnostics);
}

static bool dump_scenes(Stage *stage, Inquiry *inquiry) {
    if (!stage || !dump_scenes(stage->beneath, inquiry)) {
        return !stage;
    }
    json_break(inquiry->json, 2);
    return run_gently(stage, write_scene, inquiry);
}

static JsonWriter *begin_line(JsonWriter *json, const char *key) {
    json_break(json, 1);
    return json_key(json, key);
}

bool game_dump_state(Game *game, Buffer *json) {
    const Session *session = &game->session;
    const Manifest *manifest = hml_manifest(session->hml);
    const uint64_t *words = session->random.words;
    Buffer problem = {0};
    JsonWriter *writer = &(JsonWriter){.out = json};
    Inquiry inquiry = {.json = writer, .problem = &problem};
    json_begin_object(writer);
    json_put_integer(json_key(writer, "frame"), session->frame);
    json_put_string(begin_line(writer, "level"), manifest->level_names.items[manifest->level_number - 1]);
    json_put_format(begin_line(writer, "random"), "%016" PRIx64 "%016" PRIx64 "%016" PRIx64 "%016" PRIx64,
                    words[0], words[1], words[2], words[3]);
    begin_line(writer, "vars");
    if (!session->top_stage) {
        json_put_null(writer);
    }
    bool done = !session->top_stage || run_gently(session->top_stage, write_vars, &inquiry);
    json_begin_array(begin_line(writer, "scenes"));
    done = done && dump_scenes(session->top_stage, &inquiry);
    json_end_array(writer);
    json_end_object(writer);
    buffer_append_char(json, '\n');
    buffer_free(&problem);
    return done ? buffer_check(json, &session->diagnostics) : diagnose_out_of_memory(&session->diagnostics);
}

bool game_list_objects(Game *game, Buffer *json, Buffer *problem) {
    Inquiry inquiry = {.json = &(JsonWriter){.out = json}, .problem = problem};
    return has_scene(game, problem) && read_json(game->session.top_stage, write_object_list, &inquiry);
}

bool game_read_object(Game *game, int64_t id, Buffer *json, Buffer *problem) {
    Inquiry inquiry = {.json = &(JsonWriter){.out = json}, .problem = problem};
    return has_scene(game, problem) && find_actor(game, id, true, &inquiry) &&
           read_json(game->session.top_stage, write_object, &inquiry);
}

bool game_read_vars(Game *game, Buffer *json, Buffer *problem) {
    Inquiry inquiry = {.json = &(JsonWriter){.out = json}, .problem = problem};
    return has_scene(game, problem) && read_json(game->session.top_stage, write_vars, &inquiry);
}

static void push_inquiry_value(lua_State *lua, const Inquiry *inquiry) {
    if (inquiry->value) {
        api_push_value(lua, inquiry->value);
    } else {
        lua_pushnil(lua);
    }
}

static int set_field(lua_State *lua) {
    const Inquiry *inquiry = inquiry_of(lua);
    actor_push(lua, inquiry->actor);
    push_inquiry_value(lua, inquiry);
    lua_setfield(lua, -2, inquiry->name);
    return 0;
}

bool game_set_field(Game *game, int64_t id, const char *name, const Value *value, Buffer *problem) {
    Inquiry inquiry = {.problem = problem, .name = name, .value = value};
    return may_change(game, problem) && find_actor(game, id, true, &inquiry) &&
           run_gently(game->session.top_stage, set_field, &inquiry);
}

static int set_var(lua_State *lua) {
    stage_push(lua, stage_of(lua), KEPT_VARS);
    lua_pushstring(lua, inquiry_of(lua)->name);
    push_inquiry_value(lua, inquiry_of(lua));
    lua_rawset(lua, -3);
    return 0;
}

bool game_set_var(Game *game, const char *name, const Value *value, Buffer *problem) {
    Inquiry inquiry = {.problem = problem, .name = name, .value = value};
    return may_change(game, problem) && run_gently(game->session.top_stage, set_var, &inquiry);
}

static int find_kind(lua_State *lua) {
    Inquiry *inquiry = inquiry_of(lua);
    inquiry->kind = kind_named(lua, inquiry->name);
    return inquiry->kind ? 0 : luaL_error(lua, "the type '%s' was skipped", inquiry->name);
}

static int spawn(lua_State *lua) {
    Inquiry *inquiry = inquiry_of(lua);
    inquiry->id = actor_spawn(lua, inquiry->kind, inquiry->position, inquiry->layer)->entity.id;
    stage_sweep(lua);
    return 0;
}

static bool is_place(Vector point) {
    return point.x == api_clamp(point.x) && point.y == api_clamp(point.y);
}

bool game_spawn(Game *game, const char *type, Vector position, int layer, int64_t *id, Buffer *problem) {
    if (layer < 0 || layer > TROG_MAX_LAYERS || !is_place(position)) {
        return refuse(problem, "the position or the layer is out of range");
    }
    Inquiry inquiry = {
        .problem = problem, .name = type, .position = position, .layer = layer > 0 ? layer : 1};
    bool done = may_change(game, problem) && run_gently(game->session.top_stage, find_kind, &inquiry) &&
                run_with_handlers(game->session.top_stage, spawn, &inquiry);
    *id = inquiry.id;
    return done;
}

static int remove_object(lua_State *lua) {
    actor_remove(lua, inquiry_of(lua)->actor);
    stage_sweep(lua);
    return 0;
}

bool game_remove(Game *game, int64_t id, Buffer *problem) {
    Inquiry inquiry = {.problem = problem};
    return may_change(game, problem) && find_actor(game, id, false, &inquiry) &&
           run_with_handlers(game->session.top_stage, remove_object, &inquiry);
}

static int finish_change(lua_State *lua, const char *problem) {
    if (problem) {
        inquiry_of(lua)->refused = true;
        refuse(inquiry_of(lua)->problem, problem);
    }
    stage_sweep(lua);
    return 0;
}

static int add_component(lua_State *lua) {
    const Inquiry *inquiry = inquiry_of(lua);
    return finish_change(lua, component_add(lua, inquiry->actor, inquiry->text));
}

static int drop_component(lua_State *lua) {
    const Inquiry *inquiry = inquiry_of(lua);
    return finish_change(lua, component_drop(lua, inquiry->actor, inquiry->text, inquiry->name));
}

bool game_add_component(Game *game, int64_t id, const char *text, Buffer *problem) {
    Inquiry inquiry = {.problem = problem, .text = text};
    return may_change(game, problem) && find_actor(game, id, false, &inquiry) &&
           run_with_handlers(game->session.top_stage, add_component, &inquiry);
}

bool game_drop_component(Game *game, int64_t id, const char *component, const char *name, Buffer *problem) {
    Inquiry inquiry = {.problem = problem, .text = component, .name = name};
    return may_change(game, problem) && find_actor(game, id, false, &inquiry) &&
           run_with_handlers(game->session.top_stage, drop_component, &inquiry);
}

bool game_move_camera(Game *game, Camera camera, Buffer *problem) {
    if (!is_place((Vector){camera.x, camera.y}) || !camera_zoom_is_valid(camera.zoom)) {
        return refuse(problem, "the position or the zoom is out of range");
    }
    if (!has_scene(game, problem)) {
        return false;
    }
    game->session.top_stage->world.followed = NULL;
    game->session.top_stage->world.camera = camera;
    if (!game->session.viewing) {
        camera_settle(&game->session.top_stage->world);
    }
    return true;
}

World *game_world(Game *game) {
    Stage *stage = game->session.top_stage;
    return stage && !game_failed(game) ? &stage->world : NULL;
}

Stage *game_stage(Game *game) {
    return game->session.top_stage;
}

void game_watch(Game *game, GameWatcher watcher) {
    game->session.watcher = watcher;
}

bool game_start_viewing(Game *game, const char *scene) {
    game->session.viewing = true;
    return game_start(game, scene);
}
