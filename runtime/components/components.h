/* What scripts can ask of the built-in components, beyond what every ComponentHooks does. A function that
 * returns false has reported why. */
#ifndef RUNTIME_COMPONENTS_COMPONENTS_H
#define RUNTIME_COMPONENTS_COMPONENTS_H

#include "runtime/audio/mixer.h"
#include "runtime/physics/physics.h"

/* sprite.c */

const Animation *sprite_find_animation(const Sprite *sprite, const char *name); /* accepts a NULL sprite */
/* What the entity shows at that step. An animation that has ended has become its last frame. */
SpritePlayback sprite_playback(const Entity *entity, int64_t step);
void sprite_set_playback(Entity *entity, SpritePlayback playback);
/* Starts an animation, unless it is playing. NULL stops at the present frame. */
void sprite_animate(Entity *entity, const Animation *animation, int64_t step);

/* collider.c */

/* The physics, with every body where it was last put; NULL on failure. */
Physics *collider_physics(World *world);
/* Call before anything changes the shape, groups or layer of an entity's collider. */
bool collider_keep_contacts(World *world, Entity *entity);
/* Call when an entity may have begun to hear contacts, so that it gets those of this step that are to come.
 */
bool collider_review_contacts(World *world, Entity *entity);

/* emitter.c */

/* A burst, which goes on whatever becomes of the entity and the emitter. */
bool emitter_emit(World *world, const Entity *entity, const Emitter *emitter, size_t count);

/* sound.c */

bool sound_play(World *world, Entity *entity, const Sound *sound, PlayOptions options);
void sound_stop(World *world, const Entity *entity, const char *name, double fade); /* as mixer_stop */

#endif
