/* Cells and positions, in every orientation. */
#include "formats/schema/grid.h"

#include "base/vector.h"
#include "tests/support/scratch.h"

static bool same_place(GridPlace first, GridPlace second) {
    return first.column == second.column && first.row == second.row;
}

Test(grid, cells_lie_where_tiled_puts_them) {
    static const struct {
        Orientation orientation;
        Size block;
        Stagger stagger;
        Vector centre; /* of column 3, row 1 */
        Vector extent; /* of 5 by 4 */
    } cases[] = {
        {ORIENTATION_TOP_DOWN, {20, 10}, {STAGGER_X, STAGGER_EVEN, 4}, {70, 15}, {100, 40}},
        {ORIENTATION_ISOMETRIC, {20, 10}, {STAGGER_Y, STAGGER_ODD, -1}, {35, 15}, {50, 40}},
        {ORIENTATION_STAGGERED, {64, 32}, {STAGGER_Y, STAGGER_ODD, 9}, {256, 32}, {352, 80}},
        {ORIENTATION_STAGGERED, {65, 33}, {STAGGER_X, STAGGER_EVEN, -1}, {128, 48}, {192, 144}},
        {ORIENTATION_HEXAGONAL, {14, 12}, {STAGGER_Y, STAGGER_EVEN, 6}, {49, 15}, {77, 39}},
        {ORIENTATION_HEXAGONAL, {60, 39}, {STAGGER_X, STAGGER_ODD, -1}, {165, 76}, {240, 171}},
        {ORIENTATION_HEXAGONAL, {32, 28}, {STAGGER_Y, STAGGER_ODD, 13}, {128, 33.5}, {176, 87}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Grid grid = grid_make(cases[index].orientation, cases[index].block, cases[index].stagger);
        Vector centre = grid_centre(&grid, (GridPlace){3, 1});
        Vector extent = grid_extent(&grid, (Size){5, 4});
        cr_assert(is_zero(subtract(centre, cases[index].centre)), "%zu: %g %g", index, centre.x, centre.y);
        cr_assert(is_zero(subtract(extent, cases[index].extent)), "%zu: %g %g", index, extent.x, extent.y);
    }
}

/* Just inside each edge, from end to end, lies the cell, and just outside lies that edge's neighbour. */
static bool edges_part_neighbours(const Grid *grid, GridPlace place, size_t sides) {
    Vector corners[GRID_MOST_SIDES];
    GridPlace neighbours[GRID_MOST_SIDES];
    bool holds = grid_outline(grid, corners) == sides && grid_neighbours(grid, place, neighbours) == sides &&
                 same_place(grid_place_at(grid, grid_centre(grid, place)), place);
    for (size_t side = 0; holds && side < sides; side++) {
        Vector edge = subtract(corners[(side + 1) % sides], corners[side]);
        Vector outward = direction_of((Vector){edge.y, -edge.x});
        for (int tenth = 1; tenth < 10; tenth += 4) {
            Vector point = advance(add(grid_corner(grid, place), corners[side]), edge, tenth / 10.0);
            holds &= same_place(grid_place_at(grid, advance(point, outward, -0.001)), place) &&
                     same_place(grid_place_at(grid, advance(point, outward, 0.001)), neighbours[side]) &&
                     !same_place(neighbours[side], place);
        }
    }
    return holds;
}

Test(grid, outlines_neighbours_and_picking_agree) {
    static const Size blocks[] = {{32, 28}, {33, 27}, {64, 9}, {9, 64}};
    for (int variant = 0; variant < 5 * 4 * 4 * 3; variant++) {
        Orientation orientation = (Orientation)(variant % 5);
        int32_t side = (const int32_t[]){0, 4, 5}[variant / 80];
        Stagger stagger = {(StaggerAxis)(variant / 5 % 2), (StaggerIndex)(variant / 10 % 2), side};
        Grid grid = grid_make(orientation, blocks[variant / 20 % 4], stagger);
        grid.origin = (Vector){-3.5, 40};
        size_t sides = orientation == ORIENTATION_HEXAGONAL && side > 0 ? 6 : 4;
        bool holds = true;
        for (int32_t cell = 0; cell < 25; cell++) {
            holds &= edges_part_neighbours(&grid, (GridPlace){cell % 5 - 2, cell / 5 - 2}, sides);
        }
        cr_assert(holds, "variant %d", variant);
    }
}

Test(grid, the_smallest_block_still_has_cells) {
    Grid grid = grid_make(ORIENTATION_STAGGERED, (Size){1, 1}, (Stagger){0});
    cr_assert(edges_part_neighbours(&grid, (GridPlace){1, 1}, 4));
}
