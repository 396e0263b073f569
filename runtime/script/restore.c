/* Reading a scene's state back, into a game that may have been edited since. Whatever no longer fits the game
 * is passed over; bytes that no game could have written are D4. */
#include "runtime/script/saved.h"

#include "base/limits.h"
#include "base/strings.h"
#include "runtime/script/api.h"
#include "runtime/script/codec.h"

void saved_withhold_removed(lua_State *lua, Bytes saved) {
    Stage *stage = stage_of(lua);
    Decoder decoder = decoder_begin(lua, saved);
    for (int64_t id; (id = decode_id(&decoder)) != 0;) {
        Actor *actor = actor_with_id(stage, id);
        if (actor) {
            actor->withheld = true;
        }
    }
    lua_pop(lua, 2);
}

static void remove_withheld(lua_State *lua, Stage *stage) {
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->withheld) {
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
        Actor *actor = actor_with_id_even_removed(stage, id);
        if (actor && actor->placement && !actor->withheld && is_kind(actor->kind, name, file)) {
            actor->restored = true;
            actor_revive(lua, actor);
        }
        lua_pop(lua, 2);
    }
    actors_forget_revived(stage);
    decoder->first_spawned_id = last + 1;
}

static void load_uses(lua_State *lua, const UseList *uses) {
    for (size_t index = 0; index < uses->count; index++) {
        kind_of_file(lua, uses->items[index].file.path);
    }
}

const Kind *saved_find_kind(lua_State *lua, const char *name, const char *file) {
    Stage *stage = stage_of(lua);
    const Kind *kind = string_map_get(&stage->kinds, file);
    if (kind) {
        return kind;
    }
    load_uses(lua, &stage->world.scene->uses);
    for (size_t index = 0; index < stage->kind_list.count; index++) {
        load_uses(lua, &stage->kind_list.items[index]->object->uses);
    }
    kind = string_map_get(&stage->kinds, file);
    for (size_t index = 0; !kind && index < stage->kind_list.count; index++) {
        if (is_kind(stage->kind_list.items[index], name, file)) {
            kind = stage->kind_list.items[index];
        }
    }
    return kind;
}

/* What `init` has spawned again is kept if it matches, so that locals which hold it stay right. */
static void respawn(lua_State *lua, const Kind *kind, int64_t id, Vector position, int layer) {
    Stage *stage = stage_of(lua);
    Actor *actor = actor_with_id_even_removed(stage, id);
    if (actor && (actor->kind != kind || actor->entity.removed)) {
        actor_remove(lua, actor);
        actors_sweep(lua);
        actor = NULL;
    }
    if (!actor) {
        actor = actor_create(lua, kind, id, position, layer);
        actor_init(lua, actor);
    }
    if (actor->entity.removed) {
        actor_revive(lua, actor);
        actors_forget_revived(stage);
    }
    actor->placed_layer = (uint8_t)layer;
    actor->restored = true;
}

/* Removes what `init` has spawned and the save does not hold. */
static void remove_strays(lua_State *lua, Stage *stage) {
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        Actor *actor = actor_at(stage, index);
        if (!actor->placement && !actor->restored) {
            actor_remove(lua, actor);
        }
    }
    actors_sweep(lua);
}

