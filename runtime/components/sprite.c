/* The sprite component: which frame an entity shows, and when. */

#include "base/strings.h"
#include "runtime/components/components.h"
#include "runtime/draw/sprites.h"

const Animation *sprite_find_animation(const Sprite *sprite, const char *name) {
    for (size_t index = 0; sprite && index < sprite->animations.count; index++) {
        if (string_equal(sprite->animations.items[index].name, name)) {
            return &sprite->animations.items[index];
        }
    }
    return NULL;
}

/* The place in the list of frames, or the list's length once the animation has ended. */

static size_t place_by_rate(const Animation *animation, int64_t steps) {
    double count = (double)animation->frames.count;
    double place = floor((double)steps * animation->fps / STEPS_PER_SECOND + 1e-9);
    return (size_t)(animation->loop ? fmod(place, count) : fmin(place, count));
}

SpritePlayback sprite_playback(const Entity *entity, int64_t step) {
    SpritePlayback playback = entity->playback;
    const Animation *animation = playback.animation;
    if (!animation || animation->frames.count == 0) {
        return playback;
    }
    size_t count = animation->frames.count;
    int64_t steps = step - playback.start;
    size_t place = animation->durations.count == count
                       ? place_by_durations(animation->durations, animation->loop, steps)
                       : place_by_rate(animation, steps);
    if (place >= count) {
        place = count - 1;
        playback.animation = NULL;
    }
    playback.frame = animation->frames.items[place];
    return playback;
}

void sprite_set_playback(Entity *entity, SpritePlayback playback) {
    entity->playback = playback;
    entity->motion->reach = NAN;
}

void sprite_animate(Entity *entity, const Animation *animation, int64_t step) {
    SpritePlayback now = sprite_playback(entity, step);
    if (!animation || now.animation != animation) {
        sprite_set_playback(entity, (SpritePlayback){animation, step, now.frame});
    }
}

/* Shows the sprite's own frame, or plays its first `autoplay` animation. */
static void take_sprite(Entity *entity, int64_t step) {
    const Sprite *sprite = entity->object->sprite;
    entity->sprite = sprite;
    entity->playback = (SpritePlayback){.start = step, .frame = sprite ? sprite->frame : 0};
    for (size_t index = 0; sprite && index < sprite->animations.count && !entity->playback.animation;
         index++) {
        if (sprite->animations.items[index].autoplay) {
            entity->playback.animation = &sprite->animations.items[index];
        }
    }
}

static void reset(Entity *entity, int64_t step) {
    take_sprite(entity, step);
    if (entity->placement && entity->placement->frame >= 0) {
        entity->playback = (SpritePlayback){.frame = entity->placement->frame};
    }
}

static bool attach(World *world, Entity *entity, const void *dropped, const void *added) {
    if (dropped == added) {
        return true;
    }
    take_sprite(entity, world->steps);
    return world_reshape(world, entity);
}

static double bounds(const Entity *entity) {
    if (!entity->sprite) {
        return -1;
    }
    double reach = sprite_reach(entity, entity->playback.frame);
    /* Frames that are regions of a sheet differ in size. */
    const Animation *animation = entity->sprite->regions.count > 0 ? entity->playback.animation : NULL;
    for (size_t index = 0; animation && index < animation->frames.count; index++) {
        reach = fmax(reach, sprite_reach(entity, animation->frames.items[index]));
    }
    return reach;
}

static void draw(DrawList *list, const View *view, const Entity *entity) {
    sprite_draw(list, view, entity, sprite_playback(entity, view->world->steps).frame);
}

/* The frame + 1; or 0, the step at which an animation began, and its name. */
static void save(const World *world, const Entity *entity, Buffer *bytes) {
    (void)world;
    SpritePlayback now = entity->playback;
    SpritePlayback designed = entity_as_designed(entity, entity->birth).playback;
    if (now.animation == designed.animation &&
        (now.animation ? now.start == designed.start : now.frame == designed.frame)) {
        return;
    }
    buffer_write_varint(bytes, now.animation ? 0 : (uint64_t)now.frame + 1);
    if (now.animation) {
        buffer_write_varint(bytes, (uint64_t)now.start);
        buffer_append_text(bytes, now.animation->name);
    }
}

static void restore(World *world, Entity *entity, Cursor *bytes) {
    const Sprite *sprite = entity->sprite;
    SpritePlayback playback = entity_as_designed(entity, entity->birth).playback;
    uint64_t frame = cursor_read_varint(bytes);
    uint64_t start = cursor_read_varint(bytes);
    Bytes name = cursor_read_bytes(bytes, cursor_left(bytes));
    if (frame > 0 && frame <= (uint64_t)(sprite ? sprite->frame_count : INT32_MAX)) {
        playback = (SpritePlayback){.frame = (int32_t)(frame - 1)};
    }
    for (size_t index = 0; sprite && start <= (uint64_t)world->steps && index < sprite->animations.count;
         index++) {
        if (bytes_equal(bytes_of_text(sprite->animations.items[index].name), name)) {
            playback = (SpritePlayback){&sprite->animations.items[index], (int64_t)start, playback.frame};
        }
    }
    sprite_set_playback(entity, playback);
}

const ComponentHooks sprite_hooks = {
    .reset = reset, .attach = attach, .bounds = bounds, .draw = draw, .save = save, .restore = restore};
