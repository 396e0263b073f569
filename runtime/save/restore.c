/* Reading a scene's state back, into a game that may have been edited since. Whatever no longer fits the game
 * is passed over; bytes that no game could have written are D4. */
#include "runtime/save/saved.h"

#include "base/limits.h"
#include "base/strings.h"
#include "runtime/components/components.h"
#include "runtime/save/codec.h"
#include "runtime/script/api.h"
#include "runtime/script/members.h"
#include "runtime/world/camera.h"

/* The placed objects that had been removed can be found during `init`, as they could at first, but run no
 * handler. */
static void mark_removed(Decoder *decoder, const Stage *stage) {
    for (int64_t id; (id = decode_id(decoder)) != 0;) {
        Actor *actor = actor_of(world_find(&stage->world, id));
        if (actor) {
            actor->saved_as = SAVED_AS_REMOVED;
        }
    }
}

static void remove_marked(lua_State *lua, Stage *stage) {
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->saved_as == SAVED_AS_REMOVED) {
            actor_remove(lua, actor);
        }
    }
}

/* A type is the same while it keeps either its name or its file. */
static bool is_kind(const Kind *kind, const char *name, const char *file) {
    return string_equal(kind->object->name, name) || string_equal(kind->file, file);
}

static void read_placed(Decoder *decoder, Stage *stage) {
    lua_State *lua = decoder->lua;
    int64_t last = 0;
    for (int64_t id; (id = decode_id(decoder)) != 0; last = id) {
        decode_check(decoder, id > last);
        sandbox_progress(stage->sandbox);
        const char *name = decode_name(decoder);
        const char *file = decode_name(decoder);
        Actor *actor = actor_of(world_find_even_removed(&stage->world, id));
        if (actor && actor->entity.placement && actor->saved_as != SAVED_AS_REMOVED &&
            is_kind(actor->kind, name, file)) {
            actor->saved_as = SAVED_AS_PRESENT;
            actor_revive(lua, actor);
        }
        lua_pop(lua, 2);
    }
    world_forget_revived(&stage->world);
    decoder->first_spawned_id = last + 1;
}

static void load_uses(lua_State *lua, const UseList *uses) {
    for (size_t index = 0; index < uses->count; index++) {
        kind_of_file(lua, uses->items[index].file.path);
    }
}

const Kind *saved_find_kind(lua_State *lua, const char *name, const char *file) {
    Stage *stage = stage_of(lua);
    const Kind *kind = string_map_get(&stage->catalogue.kinds, file);
    if (kind) {
        return kind;
    }
    load_uses(lua, &stage->world.scene->uses);
    for (size_t index = 0; index < stage->catalogue.kind_list.count; index++) {
        load_uses(lua, &stage->catalogue.kind_list.items[index]->object->uses);
    }
    kind = string_map_get(&stage->catalogue.kinds, file);
    for (size_t index = 0; !kind && index < stage->catalogue.kind_list.count; index++) {
        if (is_kind(stage->catalogue.kind_list.items[index], name, file)) {
            kind = stage->catalogue.kind_list.items[index];
        }
    }
    return kind;
}

/* What `init` has spawned again is kept if it matches, so that locals which hold it stay right. */
static void respawn(lua_State *lua, const Kind *kind, int64_t id, Vector position, int layer) {
    Stage *stage = stage_of(lua);
    Actor *actor = actor_of(world_find_even_removed(&stage->world, id));
    if (actor && (actor->kind != kind || actor->entity.removed)) {
        actor_remove(lua, actor);
        stage_sweep(lua);
        actor = NULL;
    }
    if (!actor) {
        actor = actor_create(lua, kind, id, position, layer);
        actor_init(lua, actor);
    }
    if (actor->entity.removed) {
        actor_revive(lua, actor);
        world_forget_revived(&stage->world);
    }
    actor->entity.placed_layer = (uint8_t)layer;
    actor->saved_as = SAVED_AS_PRESENT;
}

/* Removes what `init` has spawned and the save does not hold. */
static void remove_strays(lua_State *lua, Stage *stage) {
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (!actor->entity.placement && actor->saved_as != SAVED_AS_PRESENT) {
            actor_remove(lua, actor);
        }
    }
    stage_sweep(lua);
}

static void read_spawned(Decoder *decoder, Stage *stage, int64_t first_free_id) {
    lua_State *lua = decoder->lua;
    /* Objects that were placed since may have taken the ids that these had. */
    Decoder ahead = *decoder;
    int64_t first = decode_id(&ahead);
    decode_check(decoder, first == 0 || first >= decoder->first_spawned_id);
    if (first != 0 && first < first_free_id) {
        decoder->id_shift = first_free_id - first;
    }
    int64_t last = 0;
    for (int64_t id; (id = decode_id(decoder)) != 0; last = id) {
        decode_check(decoder, id > last && id >= first_free_id);
        sandbox_progress(stage->sandbox);
        const char *name = decode_name(decoder);
        const Kind *kind = saved_find_kind(lua, name, decode_name(decoder));
        double x = decode_number(decoder);
        Vector position = {x, decode_number(decoder)};
        int layer = (int)decode_count(decoder, TROG_MAX_LAYERS);
        decode_check(decoder, layer > 0);
        if (kind) {
            respawn(lua, kind, id, position, layer);
        }
        lua_pop(lua, 2);
    }
    remove_strays(lua, stage);
    int64_t next_id = decode_id(decoder);
    decode_check(decoder, next_id > last);
    stage->world.next_id = next_id > first_free_id ? next_id : first_free_id;
}

