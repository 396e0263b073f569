
#include "base/memory.h"
#include "formats/pack/region.h"
#include "runtime/physics/scenery.h"

/* Where a tile's outlines go: they are written within a box of `size`, which the transform places. */
typedef struct {
    Vector size;
    Transform transform;
} TileFrame;

static bool is_isometric(const TileGrid *grid) {
    return grid->world->scene->orientation == ORIENTATION_ISOMETRIC;
}

static Vector transposed(Vector vector) {
    return (Vector){vector.y, vector.x};
}

static void transpose(Transform *transform) {
    *transform =
        (Transform){transform->yx, transform->yy, transform->y, transform->xx, transform->xy, transform->x};
}

static void mirror_x(Transform *transform, double width) {
    transform->xx = -transform->xx;
    transform->xy = -transform->xy;
    transform->x = width - transform->x;
}

static void mirror_y(Transform *transform, double height) {
    transform->yx = -transform->yx;
    transform->yy = -transform->yy;
    transform->y = height - transform->y;
}

/* Flips mirror the diamond on the screen, whose axes are the diagonals of the block on the ground. */
static TileFrame frame_on_ground(const TileGrid *grid, Cell cell) {
    TileFrame frame = {grid->block, {.xx = 1, .yy = 1}};
    if (cell & CELL_FLIP_DIAGONAL) {
        mirror_y(&frame.transform, grid->block.y);
    }
    if (cell & CELL_FLIP_HORIZONTAL) {
        transpose(&frame.transform);
    }
    if (cell & CELL_FLIP_VERTICAL) {
        transpose(&frame.transform);
        mirror_x(&frame.transform, grid->block.x);
        mirror_y(&frame.transform, grid->block.y);
    }
    return frame;
}

/* Follows the picture, which is centred in a slot that stands on the block's bottom-left corner. */
static TileFrame frame_of_picture(const TileGrid *grid, const Tileset *set, const Tile *tile, Cell cell) {
    Vector size = {set->tile_size.width, set->tile_size.height};
    if (tile->area) {
        size = (Vector){tile->area->width, tile->area->height};
    }
    Vector slot = size;
    Vector scale = {1, 1};
    if (set->fit != TILE_FIT_NONE && size.x > 0 && size.y > 0) {
        slot = grid->block;
        scale = (Vector){slot.x / size.x, slot.y / size.y};
    }
    if (set->fit == TILE_FIT_CONTAIN) {
        scale.x = lesser(scale.x, scale.y);
        scale.y = scale.x;
    }
    Vector shown = {size.x * scale.x, size.y * scale.y};
    HexTurn turn = {0};
    if (grid->world->scene->orientation == ORIENTATION_HEXAGONAL) {
        turn = hex_turn_of(cell);
        cell = turn.mirrors;
    }
    TileFrame frame = {size, {.xx = scale.x, .yy = scale.y}};
    if (cell & CELL_FLIP_DIAGONAL) {
        transpose(&frame.transform);
        shown = transposed(shown);
        slot = transposed(slot);
    }
    if (cell & CELL_FLIP_HORIZONTAL) {
        mirror_x(&frame.transform, shown.x);
    }
    if (cell & CELL_FLIP_VERTICAL) {
        mirror_y(&frame.transform, shown.y);
    }
    if (turn.degrees != 0) {
        frame.transform = hex_turn_about(frame.transform, turn.degrees, scaled(shown, 0.5));
    }
    frame.transform.x += (slot.x - shown.x) / 2 + set->offset.x * scale.x;
    frame.transform.y += grid->cells.cell.y - (slot.y + shown.y) / 2 + set->offset.y * scale.y;
    return frame;
}

static void search_box(const SolidSearch *search, Box box, const Transform *transform, bool one_way) {
    solid_search_figure(search, &(Figure){.is_box = true, .box = box}, transform, NULL, one_way);
}

/* A box, a diamond or a hexagon. */
static void search_whole_cell(const TileGrid *grid, Vector corner, bool one_way, const SolidSearch *search) {
    if (is_zero(grid->cells.shift)) {
        solid_search_box(search, bounds_moved((Bounds){0, 0, grid->block.x, grid->block.y}, corner), NULL,
                         one_way);
        return;
    }
    Transform transform = {.xx = 1, .yy = 1, .x = corner.x, .y = corner.y};
    Vector corners[GRID_MOST_SIDES];
    ConvexPiece outline = {.points = {.items = corners, .count = grid_outline(&grid->cells, corners)}};
    solid_search_figure(search, &(Figure){.pieces = {.items = &outline, .count = 1}}, &transform, NULL,
                        one_way);
}

