/* The solids that are not objects: a scene's tiles and shapes. */
#ifndef RUNTIME_PHYSICS_SCENERY_H
#define RUNTIME_PHYSICS_SCENERY_H

#include "runtime/physics/spatial_index.h"
#include "runtime/physics/tile_grid.h"

typedef struct {
    LIST_OF(TileGrid) grids[TROG_MAX_LAYERS + 1];
    SpatialIndex shapes;
} Scenery;

/* Starts from all zero, and fails only when memory runs out, which it has then reported. */
bool scenery_open(Scenery *scenery, Arena *arena, const World *world, const Diagnostics *diagnostics);
void scenery_close(Scenery *scenery);
/* Visits at least the pieces that are in the way. */
void scenery_visit(const Scenery *scenery, int layer, const SolidSearch *search);

#endif
