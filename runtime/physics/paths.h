/* Paths round a scene's solid tiles and shapes. The same scenery gives the same path, whatever was asked
 * before.
 *
 * A path is the points to go to, in straight lines and without the start. It is empty if there is no way, and
 * valid until the next search. A function that returns false has reported why. */
#ifndef RUNTIME_PHYSICS_PATHS_H
#define RUNTIME_PHYSICS_PATHS_H

#include "runtime/physics/physics.h"

/* Layer 0 means all layers. */
bool path_for_point(Physics *physics, Vector from, Vector target, int layer, VectorList *points);
/* For the box around the entity's collider, on its layer. If that does not fit at the target, the path ends
 * nearby. */
bool path_for_entity(Physics *physics, const Entity *entity, Vector target, VectorList *points);

/* What the physics keeps from search to search. */
typedef struct Paths Paths;
void paths_close(Paths *paths); /* accepts NULL */

#endif
