/* The link's commands by which a tool hears the game, and sees a viewed scene move. */
#include <string.h>

#include "runtime/audio/mixer.h"
#include "runtime/components/components.h"
#include "runtime/player/link/commands.h"

#define STEP_BYTES ((size_t)2 * MIXER_STEP_FRAMES * sizeof(int16_t))
/* A tool that stops asking loses the oldest sound. */
#define MOST_KEPT_BYTES (STEPS_PER_SECOND / 2 * STEP_BYTES)

void link_keep_sound(Link *link, const int16_t *samples) {
    Buffer *sound = &link->sound;
    if (sound->size >= MOST_KEPT_BYTES) {
        sound->size -= STEP_BYTES;
        memmove(sound->data, sound->data + STEP_BYTES, sound->size);
    }
    uint8_t *bytes = buffer_extend(sound, STEP_BYTES);
    for (size_t index = 0; bytes != NULL && index < STEP_BYTES / 2; index++) {
        bytes[2 * index] = (uint8_t)samples[index];
        bytes[2 * index + 1] = (uint8_t)((uint16_t)samples[index] >> 8);
    }
}

bool run_sound(Request *request) {
    Link *link = request->link;
    link->keeps_sound = true;
    request->player->wants_sound = true;
    json_begin_object(request->json);
    json_put_integer(json_key(request->json, "rate"), MIXER_RATE);
    link_put_base64(json_key(request->json, "data"), buffer_bytes(&link->sound));
    json_end_object(request->json);
    buffer_free(&link->sound);
    return true;
}

/* In play, only a script would set these off. Here a burst comes again a second after it is over. */
static bool repeat_bursts(World *world, const Entity *entity) {
    for (size_t index = 0; index < entity->object->emitters.count; index++) {
        const Emitter *emitter = &entity->object->emitters.items[index];
        int64_t period = (int64_t)((emitter->life + 1) * STEPS_PER_SECOND);
        if (emitter->rate == 0 && world->steps % period == 0 &&
            !emitter_emit(world, entity, emitter, (size_t)emitter->count)) {
            return false;
        }
    }
    return true;
}

bool run_animate(Request *request) {
    World *world = request_world(request);
    if (world == NULL) {
        return false;
    }
    if (!request->player->viewing) {
        return request_refuse(request, "the game is in play; 'animate' is for a scene that is being viewed");
    }
    Entity *shown = world_find(world, (int64_t)request_number(request, "id", 0));
    const char *name = request_text(request, "name");
    const Animation *animation =
        shown != NULL && name != NULL ? sprite_find_animation(shown->sprite, name) : NULL;
    if (animation != NULL) {
        sprite_animate(shown, animation, world->steps);
    } else if (name != NULL) {
        return request_refuse(request, "there is no such object with the animation '%s'", name);
    }
    for (int64_t left = (int64_t)request_number(request, "count", 1); left > 0; left--) {
        if ((shown != NULL && !repeat_bursts(world, shown)) || !emitter_hooks.step(world)) {
            return request_refuse(request, "out of memory");
        }
        world->steps++;
    }
    request->player->stale = true;
    return true;
}
