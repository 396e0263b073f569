/* Staggered grids are worked out for shifted rows. Shifted columns are the same grid, transposed. */
#include "formats/schema/grid.h"

#include "base/vector.h"

/* Far outside any scene, with room left to step to a neighbour. */
#define FARTHEST_LINE 2e9

static Vector transposed(Vector vector) {
    return (Vector){vector.y, vector.x};
}

static Grid transposed_grid(const Grid *grid) {
    return (Grid){transposed(grid->origin), transposed(grid->cell), transposed(grid->pitch),
                  transposed(grid->shift), grid->shifted};
}

/* Halves are rounded down as in Tiled, so that cells lie on whole pixels and leave no gaps. A cell may
 * therefore be a pixel smaller than its block. */
static Grid shifted_rows(Vector block, double side, StaggerIndex shifted) {
    double half = greater(floor(block.x / 2), 1);
    double tip = greater(floor((block.y - side) / 2), side > 0 ? 0 : 1);
    return (Grid){.cell = {2 * half, side + 2 * tip},
                  .pitch = {2 * half, side + tip},
                  .shift = {half, 0},
                  .shifted = shifted};
}

Grid grid_make(Orientation orientation, Size block, Stagger stagger) {
    Vector size = {orientation == ORIENTATION_ISOMETRIC ? block.height : block.width, block.height};
    if (!orientation_is_staggered(orientation)) {
        return (Grid){.cell = size, .pitch = size};
    }
    int32_t side = stagger.hex_side >= 0 ? stagger.hex_side : stagger_length(stagger, block) / 2;
    Grid rows = shifted_rows(stagger.axis == STAGGER_X ? transposed(size) : size,
                             orientation == ORIENTATION_HEXAGONAL ? side : 0, stagger.index);
    return stagger.axis == STAGGER_X ? transposed_grid(&rows) : rows;
}

Grid grid_of_scene(const Scene *scene) {
    return grid_make(scene->orientation, scene->block, scene->stagger);
}

Grid grid_of_tiles(const Scene *scene, const Tiles *tiles) {
    Size block = tiles_block(scene, tiles);
    Stagger stagger = scene->stagger;
    if (stagger.hex_side > 0) {
        stagger.hex_side =
            stagger.hex_side * stagger_length(stagger, block) / stagger_length(stagger, scene->block);
    }
    Grid grid = grid_make(scene->orientation, block, stagger);
    Vector offset = tiles->appearance.offset;
    grid.origin = offset;
    if (scene->orientation == ORIENTATION_ISOMETRIC) {
        /* The offset is on the screen. */
        double sideways = offset.x * scene->block.height / greater(scene->block.width, 1);
        grid.origin = (Vector){offset.y + sideways, offset.y - sideways};
    }
    return grid;
}

Vector grid_centre(const Grid *grid, GridPlace place) {
    return advance(grid_corner(grid, place), grid->cell, 0.5);
}

static int32_t line_at(double distance, double pitch) {
    return (int32_t)within(floor(distance / pitch), FARTHEST_LINE);
}

static GridPlace place_in_row(const Grid *grid, double x, int32_t row) {
    return (GridPlace){line_at(x - grid_corner(grid, (GridPlace){0, row}).x, grid->pitch.x), row};
}

GridPlace grid_place_at(const Grid *grid, Vector point) {
    if (grid->shift.y > 0) {
        Grid rows = transposed_grid(grid);
        GridPlace place = grid_place_at(&rows, transposed(point));
        return (GridPlace){place.row, place.column};
    }
    GridPlace place = place_in_row(grid, point.x, line_at(point.y - grid->origin.y, grid->pitch.y));
    /* On either side of a cell's upper tip lies the row above. */
    Vector inside = subtract(point, grid_corner(grid, place));
    double tip = grid->cell.y - grid->pitch.y;
    bool is_above = tip > 0 && inside.y * grid->shift.x < tip * fabs(inside.x - grid->shift.x);
    return is_above ? place_in_row(grid, point.x, place.row - 1) : place;
}

/* One edge of a cell: where it starts, and how far the cell beyond it is. */
typedef struct {
    Vector start;
    Vector beyond;
} Edge;

static size_t list_edges(const Grid *grid, Edge edges[GRID_MOST_SIDES]) {
    if (grid->shift.y > 0) {
        Grid rows = transposed_grid(grid);
        Edge mirrored[GRID_MOST_SIDES];
        size_t count = list_edges(&rows, mirrored);
        for (size_t index = 0; index < count; index++) {
            edges[index] = (Edge){transposed(mirrored[(count - index) % count].start),
                                  transposed(mirrored[count - 1 - index].beyond)};
        }
        return count;
    }
    Vector cell = grid->cell;
    double half = grid->shift.x;
    double down = grid->pitch.y;
    double tip = cell.y - down;
    size_t count = 0;
    if (half > 0) {
        edges[count++] = (Edge){{0, tip}, {-half, -down}};
    }
    edges[count++] = (Edge){{half, 0}, {half, -down}};
    if (down > tip) {
        edges[count++] = (Edge){{cell.x, tip}, {cell.x, 0}};
    }
    edges[count++] = (Edge){{cell.x, down}, {half, down}};
    if (half > 0) {
        edges[count++] = (Edge){{half, cell.y}, {-half, down}};
    }
    if (down > tip) {
        edges[count++] = (Edge){{0, down}, {-cell.x, 0}};
    }
    return count;
}

size_t grid_outline(const Grid *grid, Vector corners[GRID_MOST_SIDES]) {
    Edge edges[GRID_MOST_SIDES];
    size_t count = list_edges(grid, edges);
    for (size_t index = 0; index < count; index++) {
        corners[index] = edges[index].start;
    }
    return count;
}

size_t grid_neighbours(const Grid *grid, GridPlace place, GridPlace neighbours[GRID_MOST_SIDES]) {
    Edge edges[GRID_MOST_SIDES];
    size_t count = list_edges(grid, edges);
    for (size_t index = 0; index < count; index++) {
        neighbours[index] = grid_place_at(grid, add(grid_centre(grid, place), edges[index].beyond));
    }
    return count;
}

Vector grid_extent(const Grid *grid, Size size) {
    Vector last = grid_corner(grid, (GridPlace){size.width - 1, size.height - 1});
    Vector shift = {size.height > 1 && !grid_line_is_shifted(grid, size.height - 1) ? grid->shift.x : 0,
                    size.width > 1 && !grid_line_is_shifted(grid, size.width - 1) ? grid->shift.y : 0};
    return add(add(subtract(last, grid->origin), grid->cell), shift);
}

HexTurn hex_turn_of(Cell cell) {
    Cell both = CELL_FLIP_HORIZONTAL | CELL_FLIP_VERTICAL;
    int degrees = (cell & CELL_FLIP_DIAGONAL ? 60 : 0) + (cell & CELL_TURN_THIRD ? 120 : 0);
    return degrees == 180 ? (HexTurn){~cell & both, 0} : (HexTurn){cell & both, degrees};
}

Transform hex_turn_about(Transform transform, double degrees, Vector centre) {
    Vector along = direction_of_degrees(degrees);
    Transform turn = {.xx = along.x, .xy = -along.y, .yx = along.y, .yy = along.x};
    Vector right = transformed(&turn, (Vector){transform.xx, transform.yx});
    Vector down = transformed(&turn, (Vector){transform.xy, transform.yy});
    Vector origin = add(centre, transformed(&turn, subtract((Vector){transform.x, transform.y}, centre)));
    return (Transform){right.x, down.x, origin.x, right.y, down.y, origin.y};
}
