/* For a tool that shows what the physics sees. */
#ifndef RUNTIME_PHYSICS_PIECES_H
#define RUNTIME_PHYSICS_PIECES_H

#include "runtime/physics/physics.h"
#include "runtime/physics/solid.h"

/* Visits at least the pieces of tiles, shapes and colliders that meet the bounds, on all layers.
 * Unlike a query, it changes nothing. */
void physics_visit_pieces(const Physics *physics, Bounds bounds, SolidVisitor *visit, void *context);

#endif
