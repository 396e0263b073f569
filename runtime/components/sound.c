/* The sound component: an entity's sounds, and where they are heard from. */
#include "runtime/audio/mixer.h"
#include "runtime/components/components.h"

static SoundOwner owner_of(const World *world, const Entity *entity) {
    return (SoundOwner){world->state_id, entity->id};
}

bool sound_play(World *world, Entity *entity, const Sound *sound, PlayOptions options) {
    /* Nothing would ever end the loop of an object that is gone. */
    if (entity->gone && sound->loop) {
        return true;
    }
    entity->has_sounded = true;
    return mixer_play(world->mixer, sound, owner_of(world, entity), entity_position(entity), options);
}

void sound_stop(World *world, const Entity *entity, const char *name, double fade) {
    mixer_stop(world->mixer, owner_of(world, entity), name, fade);
}

static bool attach(World *world, Entity *entity, const void *dropped, const void *added) {
    const Sound *sound = added;
    if (dropped) {
        sound_stop(world, entity, ((const Sound *)dropped)->name, AS_IT_IS);
    }
    return !sound || !sound->autoplay || !entity->started || sound_play(world, entity, sound, PLAY_AS_IT_IS);
}

static bool start(World *world, Entity *entity) {
    const SoundList *sounds = &entity->object->sounds;
    for (size_t index = 0; index < sounds->count; index++) {
        if (!attach(world, entity, NULL, &sounds->items[index])) {
            return false;
        }
    }
    return true;
}

static void release(World *world, Entity *entity) {
    if (entity->has_sounded) {
        mixer_release(world->mixer, owner_of(world, entity));
    }
}

static bool locate(void *context, int64_t object_id, Vector *position) {
    const Entity *entity = world_find(context, object_id);
    if (entity) {
        *position = entity_position(entity);
    }
    return entity != NULL;
}

static bool place_listener(World *world) {
    Vector listener =
        world->followed ? entity_position(world->followed) : (Vector){world->camera.x, world->camera.y};
    bool isometric = world->scene->orientation == ORIENTATION_ISOMETRIC;
    Vector right = isometric ? (Vector){SQRT_HALF, -SQRT_HALF} : (Vector){1, 0};
    mixer_listen(world->mixer, world->state_id, listener, right, locate, world);
    return true;
}

const ComponentHooks sound_hooks = {
    .attach = attach, .start = start, .release = release, .phase = PHASE_SETTLING, .step = place_listener};
