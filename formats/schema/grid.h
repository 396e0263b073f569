/* Where a scene's cells lie on the ground, in every orientation.
 *
 * Cells are boxes, unless the grid is staggered: then they are diamonds or hexagons, every other row (or
 * column) is shifted by half a cell, and the rows interlock. An isometric scene's cells are squares here,
 * because its diamonds appear only when the ground is projected. */
#ifndef FORMATS_SCHEMA_GRID_H
#define FORMATS_SCHEMA_GRID_H

#include "formats/schema/scene.h"

/* The most corners, and so the most neighbours, that a cell has. */
#define GRID_MOST_SIDES 6

typedef struct {
    int32_t column;
    int32_t row;
} GridPlace;

typedef struct {
    Vector origin;
    Vector cell;  /* the size of the box around a cell */
    Vector pitch; /* from one column to the next, and from one row to the next */
    Vector shift; /* of a shifted row, in x, or of a shifted column, in y; 0 0 unless the grid is staggered */
    StaggerIndex shifted;
} Grid;

static inline bool orientation_is_square(Orientation orientation) {
    return orientation == ORIENTATION_PLATFORM || orientation == ORIENTATION_TOP_DOWN;
}

static inline bool orientation_is_staggered(Orientation orientation) {
    return orientation == ORIENTATION_STAGGERED || orientation == ORIENTATION_HEXAGONAL;
}

/* A block's length along the stagger axis, which is the most that `hex_side` can be. */
static inline int32_t stagger_length(Stagger stagger, Size block) {
    return stagger.axis == STAGGER_X ? block.width : block.height;
}

static inline Size tiles_block(const Scene *scene, const Tiles *tiles) {
    return tiles->block.width > 0 && tiles->block.height > 0 ? tiles->block : scene->block;
}

/* A cell's flips as a hexagon takes them: mirrors, and then a clockwise turn of 0, 60 or 120 degrees. */
typedef struct {
    Cell mirrors;
    double degrees;
} HexTurn;

HexTurn hex_turn_of(Cell cell);
/* Follows a transform with a turn about a point. */
Transform hex_turn_about(Transform transform, double degrees, Vector centre);

Grid grid_make(Orientation orientation, Size block, Stagger stagger);
Grid grid_of_scene(const Scene *scene);
/* With the tiles' own block and offset. */
Grid grid_of_tiles(const Scene *scene, const Tiles *tiles);

/* Of a row or column along the stagger axis. */
static inline bool grid_line_is_shifted(const Grid *grid, int32_t line) {
    return (line % 2 != 0) == (grid->shifted == STAGGER_ODD);
}

/* The top-left corner of the box around a cell. */
static inline Vector grid_corner(const Grid *grid, GridPlace place) {
    return (Vector){grid->origin.x + place.column * grid->pitch.x +
                        (grid_line_is_shifted(grid, place.row) ? grid->shift.x : 0),
                    grid->origin.y + place.row * grid->pitch.y +
                        (grid_line_is_shifted(grid, place.column) ? grid->shift.y : 0)};
}

Vector grid_centre(const Grid *grid, GridPlace place);
/* The cell that holds a point. The grid has no edges, so it may be outside the scene. */
GridPlace grid_place_at(const Grid *grid, Vector point);
/* Any cell's corners, clockwise, measured from grid_corner. Gives their number. */
size_t grid_outline(const Grid *grid, Vector corners[GRID_MOST_SIDES]);
/* The cells that share an edge with one, in the order of the outline's edges. Gives their number. */
size_t grid_neighbours(const Grid *grid, GridPlace place, GridPlace neighbours[GRID_MOST_SIDES]);
/* The ground that so many columns and rows take up. */
Vector grid_extent(const Grid *grid, Size size);

#endif
