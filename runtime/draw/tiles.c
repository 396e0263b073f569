/* Drawing a `tiles` block. Only the cells whose pictures can reach the screen are read. */
#include "base/limits.h"
#include "formats/schema/grid.h"
#include "runtime/draw/planes.h"
#include "runtime/draw/sprites.h"

/* A turned picture's corners stay within half its diagonal of its centre. */
#define TURNED_REACH (0.5 + SQRT_HALF)

typedef struct {
    DrawList *list;
    const View *view;
    const Plane *plane;
    TileMap *map;
    Size block;
    const char *image_file; /* of the last tile drawn, which the next most often shares */
    const Colour *image_transparent;
    const Image *image;
} TilePainter;

typedef struct {
    const char *file;
    Box source;
} TilePicture;

/* From `first` up to and including `last`. */
typedef struct {
    int32_t first;
    int32_t last;
} Indices;

static void widen_reach(TileReach *reach, const Tileset *set, double width, double height) {
    double offset = fabs(set->offset.x) + fabs(set->offset.y);
    reach->right = fmax(reach->right, fmax(width, height) + fmax(set->offset.x, 0));
    reach->below = fmax(reach->below, set->offset.y);
    if (set->fit == TILE_FIT_NONE) {
        reach->pixels = fmax(reach->pixels, fmax(width, height) + offset);
    } else {
        reach->blocks = fmax(reach->blocks, 1 + offset / fmax(fmin(width, height), 1));
    }
}

TileReach tiles_reach(const World *world) {
    TileReach reach = {0};
    for (size_t index = 0; index < world->tilesets.count; index++) {
        const Tileset *set = world->tilesets.items[index].tileset;
        widen_reach(&reach, set, set->tile_size.width, set->tile_size.height);
        for (size_t place = 0; place < set->tiles.count; place++) {
            const Box *area = set->tiles.items[place].area;
            if (area != NULL) {
                widen_reach(&reach, set, area->width, area->height);
            }
        }
    }
    return reach;
}

/* The tile that an animated one shows now. */
static int32_t current_frame(const Tile *tile, int64_t steps) {
    if (tile->durations.count > 0) {
        size_t count =
            tile->durations.count < tile->frames.count ? tile->durations.count : tile->frames.count;
        return tile->frames
            .items[place_by_durations((IntegerList){tile->durations.items, count}, true, steps) % count];
    }
    double frame = fmod(floor((double)steps * tile->fps / STEPS_PER_SECOND), (double)tile->frames.count);
    return tile->frames.items[frame > 0 ? (size_t)frame : 0];
}

/* The file is NULL if the tile has no picture. */
static TilePicture picture_of(const WorldTileset *set, int32_t index) {
    const Tileset *tileset = set->tileset;
    if (index < 0 || index >= tileset->tile_count) {
        return (TilePicture){0};
    }
    const Tile *tile = set->tiles[index];
    if (tile != NULL && tile->area != NULL) {
        return (TilePicture){tile->image.path != NULL ? tile->image.path : tileset->image.path, *tile->area};
    }
    return (TilePicture){tileset->image.path, sheet_area(index, tileset->columns, tileset->tile_size,
                                                         tileset->margin, tileset->spacing)};
}

/* Where a tile goes on the map, from the bottom-left corner of its block. As in Tiled, it is centred in a
 * slot that stands on that corner, and a diagonal flip turns both without lifting the slot off the corner. */
static Box tile_box(const Tileset *set, Vector slot, Box source, bool diagonal) {
    Vector scale = {slot.x / source.width, slot.y / source.height};
    Vector size = slot;
    if (set->fit == TILE_FIT_CONTAIN) {
        scale.x = scale.y = fmin(scale.x, scale.y);
        size = (Vector){source.width * scale.x, source.height * scale.y};
    }
    if (diagonal) {
        slot = (Vector){slot.y, slot.x};
        size = (Vector){size.y, size.x};
    }
    return (Box){(slot.x - size.x) / 2 + set->offset.x * scale.x,
                 -(slot.y + size.y) / 2 + set->offset.y * scale.y, size.x, size.y};
}

static const Image *image_of(TilePainter *painter, const char *file, const Colour *transparent) {
    if (file != painter->image_file || transparent != painter->image_transparent) {
        painter->image_file = file;
        painter->image_transparent = transparent;
        painter->image = scene_data_image(painter->view->world->data, file, transparent);
    }
    return painter->image;
}

