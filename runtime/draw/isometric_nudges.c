/* With an odd block width or height, every other line of diamonds falls between two pixels. Tiled's choice of
 * side follows from the diamond at which it starts drawing: that at the top left of the cells in use, once
 * the tiles' overhang is allowed for. Making the same choice keeps a map looking as it did there. */
#include "runtime/draw/planes.h"

/* Tiled knows which cells are in use only to the nearest chunk. */
#define TILED_CHUNK_SIDE 16

/* The left edge, on the map, of the chunks in use. */
static double used_left_edge(const Scene *scene, TileMap *map, Size block) {
    int32_t first_column = scene->size.width;
    int32_t last_row = 0;
    for (int32_t row = 0; row < scene->size.height; row++) {
        for (int32_t column = 0; column < scene->size.width; column++) {
            if (tile_map_get(map, column, row) != 0) {
                first_column = column < first_column ? column : first_column;
                last_row = row;
                break;
            }
        }
    }
    int32_t chunks_across = first_column / TILED_CHUNK_SIDE - (last_row / TILED_CHUNK_SIDE + 1);
    return map_from_ground(scene, (Vector){0, 0}).x + chunks_across * TILED_CHUNK_SIDE * (block.width / 2.0);
}

LineNudges isometric_nudges(const View *view, TileMap *map, Size block, TileReach reach) {
    Vector start = {(block.width - reach.right) / block.width, -reach.below / block.height};
    double column = floor(start.y + start.x);
    double row = floor(start.y - start.x);
    LineNudges nudges = {0};
    if (block.height % 2 != 0 && start.y <= (column + row + 1) / 2) {
        nudges.by_parity[0].y = nudges.by_parity[1].y = 0.5;
    }
    if (block.width % 2 != 0) {
        /* Play must not read the whole map, so there every layer is taken to reach the map's left edge. */
        double edge = view->as_tiled ? used_left_edge(view->world->scene, map, block) : 0;
        double half = block.width / 2.0;
        double first = edge + (column - row) * half - floor(half);
        double direction = start.x < (column - row) / 2 ? -1 : 1;
        bool first_is_odd = fmod(column - row, 2) != 0;
        nudges.by_parity[first_is_odd].x = trunc(first) - first;
        nudges.by_parity[!first_is_odd].x =
            trunc(first + direction * floor(half)) - (first + direction * half);
    }
    return nudges;
}
