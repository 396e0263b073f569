/* Sprites' animations. */
#include <math.h>

#include "base/strings.h"
#include "runtime/script/actor.h"

#define MILLISECONDS_PER_SECOND 1000

const Animation *animation_find(const Sprite *sprite, const char *name) {
    for (size_t index = 0; sprite && index < sprite->animations.count; index++) {
        if (string_equal(sprite->animations.items[index].name, name)) {
            return &sprite->animations.items[index];
        }
    }
    return NULL;
}

void animation_reset(Actor *actor, int64_t step) {
    const Sprite *sprite = actor->entity.sprite;
    actor->animation = NULL;
    actor->entity.frame = sprite ? sprite->frame : 0;
    for (size_t index = 0; sprite && index < sprite->animations.count && !actor->animation; index++) {
        if (sprite->animations.items[index].autoplay) {
            animation_play(actor, &sprite->animations.items[index], step);
        }
    }
}

void animation_play(Actor *actor, const Animation *animation, int64_t step) {
    animation_settle(actor, step);
    if (actor->animation != animation) {
        actor->animation = animation;
        actor->animation_start = step;
        animation_settle(actor, step);
    }
}

/* These give the place in the list of frames, or the list's length once the animation has ended. */

static size_t place_by_rate(const Animation *animation, int64_t steps) {
    double count = (double)animation->frames.count;
    double place = floor((double)steps * animation->fps / STEPS_PER_SECOND + 1e-9);
    return (size_t)(animation->loop ? fmod(place, count) : fmin(place, count));
}

static size_t place_by_durations(const Animation *animation, int64_t steps) {
    const IntegerList *durations = &animation->durations;
    int64_t total = 0;
    for (size_t index = 0; index < durations->count; index++) {
        total += durations->items[index];
    }
    int64_t time = steps * MILLISECONDS_PER_SECOND / STEPS_PER_SECOND;
    if (animation->loop && total > 0) {
        time %= total;
    }
    size_t place = 0;
    while (place < durations->count && time >= durations->items[place]) {
        time -= durations->items[place++];
    }
    return place;
}

void animation_settle(Actor *actor, int64_t step) {
    const Animation *animation = actor->animation;
    if (!animation || animation->frames.count == 0) {
        return;
    }
    size_t count = animation->frames.count;
    int64_t steps = step - actor->animation_start;
    size_t place = animation->durations.count == count ? place_by_durations(animation, steps)
                                                       : place_by_rate(animation, steps);
    if (place >= count) {
        place = count - 1;
        actor->animation = NULL;
    }
    actor->entity.frame = animation->frames.items[place];
}
