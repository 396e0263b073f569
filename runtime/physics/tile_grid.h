/* The solid parts of one `tiles` block. Cells are read as they are needed, so changes count at once. */
#ifndef RUNTIME_PHYSICS_TILE_GRID_H
#define RUNTIME_PHYSICS_TILE_GRID_H

#include "runtime/physics/solid.h"

typedef struct {
    const World *world;
    const Tiles *tiles;
    Vector origin; /* the corner of the first block */
    Vector block;
    Bounds reach; /* of all that any tile can cover, from its block's corner */
} TileGrid;

/* False if no cell of these tiles could ever be solid. */
bool tile_grid_open(TileGrid *grid, const World *world, const Tiles *tiles);
void tile_grid_visit(const TileGrid *grid, const SolidSearch *search);

#endif
