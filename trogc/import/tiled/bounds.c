/* Where a Tiled map starts and ends: as a scene, and in Tiled's own picture of it. */
#include <math.h>

#include "base/limits.h"
#include "formats/schema/grid.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

/* Tiled's infinite maps grow by squares of this many cells. */
#define CHUNK_SIDE 16

typedef struct {
    int64_t left;
    int64_t top;
    int64_t right; /* past the last cell */
    int64_t bottom;
} CellBounds;

static void include_cells(CellBounds *bounds, const Map *map) {
    for (size_t index = 0; index < map->layers.count; index++) {
        const MapLayer *layer = &map->layers.items[index];
        for (size_t place = 0; place < layer->cells.count; place++) {
            MapCell cell = layer->cells.items[place];
            bounds->left = cell.x < bounds->left ? cell.x : bounds->left;
            bounds->top = cell.y < bounds->top ? cell.y : bounds->top;
            bounds->right = cell.x >= bounds->right ? cell.x + 1 : bounds->right;
            bounds->bottom = cell.y >= bounds->bottom ? cell.y + 1 : bounds->bottom;
        }
    }
}

static int64_t chunk_start(int64_t cell) {
    return cell - (cell % CHUNK_SIDE + CHUNK_SIDE) % CHUNK_SIDE;
}

static bool fits_scene(CellBounds bounds) {
    return bounds.right - bounds.left <= TROG_MAX_GRID && bounds.bottom - bounds.top <= TROG_MAX_GRID;
}

/* An infinite map takes the bounds that Tiled shows, in whole chunks, if a scene can be that large. */
static CellBounds find_bounds(const TiledReader *reader, const Map *map) {
    CellBounds used = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    CellBounds declared = {0, 0, map->size.width, map->size.height};
    include_cells(reader->infinite ? &used : &declared, map);
    if (used.left > used.right) {
        return declared;
    }
    CellBounds chunks = {chunk_start(used.left), chunk_start(used.top),
                         chunk_start(used.right - 1) + CHUNK_SIDE, chunk_start(used.bottom - 1) + CHUNK_SIDE};
    return fits_scene(chunks) ? chunks : used;
}

static void shift_layer(MapLayer *layer, CellBounds bounds, Vector on_ground, Vector on_screen) {
    for (size_t place = 0; place < layer->cells.count; place++) {
        layer->cells.items[place].x -= (int32_t)bounds.left;
        layer->cells.items[place].y -= (int32_t)bounds.top;
    }
    for (size_t place = 0; place < layer->objects.count; place++) {
        layer->objects.items[place].position.x += on_ground.x;
        layer->objects.items[place].position.y += on_ground.y;
    }
    if (layer->kind == LAYER_IMAGE) {
        layer->at = on_screen;
    }
}

/* Tiled's picture grows on each side by the largest offset of any layer, shown or not, in that direction. */
static Box grow_by_offsets(const Map *map, Box area) {
    Vector before = {0, 0};
    Vector after = {0, 0};
    for (size_t index = 0; index < map->layers.count; index++) {
        Vector offset = map->layers.items[index].appearance.offset;
        before = (Vector){fmax(before.x, ceil(-offset.x)), fmax(before.y, ceil(-offset.y))};
        after = (Vector){fmax(after.x, ceil(offset.x)), fmax(after.y, ceil(offset.y))};
    }
    return (Box){area.x - before.x, area.y - before.y, area.width + before.x + after.x,
                 area.height + before.y + after.y};
}

/* What Tiled 1.8 exports, in its own pixels, before layers' offsets. It takes an infinite isometric map's
 * left edge from the same sum as its top, which is off centre. */
static Box exported_area(const TiledReader *reader, const Map *map) {
    CellBounds bounds = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    if (!reader->infinite) {
        bounds = (CellBounds){0, 0, map->size.width, map->size.height};
    } else {
        include_cells(&bounds, map);
        bounds = bounds.left > bounds.right ? (CellBounds){0, 0, 1, 1} : find_bounds(reader, map);
    }
    Vector size = map_picture_size(
        map, (Size){(int32_t)(bounds.right - bounds.left), (int32_t)(bounds.bottom - bounds.top)});
    Vector corner = {(double)bounds.left, (double)bounds.top};
    if (map->isometric) {
        corner.x = corner.y = (corner.x + corner.y) / 2;
        return (Box){corner.x * map->block.width, corner.y * map->block.height, size.x, size.y};
    }
    Grid grid = grid_make(map->orientation, map->block, map->stagger);
    /* It leaves no room for the shift of a map's only row or column. */
    if (grid_line_is_shifted(&grid, 0)) {
        size.x -= bounds.bottom - bounds.top == 1 ? grid.shift.x : 0;
        size.y -= bounds.right - bounds.left == 1 ? grid.shift.y : 0;
    }
    return (Box){corner.x * grid.pitch.x, corner.y * grid.pitch.y, size.x, size.y};
}

void tiled_move_to_origin(const TiledReader *reader, Map *map) {
    CellBounds bounds = find_bounds(reader, map);
    if (!map_check_size(reader->importer, bounds.right - bounds.left, bounds.bottom - bounds.top,
                        map->span)) {
        return;
    }
    Box exported = grow_by_offsets(map, exported_area(reader, map));
    Size size = {(int32_t)(bounds.right - bounds.left), (int32_t)(bounds.bottom - bounds.top)};
    Vector pitch = grid_make(map->orientation, map->block, map->stagger).pitch;
    Vector on_ground = {(double)-bounds.left * pitch.x, (double)-bounds.top * pitch.y};
    Vector on_screen = on_ground;
    if (map->isometric) {
        on_screen.x =
            (double)(bounds.top - bounds.left + size.height - map->size.height) * map->block.width / 2;
        on_screen.y = (double)(-bounds.left - bounds.top) * map->block.height / 2;
    }
    for (size_t index = 0; index < map->layers.count; index++) {
        shift_layer(&map->layers.items[index], bounds, on_ground, on_screen);
    }
    map->size = size;
    /* The rows or columns that were shifted must stay so under their new numbers. */
    if ((map->stagger.axis == STAGGER_X ? bounds.left : bounds.top) % 2 != 0) {
        map->stagger.index = map->stagger.index == STAGGER_ODD ? STAGGER_EVEN : STAGGER_ODD;
    }
    map->exported = (Box){floor(exported.x + on_screen.x), floor(exported.y + on_screen.y), exported.width,
                          exported.height};
    map->parallax_origin.x += on_screen.x;
    map->parallax_origin.y += on_screen.y;
    if (bounds.left != 0 || bounds.top != 0) {
        properties_add_number(reader->importer, &map->properties, "map_left", -on_ground.x, map->span);
        properties_add_number(reader->importer, &map->properties, "map_top", -on_ground.y, map->span);
    }
}
