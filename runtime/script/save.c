/* Writing a scene's state. Only what play has changed is written, so the rest follows edits to the game. */
#include "runtime/script/saved.h"

#include "runtime/script/api.h"
#include "runtime/script/codec.h"

typedef struct {
    Buffer *bytes;
    bool lenient;
} SaveJob;

static uint64_t hash_var_names(const VarList *vars) {
    uint64_t hash = 0;
    for (size_t index = 0; index < vars->count; index++) {
        hash += hash_bytes(bytes_of_text(vars->items[index].name)).low;
    }
    return hash;
}

static uint64_t hash_design(const Actor *actor) {
    const Object *object = actor->kind->object;
    uint64_t hash = hash_var_names(&object->vars);
    size_t script_count = object->scripts.count;
    if (actor->placement) {
        hash += hash_var_names(&actor->placement->vars);
        script_count += actor->placement->scripts.count;
    }
    for (size_t index = 0; index < script_count && index < actor->follow_count; index++) {
        hash += actor->follows[index].behaviour->hash;
    }
    return hash;
}

uint64_t saved_fingerprint(const Stage *stage, const Actor *actor) {
    return hash_design(actor) + hash_design(stage->self) + stage->init_modules_hash;
}

static void write_removed(Buffer *bytes, const Stage *stage) {
    const Scene *scene = stage->world.scene;
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->objects.count; index++) {
            const Placement *placement = &layer->objects.items[index];
            const Use *use = string_map_get(&stage->uses, placement->type);
            bool skipped = !string_map_get(&stage->kinds, use->file.path);
            if (!skipped && !actor_with_id(stage, placement->id)) {
                buffer_write_varint(bytes, (uint64_t)placement->id);
            }
        }
    }
    buffer_write_varint(bytes, 0);
}

static void write_roster(Encoder *encoder, Stage *stage, bool spawned) {
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->entity.removed || spawned == (actor->placement != NULL)) {
            continue;
        }
        motion_read(encoder->lua, actor);
        buffer_write_varint(encoder->bytes, (uint64_t)actor->entity.id);
        encode_name(encoder, actor->kind->object->name);
        encode_name(encoder, actor->kind->file);
        if (spawned) {
            buffer_write_f64(encoder->bytes, actor->entity.x);
            buffer_write_f64(encoder->bytes, actor->entity.y);
            buffer_write_varint(encoder->bytes, actor->placed_layer);
        }
    }
    buffer_write_varint(encoder->bytes, 0);
}

static void write_tile(void *context, int32_t column, int32_t row, Cell cell) {
    buffer_write_varint(context, (uint64_t)column + 1);
    buffer_write_varint(context, (uint64_t)row);
    buffer_write_u32(context, cell);
}

static void write_tiles(void *context, const char *name, const TileMap *map) {
    Encoder *encoder = context;
    buffer_write_u8(encoder->bytes, 1);
    encode_name(encoder, name);
    tile_map_visit_changes(map, write_tile, encoder->bytes);
    buffer_write_varint(encoder->bytes, 0);
}

static void write_components(Encoder *encoder, const Actor *actor) {
    lua_State *lua = encoder->lua;
    component_push_changes(lua, actor);
    lua_Integer count = lua_istable(lua, -1) ? (lua_Integer)lua_rawlen(lua, -1) : 0;
    buffer_write_varint(encoder->bytes, (uint64_t)(count / CHANGE_LENGTH));
    for (lua_Integer place = 1; place <= count; place++) {
        lua_rawgeti(lua, -1, place);
        encode_name(encoder, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static void write_members(Encoder *encoder, const Stage *stage, Actor *actor) {
    lua_State *lua = encoder->lua;
    Buffer *bytes = encoder->bytes;
    Actor model = *actor;
    actor_reset(&model, stage->world.steps);
    for (Member member = FIRST_WRITABLE_MEMBER; member < MEMBER_FRAME; member++) {
        member_push(lua, &model, member);
        member_push(lua, actor, member);
        if (!lua_rawequal(lua, -1, -2)) {
            encode_name(encoder, member_names[member]);
            encode_plain(encoder, -1);
        }
        lua_pop(lua, 2);
    }
    encode_name(encoder, "");
    animation_settle(actor, stage->world.steps);
    const Animation *animation = actor->animation;
    bool own_frame = !animation && (model.animation || model.entity.frame != actor->entity.frame);
    encode_name(encoder, animation ? animation->name : "");
    buffer_write_varint(bytes, animation ? (uint64_t)(stage->world.steps - actor->animation_start) : 0);
    buffer_write_varint(bytes, own_frame ? (uint64_t)actor->entity.frame + 1 : 0);
    buffer_write_varint(bytes, (uint64_t)actor->birth);
    buffer_write_u8(bytes, actor->entity.on_ground);
}

static void write_actor(Encoder *encoder, Stage *stage, Actor *actor) {
    stage->current = actor;
    buffer_write_u64(encoder->bytes, saved_fingerprint(stage, actor));
    if (!actor_is_scene(actor)) {
        write_components(encoder, actor);
        write_members(encoder, stage, actor);
    }
    encode_fields(encoder, actor);
}

static int write_scene(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const World *world = &stage->world;
    const SaveJob *job = lua_touserdata(lua, 1);
    Buffer *bytes = job->bytes;
    Encoder encoder = encoder_begin(lua, bytes, job->lenient ? ENCODE_LENIENT : ENCODE_SAVE);
    write_removed(bytes, stage);
    buffer_write_varint(bytes, (uint64_t)world->steps);
    write_roster(&encoder, stage, false);
    write_roster(&encoder, stage, true);
    buffer_write_varint(bytes, (uint64_t)stage->next_id);
    stage_visit_tiles(lua, write_tiles, &encoder);
    buffer_write_u8(bytes, 0);
    encode_vars(&encoder);
    write_actor(&encoder, stage, stage->self);
    for (size_t index = 0; index < world->entity_count; index++) {
        Actor *actor = actor_at(stage, index);
        if (!actor->entity.removed) {
            buffer_write_varint(bytes, (uint64_t)actor->entity.id);
            write_actor(&encoder, stage, actor);
        }
    }
    buffer_write_varint(bytes, 0);
    buffer_write_f64(bytes, world->camera.x);
    buffer_write_f64(bytes, world->camera.y);
    buffer_write_f64(bytes, world->camera.zoom);
    buffer_write_varint(bytes, stage->followed ? (uint64_t)stage->followed->entity.id : 0);
    return 0;
}

bool saved_encode_scene(Stage *stage, bool lenient, Buffer *bytes) {
    return stage_run(stage, write_scene, &(SaveJob){bytes, lenient}) &&
           buffer_check(bytes, &stage->diagnostics);
}

static int write_vars(lua_State *lua) {
    Encoder encoder = encoder_begin(lua, lua_touserdata(lua, 1), ENCODE_LENIENT_PLAIN);
    encode_vars(&encoder);
    return 0;
}

bool saved_encode_vars(Stage *stage, Buffer *bytes) {
    return stage_run(stage, write_vars, bytes) && buffer_check(bytes, &stage->diagnostics);
}
