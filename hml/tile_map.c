/* The cells of a scene. A region is leased from the cache while it is in use. The first change to one makes a
 * copy that belongs to the scene, which is how changes outlive eviction and leave the shared region alone. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "formats/pack/region.h"
#include "hml/loading.h"

/* How far beyond the view regions are fetched, in cells. */
#define FOCUS_MARGIN 32
/* The focus is looked at again when it has moved this many cells, or after this many steps. */
#define FOCUS_STRIDE 8
#define FOCUS_STEPS 32

typedef struct {
    Cell cells[REGION_CELLS];
    uint64_t was_set[REGION_SIDE]; /* a bit for each cell */
} ChangedRegion;

typedef struct {
    Lease lease;
    ChangedRegion *changed;
    ChangedRegion *spare; /* what `changed` was, until its changes were undone */
    uint32_t part;
    bool is_packed;
} RegionSlot;

struct TileMap {
    SceneData *data;
    const Tiles *tiles;
    Size grid;         /* in cells */
    Size across;       /* in regions */
    RegionSlot *slots; /* row by row; NULL until the map is first asked for */
    bool was_read;     /* until then none of its regions is prefetched */
};

bool tile_maps_prepare(SceneData *data) {
    const Scene *scene = &data->packed->scene;
    size_t count = 0;
    for (size_t index = 0; index < scene->layers.count; index++) {
        count += scene->layers.items[index].tiles.count;
    }
    data->maps = scene_data_allocate(data, count, sizeof *data->maps);
    for (size_t number = 0; data->maps && number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            const Tiles *tiles = &layer->tiles.items[index];
            Size grid = tiles_grid(scene, tiles);
            data->maps[data->map_count++] =
                (TileMap){.data = data, .tiles = tiles, .grid = grid, .across = regions_across(grid)};
        }
    }
    return data->maps != NULL;
}

static RegionSlot *slot_at(const TileMap *map, int32_t region_x, int32_t region_y) {
    assert(region_x >= 0 && region_x < map->across.width && region_y >= 0 && region_y < map->across.height);
    return &map->slots[region_y * map->across.width + region_x];
}

static bool make_slots(TileMap *map) {
    size_t count = (size_t)map->across.width * (size_t)map->across.height;
    if (!scene_data_add_live_bytes(map->data, count * sizeof *map->slots)) {
        return false;
    }
    map->slots = scene_data_allocate(map->data, count, sizeof *map->slots);
    for (size_t index = 0; map->slots && index < map->tiles->regions.count; index++) {
        int32_t key = map->tiles->regions.items[index];
        RegionSlot *slot = slot_at(map, key % REGION_KEY(0, 1), key / REGION_KEY(0, 1));
        slot->is_packed = true;
        slot->part = (uint32_t)map->tiles->first_part + (uint32_t)index;
    }
    return map->slots != NULL;
}

TileMap *scene_data_tiles(SceneData *data, const Tiles *tiles) {
    const Scene *scene = &data->packed->scene;
    TileMap *first_of_layer = data->maps;
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        size_t index = ((uintptr_t)tiles - (uintptr_t)layer->tiles.items) / sizeof *tiles;
        if (index < layer->tiles.count) {
            TileMap *map = first_of_layer + index;
            return map->slots || make_slots(map) ? map : NULL;
        }
        first_of_layer += layer->tiles.count;
    }
    return NULL;
}

static const Cell *slot_cells(TileMap *map, RegionSlot *slot) {
    SceneData *data = map->data;
    map->was_read = true;
    if (slot->changed) {
        return slot->changed->cells;
    }
    if (slot->lease.resource) {
        slot->lease.used_at = data->session->step;
    } else if (!slot->is_packed ||
               !scene_data_lease(data, &slot->lease,
                                 (ResourceKey){.entry = data->packed->tiles, .part = slot->part})) {
        return NULL;
    }
    return slot->lease.resource->cells;
}

const Cell *tile_map_region(TileMap *map, int32_t region_x, int32_t region_y) {
    if (region_x < 0 || region_y < 0 || region_x >= map->across.width || region_y >= map->across.height) {
        return NULL;
    }
    return slot_cells(map, slot_at(map, region_x, region_y));
}

Size tile_map_size(const TileMap *map) {
    return map->grid;
}

static bool is_inside(const TileMap *map, int32_t column, int32_t row) {
    return column >= 0 && row >= 0 && column < map->grid.width && row < map->grid.height;
}

Cell tile_map_get(TileMap *map, int32_t column, int32_t row) {
    if (!is_inside(map, column, row)) {
        return 0;
    }
    const Cell *cells = slot_cells(map, slot_at(map, column / REGION_SIDE, row / REGION_SIDE));
    return cells ? cells[row % REGION_SIDE * REGION_SIDE + column % REGION_SIDE] : 0;
}

static bool copy_for_change(TileMap *map, RegionSlot *slot) {
    const Cell *cells = slot_cells(map, slot);
    if ((slot->is_packed && !cells) ||
        (!slot->spare && !scene_data_add_live_bytes(map->data, sizeof *slot->changed))) {
        return false;
    }
    slot->changed = slot->spare ? memset(slot->spare, 0, sizeof *slot->spare)
                                : scene_data_allocate(map->data, 1, sizeof *slot->changed);
    if (slot->changed && cells) {
        memcpy(slot->changed->cells, cells, sizeof slot->changed->cells);
    }
    return slot->changed != NULL;
}

