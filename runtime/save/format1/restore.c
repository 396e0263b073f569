/* Reading a scene's state of version 1 back, into a game that may have been edited since. Whatever no longer
 * fits the game is passed over; bytes that no game could have written are D4. */
#include "runtime/save/saved.h"

#include "base/limits.h"
#include "runtime/components/components.h"
#include "runtime/save/format1/codec.h"
#include "runtime/script/api.h"
#include "runtime/script/baseline.h"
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
            type_is(actor->kind->object, actor->kind->file, name, file)) {
            actor->saved_as = SAVED_AS_PRESENT;
            actor_revive(lua, actor);
        }
        lua_pop(lua, 2);
    }
    world_forget_revived(&stage->world);
    decoder->first_spawned_id = last + 1;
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
        const Kind *kind = kind_find(lua, name, decode_name(decoder));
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
        if (member->saved_size > 0) {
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
        if (actor && member && member->saved_size > 0) {
            member->set(lua, actor, member, top + 2);
        }
    }
    lua_settop(lua, top);
}

/* An animation or a frame that the sprite no longer has is passed over. */
static void read_playback(Decoder *decoder, const World *world, Entity *entity) {
    Bytes name = cursor_read_sized(&decoder->cursor);
    int64_t start = world->steps - decode_count(decoder, world->steps);
    int64_t frame = decode_count(decoder, (int64_t)INT32_MAX + 1);
    const Sprite *sprite = entity ? entity->sprite : NULL;
    if (entity && frame > 0 && (!sprite || frame <= sprite->frame_count)) {
        sprite_set_playback(entity, (SpritePlayback){.frame = (int32_t)(frame - 1)});
    }
    for (size_t index = 0; sprite && index < sprite->animations.count; index++) {
        const Animation *animation = &sprite->animations.items[index];
        if (bytes_equal(bytes_of_text(animation->name), name)) {
            sprite_set_playback(entity, (SpritePlayback){animation, start, entity->playback.frame});
        }
    }
}

static void read_component_states(Decoder *decoder, const World *world, Entity *entity) {
    read_playback(decoder, world, entity);
    int64_t birth = decode_count(decoder, world->steps);
    bool on_ground = decode_count(decoder, 1);
    if (entity) {
        entity->birth = birth;
        entity->on_ground = on_ground && entity->body;
    }
}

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

/* Changes when an edit to the game may have changed which fields the object begins with. */
static uint64_t fingerprint_of(const Stage *stage, const Actor *actor) {
    return hash_design(actor) + hash_design(stage->self) + stage->catalogue.init_modules_hash;
}

static void read_object(Decoder *decoder, Stage *stage, Actor *actor) {
    lua_State *lua = decoder->lua;
    uint64_t fingerprint = cursor_read_u64(&decoder->cursor);
    bool exact = actor && fingerprint == fingerprint_of(stage, actor);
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

static int restore_old_scene(lua_State *lua) {
    Stage *stage = stage_of(lua);
    Bytes saved = *(const Bytes *)lua_touserdata(lua, 1);
    baseline_begin_scene(lua);
    actors_create_placed(lua);
    int64_t first_free_id = stage->world.next_id;
    Decoder decoder = decoder_begin(lua, saved);
    mark_removed(&decoder, stage);
    stage_init_objects(lua);
    remove_marked(lua, stage);
    stage->world.steps = decode_count(&decoder, LARGEST_SAVED_COUNT);
    read_placed(&decoder, stage);
    read_spawned(&decoder, stage, first_free_id);
    read_tiles(&decoder, stage);
    decode_vars(&decoder);
    uint64_t fingerprint = cursor_read_u64(&decoder.cursor);
    decode_fields(&decoder, stage->self, fingerprint == fingerprint_of(stage, stage->self));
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

bool format1_restore_scene(Stage *stage, Bytes saved) {
    /* What `init` draws from the random stream was drawn before the game was saved. */
    RandomState random = stage->session->random;
    bool done = stage_run(stage, restore_old_scene, &saved);
    stage->session->random = random;
    return done;
}