/* `corner` is the block's bottom-left one. */
static void draw_cell(TilePainter *painter, Cell cell, Vector corner) {
    const World *world = painter->view->world;
    int32_t index = 0;
    const WorldTileset *set = world_find_tileset(world, cell, &index);
    if (set == NULL) {
        return;
    }
    TilePicture picture = picture_of(set, index);
    Vector slot = {picture.source.width, picture.source.height};
    if (set->tileset->fit != TILE_FIT_NONE) {
        slot = (Vector){painter->block.width, painter->block.height};
    }
    const Tile *tile = set->tiles[index];
    if (tile != NULL && tile->frames.count > 0) {
        picture = picture_of(set, current_frame(tile, world->steps));
    }
    HexTurn turn = {0};
    if (world->scene->orientation == ORIENTATION_HEXAGONAL) {
        turn = hex_turn_of(cell);
        cell = turn.mirrors;
    }
    Box box = tile_box(set->tileset, slot, picture.source, cell & CELL_FLIP_DIAGONAL);
    box.x += corner.x + painter->plane->look->offset.x;
    box.y += corner.y + painter->plane->look->offset.y;
    Box target = view_place_box(painter->view, box);
    if (picture.file == NULL || (turn.degrees == 0 && !draw_list_shows(painter->list, target))) {
        return;
    }
    DrawCommand command = {.image = image_of(painter, picture.file, set->tileset->transparent),
                           .source = picture.source,
                           .transform = transform_into(target, picture.source, cell),
                           .tint = painter->plane->tint};
    if (turn.degrees != 0) {
        Vector centre = {target.x + target.width / 2, target.y + target.height / 2};
        command.transform = hex_turn_about(command.transform, turn.degrees, centre);
    }
    if (command.image != NULL && painter->plane->add_tile != NULL && turn.degrees == 0) {
        painter->plane->add_tile(painter->list, &command, box, target, cell);
    } else if (command.image != NULL) {
        draw_list_add(painter->list, &command);
    }
}

/* The whole numbers between two bounds that also lie within `limits`. */
static Indices indices_between(double low, double high, Indices limits) {
    if (!(low <= limits.last && high >= limits.first)) {
        return (Indices){0, -1};
    }
    return (Indices){low > limits.first ? (int32_t)ceil(low) : limits.first,
                     high < limits.last ? (int32_t)floor(high) : limits.last};
}

static void draw_row(TilePainter *painter, int32_t row, Indices columns, bool leftwards) {
    int32_t step = leftwards ? -1 : 1;
    int32_t column = leftwards ? columns.last : columns.first;
    while (column >= columns.first && column <= columns.last) {
        const Cell *region = tile_map_region(painter->map, column / REGION_SIDE, row / REGION_SIDE);
        int32_t region_start = column - column % REGION_SIDE;
        int32_t region_end = leftwards ? region_start - 1 : region_start + REGION_SIDE;
        for (; region != NULL && column != region_end && column >= columns.first && column <= columns.last;
             column += step) {
            Cell cell = region[row % REGION_SIDE * REGION_SIDE + column % REGION_SIDE];
            if (cell != 0) {
                draw_cell(
                    painter, cell,
                    (Vector){(double)column * painter->block.width, (row + 1.0) * painter->block.height});
            }
        }
        column = region_end;
    }
}

/* `corners` holds the bottom-left corner of every block that may show. */
static void draw_square_grid(TilePainter *painter, Box corners) {
    Size block = painter->block;
    Indices grid = {0, TROG_MAX_GRID - 1};
    Indices columns =
        indices_between(corners.x / block.width, (corners.x + corners.width) / block.width, grid);
    Indices rows =
        indices_between(corners.y / block.height - 1, (corners.y + corners.height) / block.height - 1, grid);
    DrawOrder order = painter->plane->tiles->draw_order;
    bool upwards = order == DRAW_RIGHT_UP || order == DRAW_LEFT_UP;
    bool leftwards = order == DRAW_LEFT_DOWN || order == DRAW_LEFT_UP;
    for (int32_t done = 0; done <= rows.last - rows.first; done++) {
        draw_row(painter, upwards ? rows.last - done : rows.first + done, columns, leftwards);
    }
}

/* How far the even and the odd lines of diamonds move to reach whole pixels. */
typedef struct {
    Vector by_parity[2];
} LineNudges;

/* With an odd block width or height, every other line of diamonds falls between two pixels. The side that it
 * takes follows from the diamond at the top left, once the tiles' overhang is allowed for, so that a map
 * looks as it did where it was painted. */
