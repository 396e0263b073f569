/* Writing a scene's state. Only what play has changed is written, so the rest follows edits to the game. */
#include "runtime/save/saved.h"

#include "runtime/save/codec.h"
#include "runtime/script/api.h"
#include "runtime/script/members.h"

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
    if (actor->entity.placement) {
        hash += hash_var_names(&actor->entity.placement->vars);
        script_count += actor->entity.placement->scripts.count;
    }
    for (size_t index = 0; index < script_count && index < actor->follow_count; index++) {
        hash += actor->follows[index].behaviour->hash;
    }
    return hash;
}

uint64_t saved_fingerprint(const Stage *stage, const Actor *actor) {
    return hash_design(actor) + hash_design(stage->self) + stage->catalogue.init_modules_hash;
}

static void write_removed(Buffer *bytes, const Stage *stage) {
    const Scene *scene = stage->world.scene;
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->objects.count; index++) {
            const Placement *placement = &layer->objects.items[index];
            const Use *use = string_map_get(&stage->catalogue.uses, placement->type);
            bool skipped = !string_map_get(&stage->catalogue.kinds, use->file.path);
            if (!skipped && !world_find(&stage->world, placement->id)) {
                buffer_write_varint(bytes, (uint64_t)placement->id);
            }
        }
    }
    buffer_write_varint(bytes, 0);
}

static void write_roster(Encoder *encoder, Stage *stage, bool spawned) {
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->entity.removed || spawned == (actor->entity.placement != NULL)) {
            continue;
        }
        buffer_write_varint(encoder->bytes, (uint64_t)actor->entity.id);
        encode_name(encoder, actor->kind->object->name);
        encode_name(encoder, actor->kind->file);
        if (spawned) {
            buffer_write_f64(encoder->bytes, entity_position(&actor->entity).x);
            buffer_write_f64(encoder->bytes, entity_position(&actor->entity).y);
            buffer_write_varint(encoder->bytes, actor->entity.placed_layer);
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

static void write_members(Encoder *encoder, const Stage *stage, const Entity *entity) {
    lua_State *lua = encoder->lua;
    Entity designed = entity_as_designed(entity, stage->world.steps);
    for (size_t index = 0; index < stage->members.list.count; index++) {
        const Member *member = stage->members.list.items[index].member;
        if (!member->saved) {
            continue;
        }
        member->push(lua, &designed, member);
        member->push(lua, entity, member);
        if (!lua_rawequal(lua, -1, -2)) {
            encode_name(encoder, member->name);
            encode_plain(encoder, -1);
        }
        lua_pop(lua, 2);
    }
    encode_name(encoder, "");
}

static void write_component_states(Buffer *bytes, const World *world, const Entity *entity) {
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        if (saved_birth_precedes(kind)) {
            buffer_write_varint(bytes, (uint64_t)entity->birth);
        }
        if (component_hooks[kind]->save) {
            component_hooks[kind]->save(world, entity, bytes);
        }
    }
}

static void write_actor(Encoder *encoder, Stage *stage, Actor *actor) {
    stage->current = actor;
    buffer_write_u64(encoder->bytes, saved_fingerprint(stage, actor));
    if (!actor_is_scene(actor)) {
        write_components(encoder, actor);
        write_members(encoder, stage, &actor->entity);
        write_component_states(encoder->bytes, &stage->world, &actor->entity);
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
    buffer_write_varint(bytes, (uint64_t)world->next_id);
    stage_require(lua, world_visit_tiles(&stage->world, write_tiles, &encoder));
    buffer_write_u8(bytes, 0);
    encode_vars(&encoder);
    write_actor(&encoder, stage, stage->self);
    for (size_t index = 0; index < world->entities.count; index++) {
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
    buffer_write_varint(bytes, stage->world.followed ? (uint64_t)stage->world.followed->id : 0);
    return 0;
}

bool saved_encode_scene(Stage *stage, bool lenient, Buffer *bytes) {
    return stage_run(stage, write_scene, &(SaveJob){bytes, lenient}) &&
           buffer_check(bytes, &stage->world.diagnostics);
}
