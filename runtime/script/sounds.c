/* Objects' sounds, and where they are heard from. */
#include <math.h>

#include "runtime/script/actor.h"

SoundOwner sounds_owner(const Stage *stage, const Actor *actor) {
    return (SoundOwner){stage->state_id, actor->entity.id};
}

void sounds_play(lua_State *lua, Actor *actor, const Sound *sound) {
    Stage *stage = stage_of(lua);
    Sound played = *sound;
    if (actor_is_scene(actor)) {
        played.radius = 0;
    }
    /* Nothing would ever end the loop of an object that is gone. */
    if (!actor->reference && sound->loop) {
        return;
    }
    actor->sounded = true;
    if (!mixer_play(stage->game->mixer, &played, sounds_owner(stage, actor), motion_position(lua, actor))) {
        stage_abort(lua);
    }
}

void sounds_autoplay(lua_State *lua, Actor *actor) {
    for (size_t index = 0; index < actor->sounds->count; index++) {
        if (actor->sounds->items[index].autoplay) {
            sounds_play(lua, actor, &actor->sounds->items[index]);
        }
    }
}

static bool locate(void *context, int64_t object_id, Vector *position) {
    const Actor *actor = actor_with_id(stage_of(context), object_id);
    if (actor) {
        *position = motion_position(context, actor);
    }
    return actor != NULL;
}

void sounds_listen(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const World *world = &stage->world;
    Vector listener =
        stage->followed ? motion_position(lua, stage->followed) : (Vector){world->camera.x, world->camera.y};
    bool isometric = world->scene->orientation == ORIENTATION_ISOMETRIC;
    Vector right = isometric ? (Vector){SQRT_HALF, -SQRT_HALF} : (Vector){1, 0};
    mixer_listen(stage->game->mixer, stage->state_id, listener, right, locate, lua);
}