static void read_tiles(Decoder *decoder, Stage *stage) {
    const World *world = &stage->world;
    while (decode_count(decoder, 1)) {
        const Tiles *tiles = string_map_get(&world->named_tiles, decode_name(decoder));
        TileMap *map = tiles ? scene_data_tiles(world->data, tiles) : NULL;
        for (int32_t column; (column = (int32_t)decode_count(decoder, INT32_MAX) - 1) >= 0;) {
            int32_t row = (int32_t)decode_count(decoder, INT32_MAX);
            Cell cell = cursor_read_u32(&decoder->cursor);
            int32_t tile;
            bool fits = map && column < tile_map_size(map).width && row < tile_map_size(map).height &&
                        (cell == 0 || world_find_tileset(world, cell, &tile));
            if (fits && !tile_map_set(map, column, row, cell)) {
                stage_abort(decoder->lua);
            }
        }
        lua_pop(decoder->lua, 1);
    }
}

static void read_components(Decoder *decoder, Actor *actor) {
    lua_State *lua = decoder->lua;
    int top = lua_gettop(lua);
    for (int64_t left = decode_count(decoder, LARGEST_SAVED_COUNT); left > 0; left--) {
        const char *component = decode_name(decoder);
        const char *name = decode_name(decoder);
        const char *text = decode_name(decoder);
        if (actor && text[0]) {
            component_add(lua, actor, text);
        } else if (actor) {
            component_drop(lua, actor, component, name);
        }
        lua_settop(lua, top);
    }
}

/* Undoes what `init` did to members that play had put back as designed. */
static void reset_members(lua_State *lua, const Stage *stage, Actor *actor) {
    int top = lua_gettop(lua);
    Entity designed = entity_as_designed(&actor->entity, stage->world.steps);
    for (size_t index = 0; index < stage->members.list.count; index++, lua_settop(lua, top)) {
        const Member *member = stage->members.list.items[index].member;
        if (member->saved) {
            member->push(lua, &designed, member);
            member->set(lua, actor, member, top + 1);
        }
    }
    sprite_set_playback(&actor->entity, designed.playback);
    actor->entity.motion->vx = 0;
    actor->entity.motion->vy = 0;
    actor->entity.motion->integers &= (1U << AXIS_VX) - 1;
}

static void read_members(Decoder *decoder, Actor *actor) {
    lua_State *lua = decoder->lua;
    int top = lua_gettop(lua);
    for (const char *name; (name = decode_name(decoder))[0]; lua_settop(lua, top)) {
        decode_plain(decoder);
        const Member *member = member_named(stage_of(lua), name);
        if (actor && member && member->saved) {
            member->set(lua, actor, member, top + 2);
        }
    }
    lua_settop(lua, top);
}

static void read_component_states(Decoder *decoder, World *world, Entity *entity) {
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        int64_t birth = saved_birth_precedes(kind) ? decode_count(decoder, world->steps) : -1;
        if (entity && birth >= 0) {
            entity->birth = birth;
        }
        if (component_hooks[kind]->restore) {
            component_hooks[kind]->restore(world, entity, &decoder->cursor);
        }
    }
    decode_check(decoder, true);
}

static void read_object(Decoder *decoder, Stage *stage, Actor *actor) {
    lua_State *lua = decoder->lua;
    uint64_t fingerprint = cursor_read_u64(&decoder->cursor);
    bool exact = actor && fingerprint == saved_fingerprint(stage, actor);
    read_components(decoder, actor);
    if (exact) {
        reset_members(lua, stage, actor);
    }
    read_members(decoder, actor);
    read_component_states(decoder, &stage->world, actor ? &actor->entity : NULL);
    decode_fields(decoder, actor, exact);
}

static void read_camera(Decoder *decoder, Stage *stage) {
    Camera camera;
    camera.x = decode_number(decoder);
    camera.y = decode_number(decoder);
    camera.zoom = decode_number(decoder);
    decode_check(decoder, camera_zoom_is_valid(camera.zoom));
    stage->world.camera = camera;
    stage->world.followed = world_find(&stage->world, decode_id(decoder));
}

static int restore_scene(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Bytes saved = *(const Bytes *)lua_touserdata(lua, 1);
    actors_create_placed(lua);
    int64_t first_free_id = stage->world.next_id;
    Decoder decoder = decoder_begin(lua, saved);
    decoder.has_objects = true;
    mark_removed(&decoder, stage);
    stage_init_objects(lua);
    remove_marked(lua, stage);
    stage->world.steps = decode_count(&decoder, LARGEST_SAVED_COUNT);
    read_placed(&decoder, stage);
    read_spawned(&decoder, stage, first_free_id);
    read_tiles(&decoder, stage);
    decode_vars(&decoder);
    uint64_t fingerprint = cursor_read_u64(&decoder.cursor);
    decode_fields(&decoder, stage->self, fingerprint == saved_fingerprint(stage, stage->self));
    for (int64_t id; (id = decode_id(&decoder)) != 0;) {
        Actor *actor = actor_of(world_find(&stage->world, id));
        read_object(&decoder, stage, actor && actor->saved_as == SAVED_AS_PRESENT ? actor : NULL);
    }
    read_camera(&decoder, stage);
    decode_check(&decoder, cursor_left(&decoder.cursor) == 0);
    /* The `init` of a script that was added again may have spawned what the save already holds. */
    remove_strays(lua, stage);
    return 0;
}

bool saved_restore_scene(Stage *stage, Bytes saved) {
    /* What `init` draws from the random stream was drawn before the game was saved. */
    RandomState random = stage->session->random;
    bool done = stage_run(stage, restore_scene, &saved);
    stage->session->random = random;
    return done;
}