static LineNudges line_nudges(Size block, TileReach reach, double edge) {
    Vector start = {(block.width - reach.right) / block.width, -reach.below / block.height};
    double column = floor(start.y + start.x);
    double row = floor(start.y - start.x);
    LineNudges nudges = {0};
    if (block.height % 2 != 0 && start.y <= (column + row + 1) / 2) {
        nudges.by_parity[0].y = nudges.by_parity[1].y = 0.5;
    }
    if (block.width % 2 != 0) {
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

/* Goes down the screen a line of diamonds at a time: `depth` is column + row, and `across` column - row. */
static void draw_isometric_grid(TilePainter *painter, Box corners) {
    Vector half = {painter->block.width / 2.0, painter->block.height / 2.0};
    double left = map_from_ground(painter->view->world->scene, (Vector){0, 0}).x - floor(half.x);
    Indices depths = indices_between(corners.y / half.y - 2, (corners.y + corners.height) / half.y - 2,
                                     (Indices){0, 2 * (TROG_MAX_GRID - 1)});
    LineNudges nudges = line_nudges(painter->block, painter->plane->reach, painter->plane->left_edge);
    for (int32_t depth = depths.first; depth <= depths.last; depth++) {
        Indices columns =
            indices_between(((corners.x - left) / half.x + depth) / 2,
                            ((corners.x + corners.width - left) / half.x + depth) / 2, (Indices){0, depth});
        Vector nudge = nudges.by_parity[depth % 2];
        for (int32_t column = columns.first; column <= columns.last; column++) {
            Cell cell = tile_map_get(painter->map, column, depth - column);
            int32_t across = 2 * column - depth;
            if (cell != 0) {
                draw_cell(painter, cell,
                          (Vector){left + across * half.x + nudge.x, (depth + 2) * half.y + nudge.y});
            }
        }
    }
}

static void draw_staggered_row(TilePainter *painter, const Grid *grid, int32_t row, Indices columns,
                               int32_t step) {
    for (int32_t column = columns.first; column <= columns.last; column += step) {
        Cell cell = tile_map_get(painter->map, column, row);
        if (cell != 0) {
            Vector corner = grid_corner(grid, (GridPlace){column, row});
            draw_cell(painter, cell, (Vector){corner.x, corner.y + grid->cell.y});
        }
    }
}

/* Goes down the screen. Where columns are shifted, each row is two lines, of which the higher comes first. */
static void draw_staggered_grid(TilePainter *painter, Box corners) {
    Grid grid = grid_of_tiles(painter->view->world->scene, painter->plane->tiles);
    grid.origin = (Vector){0, 0}; /* draw_cell adds the offset */
    Size size = tile_map_size(painter->map);
    double top = corners.y - grid.cell.y;
    Indices columns =
        indices_between((corners.x - grid.shift.x) / grid.pitch.x, (corners.x + corners.width) / grid.pitch.x,
                        (Indices){0, size.width - 1});
    Indices rows = indices_between((top - grid.shift.y) / grid.pitch.y, (top + corners.height) / grid.pitch.y,
                                   (Indices){0, size.height - 1});
    bool starts_low = grid_line_is_shifted(&grid, columns.first);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        if (grid.shift.y > 0) {
            draw_staggered_row(painter, &grid, row, (Indices){columns.first + starts_low, columns.last}, 2);
            draw_staggered_row(painter, &grid, row, (Indices){columns.first + !starts_low, columns.last}, 2);
        } else {
            draw_staggered_row(painter, &grid, row, columns, 1);
        }
    }
}

void tiles_draw(DrawList *list, const View *view, const Plane *plane) {
    const Tiles *tiles = plane->tiles;
    TileReach reach = plane->reach;
    const Scene *scene = view->world->scene;
    TilePainter painter = {.list = list,
                           .view = view,
                           .plane = plane,
                           .map = scene_data_tiles(view->world->data, tiles),
                           .block = tiles_block(scene, tiles)};
    if (painter.map == NULL) {
        return;
    }
    double margin = fmax(reach.pixels, reach.blocks * fmax(painter.block.width, painter.block.height)) + 1;
    if (scene->orientation == ORIENTATION_HEXAGONAL) {
        margin *= TURNED_REACH;
    }
    Box extent = view_extent(view);
    Box corners = {extent.x - tiles->appearance.offset.x - margin,
                   extent.y - tiles->appearance.offset.y - margin, extent.width + 2 * margin,
                   extent.height + 2 * margin};
    if (scene->orientation == ORIENTATION_ISOMETRIC) {
        draw_isometric_grid(&painter, corners);
    } else if (orientation_is_staggered(scene->orientation)) {
        draw_staggered_grid(&painter, corners);
    } else {
        draw_square_grid(&painter, corners);
    }
}
