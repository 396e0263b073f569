/* Movement and collision of the entities that have a collider. The same calls give the same results. */
#ifndef RUNTIME_PHYSICS_PHYSICS_H
#define RUNTIME_PHYSICS_PHYSICS_H

#include "runtime/world/world.h"

typedef struct Physics Physics;

typedef LIST_OF(Entity *) EntityList;

typedef struct {
    bool hit;
    Entity *entity; /* NULL for a tile or a shape */
    Vector point;
    Vector normal;
} RayHit;

/* Borrows the world, which has no entities yet. It reports later failures to a copy of the scope,
 * and fails from then on. */
Physics *physics_open(World *world, const Diagnostics *diagnostics);
void physics_close(Physics *physics); /* accepts NULL */

/* Call when an entity appears or changes, other than by moving, and when a query must see that it has moved;
 * a step notices that by itself. An entity that is removed or has no collider is dropped. */
bool physics_update_entity(Physics *physics, Entity *entity);

/* Where the last step left a body, for saved games. Any other entity is just where it is. */
Vector physics_settled_at(const Entity *entity);
void physics_settle_at(Entity *entity, Vector position);

/* One step. Takes each entity's position and velocity as they are now, moves every kind of body by its
 * velocity, applies gravity and solids to the dynamic ones, and sets on_ground. Then lists the pairs that
 * overlap, or of which one stopped the other, ordered by their ids and valid until the next step. A pair is
 * left out if its groups do not meet, or if neither of the two hears contacts. */
bool physics_step(Physics *physics, ContactList *contacts);
/* Of the last step, for the entities that hear hits; ordered by id, and valid until the next step. */
HitList physics_hits(const Physics *physics);
/* Call before an entity's collider, pose or layer changes while the step's contacts are told. It keeps the
 * body as it was, so that the pairs that were left out can still be found if either begins to hear. */
bool physics_keep_contacts(Physics *physics, Entity *entity);
/* For an entity that has begun to hear contacts since the step: adds those of its pairs that were left out,
 * and that would come after the first `told`, which is at least 1. */
bool physics_add_late_contacts(Physics *physics, Entity *entity, size_t told, ContactList *contacts);

/* The colliders that overlap a box, in id order and valid until the next query. Layer 0 means all layers. */
bool physics_overlap(Physics *physics, Box box, int layer, EntityList *found);
/* The same for the others that overlap an entity's collider, if it has one. */
bool physics_overlap_entity(Physics *physics, const Entity *entity, EntityList *found);
/* The first solid tile, shape or collider of any kind on the way. A collider that holds `from` is passed
 * over. */
RayHit physics_raycast(Physics *physics, Vector from, Vector target, int layer);

#endif
