/* The solids that are not objects: a scene's tiles and shapes. */
#ifndef RUNTIME_PHYSICS_SCENERY_H
#define RUNTIME_PHYSICS_SCENERY_H

#include "formats/schema/grid.h"
#include "runtime/physics/solid.h"
#include "runtime/physics/spatial_index.h"

/* tile_grid.c: the solid parts of one `tiles` block. Cells are read as they are needed, so changes count at
 * once. */
typedef struct {
    const World *world;
    const Tiles *tiles;
    Grid cells;
    Vector block; /* on the ground */
    Bounds reach; /* of all that any tile can cover, from where its cell's corner lies before any shift */
} TileGrid;

/* False if no cell of these tiles could ever be solid. */
bool tile_grid_open(TileGrid *grid, const World *world, const Tiles *tiles);
void tile_grid_visit(const TileGrid *grid, const SolidSearch *search);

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