static void note_change(SceneData *data, TileChange change) {
    data->tile_changes[data->tile_change_count++ % REMEMBERED_TILE_CHANGES] = change;
}

uint64_t scene_data_tile_change_count(const SceneData *data) {
    return data->tile_change_count;
}

const TileChange *scene_data_tile_change(const SceneData *data, uint64_t number) {
    const TileChange *change = &data->tile_changes[number % REMEMBERED_TILE_CHANGES];
    return data->tile_change_count - number <= REMEMBERED_TILE_CHANGES && change->tiles ? change : NULL;
}

bool tile_map_set(TileMap *map, int32_t column, int32_t row, Cell cell) {
    if (!is_inside(map, column, row)) {
        return false;
    }
    RegionSlot *slot = slot_at(map, column / REGION_SIDE, row / REGION_SIDE);
    if (!slot->changed && !copy_for_change(map, slot)) {
        return false;
    }
    Cell *place = &slot->changed->cells[row % REGION_SIDE * REGION_SIDE + column % REGION_SIDE];
    if (*place != cell) {
        note_change(map->data, (TileChange){map->tiles, column, row});
    }
    *place = cell;
    slot->changed->was_set[row % REGION_SIDE] |= (uint64_t)1 << (column % REGION_SIDE);
    return true;
}

void scene_data_undo_tiles(SceneData *data) {
    note_change(data, (TileChange){0});
    for (TileMap *map = data->maps; map < data->maps + data->map_count; map++) {
        for (int32_t index = 0; map->slots && index < map->across.width * map->across.height; index++) {
            RegionSlot *slot = &map->slots[index];
            slot->spare = slot->changed ? slot->changed : slot->spare;
            slot->changed = NULL;
        }
    }
}

void tile_map_visit_changes(const TileMap *map, TileChangeVisitor *visit, void *context) {
    for (int32_t index = 0; index < map->across.width * map->across.height; index++) {
        const ChangedRegion *changed = map->slots[index].changed;
        for (int32_t place = 0; changed && place < (int32_t)REGION_CELLS; place++) {
            if (changed->was_set[place / REGION_SIDE] >> (place % REGION_SIDE) & 1) {
                visit(context, index % map->across.width * REGION_SIDE + place % REGION_SIDE,
                      index / map->across.width * REGION_SIDE + place / REGION_SIDE, changed->cells[place]);
            }
        }
    }
}

void scene_data_focus(SceneData *data, Box cells) {
    Box old = data->focus;
    double change = fabs(cells.x - old.x) + fabs(cells.y - old.y) + fabs(cells.width - old.width) +
                    fabs(cells.height - old.height);
    if (!data->has_focus || !(change < FOCUS_STRIDE)) {
        data->focus = cells;
        data->has_focus = true;
        data->focus_has_moved = true;
    }
}

typedef struct {
    int32_t first;
    int32_t last;
} RegionRange;

static int32_t region_of(int32_t across, double cell) {
    return (int32_t)fmin(fmax(cell / REGION_SIDE, 0), across - 1);
}

/* The regions around a stretch of the scene's cells, for a map that has its own block size and parallax. */
static RegionRange range_around(int32_t across, double start, double length, double parallax,
                                int32_t scene_block, int32_t own_block) {
    double scale = own_block > 0 ? (double)scene_block / own_block : 1;
    return (RegionRange){region_of(across, start * parallax * scale - FOCUS_MARGIN),
                         region_of(across, (start * parallax + length) * scale + FOCUS_MARGIN)};
}

static void follow_focus(TileMap *map, RegionList *wanted) {
    Box focus = map->data->focus;
    Size block = map->data->packed->scene.block;
    Vector parallax = map->tiles->appearance.parallax;
    RegionRange columns = range_around(map->across.width, focus.x, focus.width, parallax.x, block.width,
                                       map->tiles->block.width);
    RegionRange rows = range_around(map->across.height, focus.y, focus.height, parallax.y, block.height,
                                    map->tiles->block.height);
    for (int32_t region_y = rows.first; region_y <= rows.last; region_y++) {
        for (int32_t region_x = columns.first; region_x <= columns.last; region_x++) {
            RegionSlot *slot = slot_at(map, region_x, region_y);
            if (slot->changed || !slot->is_packed) {
                continue;
            }
            if (slot->lease.resource) {
                slot->lease.used_at = map->data->session->step;
            } else if (map->data->focus_has_moved && wanted->count < MOST_PREFETCHED_REGIONS) {
                wanted->parts[wanted->count++] = slot->part;
            }
        }
    }
}

void tile_maps_follow_focus(SceneData *data) {
    if (!data->has_focus || (!data->focus_has_moved && data->session->step % FOCUS_STEPS != 0)) {
        return;
    }
    RegionList wanted = {.entry = data->packed->tiles};
    for (size_t index = 0; index < data->map_count; index++) {
        if (data->maps[index].was_read) {
            follow_focus(&data->maps[index], &wanted);
        }
    }
    data->focus_has_moved = false;
    prefetcher_want_regions(data->session->prefetcher, data->level, &wanted);
}