static void read_spawned(Decoder *decoder, Stage *stage) {
    lua_State *lua = decoder->lua;
    /* Objects that were placed since may have taken the ids that these had. */
    Decoder ahead = *decoder;
    int64_t first = decode_id(&ahead);
    decode_check(decoder, first == 0 || first >= decoder->first_spawned_id);
    if (first != 0 && first < stage->first_spawned_id) {
        decoder->id_shift = stage->first_spawned_id - first;
    }
    int64_t last = 0;
    for (int64_t id; (id = decode_id(decoder)) != 0; last = id) {
        decode_check(decoder, id > last && id >= stage->first_spawned_id);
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
    stage->next_id = next_id > stage->first_spawned_id ? next_id : stage->first_spawned_id;
}

static void read_tiles(Decoder *decoder, Stage *stage) {
    const World *world = &stage->world;
    while (decode_count(decoder, 1)) {
        const Tiles *tiles = string_map_get(&stage->tiles, decode_name(decoder));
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
    Actor model = *actor;
    actor_reset(&model, stage->world.steps);
    for (Member member = FIRST_WRITABLE_MEMBER; member < MEMBER_FRAME; member++) {
        member_push(lua, &model, member);
        member_set(lua, actor, member, top + 1);
        lua_settop(lua, top);
    }
    actor->entity.frame = model.entity.frame;
    actor->animation = model.animation;
    actor->animation_start = model.animation_start;
}

static void read_members(Decoder *decoder, Actor *actor) {
    lua_State *lua = decoder->lua;
    int top = lua_gettop(lua);
    for (const char *name; (name = decode_name(decoder))[0]; lua_settop(lua, top)) {
        decode_plain(decoder);
        for (Member member = FIRST_WRITABLE_MEMBER; actor && member < MEMBER_FRAME; member++) {
            if (string_equal(member_names[member], name)) {
                member_set(lua, actor, member, top + 2);
            }
        }
    }
    lua_settop(lua, top);
}

static void read_progress(Decoder *decoder, const Stage *stage, Actor *actor) {
    lua_State *lua = decoder->lua;
    int top = lua_gettop(lua);
    int64_t steps = stage->world.steps;
    const char *name = decode_name(decoder);
    int64_t animated_steps = decode_count(decoder, steps);
    int64_t frame = decode_count(decoder, (int64_t)INT32_MAX + 1) - 1;
    int64_t birth = decode_count(decoder, steps);
    bool on_ground = decode_count(decoder, 1);
    if (actor) {
        const Animation *animation = animation_find(actor->entity.sprite, name);
        if (animation) {
            actor->animation = animation;
            actor->animation_start = steps - animated_steps;
        } else if (frame >= 0) {
            lua_pushinteger(lua, frame);
            member_set(lua, actor, MEMBER_FRAME, top + 2);
        }
        actor->birth = birth;
        actor->entity.on_ground = on_ground && actor->is_body;
    }
    lua_settop(lua, top);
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
    read_progress(decoder, stage, actor);
    if (actor) {
        hiding_reveal(lua, actor); /* a script that was added may have made queries */
    }
    decode_fields(decoder, actor, exact);
    if (actor) {
        actor->exposed = true;
        motion_review_velocity(lua, actor);
        decode_check(decoder, motion_is_sound(lua, actor));
    }
}

static void read_camera(Decoder *decoder, Stage *stage) {
    Camera camera;
    camera.x = decode_number(decoder);
    camera.y = decode_number(decoder);
    camera.zoom = decode_number(decoder);
    decode_check(decoder, camera_zoom_is_valid(camera.zoom));
    stage->world.camera = camera;
    stage->followed = actor_with_id(stage, decode_id(decoder));
}

void saved_restore(lua_State *lua, Bytes saved) {
    Stage *stage = stage_of(lua);
    Decoder decoder = decoder_begin(lua, saved);
    decoder.has_objects = true;
    while (decode_id(&decoder) != 0) {
        continue; /* saved_withhold_removed has read these */
    }
    remove_withheld(lua, stage);
    stage->world.steps = decode_count(&decoder, LARGEST_SAVED_COUNT);
    read_placed(&decoder, stage);
    read_spawned(&decoder, stage);
    read_tiles(&decoder, stage);
    decode_vars(&decoder);
    uint64_t fingerprint = cursor_read_u64(&decoder.cursor);
    decode_fields(&decoder, stage->self, fingerprint == saved_fingerprint(stage, stage->self));
    for (int64_t id; (id = decode_id(&decoder)) != 0;) {
        Actor *actor = actor_with_id(stage, id);
        read_object(&decoder, stage, actor && actor->restored ? actor : NULL);
    }
    read_camera(&decoder, stage);
    decode_check(&decoder, cursor_left(&decoder.cursor) == 0);
    /* The `init` of a script that was added again may have spawned what the save already holds. */
    remove_strays(lua, stage);
}