static bool has_parts(const Tile *tile) {
    return tile->quadrants.count > 0 || tile->outline.box || tile->pieces.count > 0 || tile->shapes.count > 0;
}

/* As most tiles' pictures do. */
static bool lies_on_its_cell(const TileGrid *grid, const Tileset *set, const Tile *tile, Cell cell) {
    return !(cell & ~CELL_NUMBER_MASK) && !tile->area && is_zero(set->offset) &&
           set->tile_size.width == grid->block.x && set->tile_size.height == grid->block.y;
}

static void search_tile(const TileGrid *grid, const Tileset *set, const Tile *tile, Cell cell, Vector corner,
                        const SolidSearch *search) {
    if (!tile || !(tile->solid || tile->one_way || has_parts(tile))) {
        return;
    }
    if (!has_parts(tile) && (!is_zero(grid->cells.shift) || lies_on_its_cell(grid, set, tile, cell))) {
        search_whole_cell(grid, corner, tile->one_way, search);
        return;
    }
    TileFrame frame =
        is_isometric(grid) ? frame_on_ground(grid, cell) : frame_of_picture(grid, set, tile, cell);
    frame.transform.x += corner.x;
    frame.transform.y += corner.y;
    if (!has_parts(tile)) {
        search_box(search, (Box){0, 0, frame.size.x, frame.size.y}, &frame.transform, tile->one_way);
        return;
    }
    Vector half = scaled(frame.size, 0.5);
    for (size_t index = 0; index < tile->quadrants.count && index < 4; index++) {
        if (tile->quadrants.items[index]) {
            Box quarter = {index % 2 ? half.x : 0, index >= 2 ? half.y : 0, half.x, half.y};
            search_box(search, quarter, &frame.transform, tile->one_way);
        }
    }
    Figure figure = figure_of_outline(&tile->outline, tile->pieces);
    solid_search_figure(search, &figure, &frame.transform, NULL, tile->one_way);
    for (size_t index = 0; index < tile->shapes.count; index++) {
        const Shape *shape = &tile->shapes.items[index];
        figure = figure_of_outline(&shape->outline, shape->pieces);
        solid_search_figure(search, &figure, &frame.transform, NULL, shape->one_way || tile->one_way);
    }
}

static void search_cell(const TileGrid *grid, Cell cell, Vector corner, const SolidSearch *search) {
    if (grid->tiles->solid) {
        search_whole_cell(grid, corner, false, search);
        return;
    }
    int32_t index = 0;
    const WorldTileset *set = world_find_tileset(grid->world, cell, &index);
    if (set) {
        search_tile(grid, set->tileset, set->tiles[index], cell, corner, search);
    }
}

static void widen_reach(void *context, const Solid *solid) {
    Bounds *reach = context;
    *reach = bounds_union(*reach, solid->piece.bounds);
}

/* Between them, these flips take an outline to each of its extremes. Only hexagons need more than four. */
static Bounds measure_reach(const TileGrid *grid) {
    static const Cell flips[] = {0,
                                 CELL_FLIP_HORIZONTAL | CELL_FLIP_VERTICAL,
                                 CELL_FLIP_DIAGONAL,
                                 CELL_FLIP_HORIZONTAL | CELL_FLIP_VERTICAL | CELL_FLIP_DIAGONAL,
                                 CELL_FLIP_HORIZONTAL | CELL_FLIP_DIAGONAL,
                                 CELL_FLIP_VERTICAL | CELL_FLIP_DIAGONAL,
                                 CELL_TURN_THIRD,
                                 CELL_FLIP_HORIZONTAL | CELL_FLIP_VERTICAL | CELL_TURN_THIRD,
                                 CELL_FLIP_HORIZONTAL | CELL_TURN_THIRD,
                                 CELL_FLIP_VERTICAL | CELL_TURN_THIRD};
    size_t flip_count = grid->world->scene->orientation == ORIENTATION_HEXAGONAL ? COUNT_OF(flips) : 4;
    Bounds reach = EMPTY_BOUNDS;
    SolidSearch everywhere = {{-INFINITY, -INFINITY, INFINITY, INFINITY}, {0, 0}, widen_reach, &reach, NULL};
    for (size_t place = 0; place < grid->world->tilesets.count; place++) {
        const Tileset *set = grid->world->tilesets.items[place].tileset;
        for (size_t index = 0; index < set->tiles.count; index++) {
            for (size_t flip = 0; flip < flip_count; flip++) {
                search_tile(grid, set, &set->tiles.items[index], flips[flip], (Vector){0, 0}, &everywhere);
            }
        }
    }
    if (is_isometric(grid)) {
        reach = bounds_union(reach, (Bounds){reach.top, reach.left, reach.bottom, reach.right});
    }
    return reach;
}

bool tile_grid_open(TileGrid *grid, const World *world, const Tiles *tiles) {
    Size block = tiles_block(world->scene, tiles);
    if (!tiles->collide || block.width <= 0 || block.height <= 0) {
        return false;
    }
    Grid cells = grid_of_tiles(world->scene, tiles);
    *grid = (TileGrid){world, tiles, cells, .block = {block.width, block.height}};
    if (is_isometric(grid)) {
        grid->block = cells.cell;
    }
    Bounds reach = tiles->solid ? (Bounds){0, 0, cells.cell.x, cells.cell.y} : measure_reach(grid);
    grid->reach = bounds_swept(reach, cells.shift);
    return !bounds_are_empty(grid->reach);
}

/* The first row or column whose corner is past the coordinate. */
static int32_t line_after(double coordinate, double side, int32_t line_count) {
    return (int32_t)clamp(coordinate / side + 1, 0, line_count);
}

/* Asks the map only when it comes to another region. */
typedef struct {
    TileMap *map;
    uint32_t region;
    const Cell *cells;
} CellReader;

static Cell read_cell(CellReader *reader, uint32_t column, uint32_t row) {
    uint32_t region = REGION_KEY(column / REGION_SIDE, row / REGION_SIDE);
    if (region != reader->region) {
        reader->region = region;
        reader->cells =
            tile_map_region(reader->map, (int32_t)(column / REGION_SIDE), (int32_t)(row / REGION_SIDE));
    }
    return reader->cells ? reader->cells[row % REGION_SIDE * REGION_SIDE + column % REGION_SIDE] : 0;
}

void tile_grid_visit(const TileGrid *grid, const SolidSearch *search) {
    /* The corners of the blocks that may matter at the start of the motion. */
    Bounds start = bounds_moved(search->start, scaled(grid->cells.origin, -1));
    Bounds corners = {start.left - grid->reach.right, start.top - grid->reach.bottom,
                      start.right - grid->reach.left, start.bottom - grid->reach.top};
    Vector motion = search->motion;
    Vector pitch = grid->cells.pitch;
    Bounds swept = bounds_swept(corners, motion);
    TileMap *map = scene_data_tiles(grid->world->data, grid->tiles);
    Size size = map ? tile_map_size(map) : (Size){0, 0};
    CellReader reader = {map, UINT32_MAX, NULL};
    int32_t end_row = line_after(swept.bottom, pitch.y, size.height);
    for (int32_t row = line_after(swept.top, pitch.y, size.height); row < end_row; row++) {
        double y = row * pitch.y;
        if (motion.y != 0 && fabs(motion.x) > pitch.x) {
            /* A long motion crosses each row for only a part of its way. */
            double arrives = motion.x * clamp((y - corners.bottom) / motion.y, 0, 1);
            double leaves = motion.x * clamp((y - corners.top) / motion.y, 0, 1);
            swept.left = corners.left + lesser(arrives, leaves);
            swept.right = corners.right + greater(arrives, leaves);
        }
        int32_t end_column = line_after(swept.right, pitch.x, size.width);
        for (int32_t column = line_after(swept.left, pitch.x, size.width); column < end_column; column++) {
            Cell cell = read_cell(&reader, (uint32_t)column, (uint32_t)row);
            if (!(cell & CELL_NUMBER_MASK)) {
                continue;
            }
            if (search->at) {
                *search->at = (PlacedCell){grid->tiles, column, row, cell};
            }
            search_cell(grid, cell, grid_corner(&grid->cells, (GridPlace){column, row}), search);
        }
    }
}
