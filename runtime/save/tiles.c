/* Saving the cells that scripts have set. After an edit, a tile is known by its set and its place on the
 * sheet. */
#include "base/strings.h"
#include "runtime/save/capture.h"

typedef struct {
    SaveWork *work;
    SavedTiles tiles;
    const SetTiles *first; /* of the map being visited */
    size_t passed;         /* how many of those have come */
} Visit;

/* Every cell that `init` set is still among the set ones, in the same order. */
static void note_cell(void *context, int32_t column, int32_t row, Cell cell) {
    Visit *visit = context;
    const SetCell *first =
        visit->passed < visit->first->cells.count ? &visit->first->cells.items[visit->passed] : NULL;
    bool has_first = first && first->column == column && first->row == row;
    visit->passed += has_first;
    SavedMap *map = &visit->tiles.maps.items[visit->tiles.maps.count - 1];
    WORK_ADD(visit->work, &map->cells,
             (SavedCell){{column, row, cell}, has_first ? first->cell : 0, has_first});
}

static void note_map(void *context, const char *name, const TileMap *map) {
    Visit *visit = context;
    const Baseline *baseline = &visit->work->stage->baseline;
    assert(visit->tiles.maps.count < baseline->tiles.count);
    visit->first = &baseline->tiles.items[visit->tiles.maps.count];
    visit->passed = 0;
    WORK_ADD(visit->work, &visit->tiles.maps, (SavedMap){.name = name});
    tile_map_visit_changes(map, note_cell, visit);
}

/* NULL if it was skipped. */
static const Object *object_of(const World *world, const TilesetUse *use) {
    const Object *object = scene_data_object(world->data, use->file.path);
    return object && object->tileset ? object : NULL;
}

static SavedTileset describe(const TilesetUse *use, const Object *object) {
    const Tileset *set = object->tileset;
    return (SavedTileset){object->name, use->file.path, use->first_cell, set->tile_count,
                          set->image.path ? set->columns : 0};
}

SavedTiles tiles_capture(SaveWork *work) {
    World *world = &work->stage->world;
    Visit visit = {.work = work};
    stage_require(work->lua, world_visit_tiles(world, note_map, &visit));
    for (size_t index = 0; index < world->scene->tilesets.count; index++) {
        const TilesetUse *use = &world->scene->tilesets.items[index];
        const Object *object = object_of(world, use);
        if (object) {
            WORK_ADD(work, &visit.tiles.sets, describe(use, object));
        }
    }
    return visit.tiles;
}

static TileMap *find_map(const World *world, const SavedMap *saved) {
    const Tiles *tiles = string_map_get(&world->named_tiles, saved->name);
    return tiles ? scene_data_tiles(world->data, tiles) : NULL;
}

/* Passes over what does not fit the map. */
static void set_cell(SaveWork *work, TileMap *map, SetCell place, Cell cell) {
    int32_t tile;
    bool fits = map && place.column < tile_map_size(map).width && place.row < tile_map_size(map).height &&
                (cell == 0 || world_find_tileset(&work->stage->world, cell, &tile));
    stage_require(work->lua, !fits || tile_map_set(map, place.column, place.row, cell));
}

static void set_cells(SaveWork *work, const SavedTiles *tiles, bool first) {
    for (size_t index = 0; index < tiles->maps.count; index++) {
        const SavedMap *saved = &tiles->maps.items[index];
        TileMap *map = find_map(&work->stage->world, saved);
        for (size_t place = 0; place < saved->cells.count; place++) {
            const SavedCell *cell = &saved->cells.items[place];
            if (!first || cell->has_first) {
                set_cell(work, map, cell->now, first ? cell->first : cell->now.cell);
            }
        }
    }
}

void tiles_restore(SaveWork *work, const SavedTiles *tiles) {
    scene_data_undo_tiles(work->stage->world.data);
    set_cells(work, tiles, true);
    baseline_take_tiles(work->lua);
    set_cells(work, tiles, false);
}

/* One that has kept both its name and its file comes first. The result has no tiles if there is none. */
static SavedTileset find_successor(const World *world, const SavedTileset *old) {
    SavedTileset found = {0};
    for (size_t index = 0; index < world->scene->tilesets.count; index++) {
        const TilesetUse *use = &world->scene->tilesets.items[index];
        const Object *object = object_of(world, use);
        if (object && string_equal(object->name, old->name) && string_equal(use->file.path, old->file)) {
            return describe(use, object);
        }
        if (object && !found.name && type_is(object, use->file.path, old->name, old->file)) {
            found = describe(use, object);
        }
    }
    return found;
}

static bool renumber(const SavedTiles *tiles, const SavedTileset *successors, Cell *cell) {
    int64_t number = *cell & CELL_NUMBER_MASK;
    for (size_t index = 0; index < tiles->sets.count; index++) {
        const SavedTileset *old = &tiles->sets.items[index];
        const SavedTileset *new = &successors[index];
        int64_t tile = number - old->first_cell;
        if (tile < 0 || tile >= old->tile_count) {
            continue;
        }
        bool are_sheets = old->columns > 0 && new->columns > 0;
        int64_t moved = are_sheets ? tile / old->columns * new->columns + tile % old->columns : tile;
        *cell = (*cell & ~CELL_NUMBER_MASK) | (Cell)(new->first_cell + moved);
        return moved < new->tile_count && (!are_sheets || tile % old->columns < new->columns);
    }
    return number == 0;
}

void tiles_replay(SaveWork *work, const SavedTiles *tiles) {
    const World *world = &work->stage->world;
    SavedTileset *successors = work_allocate(work, tiles->sets.count, sizeof *successors);
    for (size_t index = 0; index < tiles->sets.count; index++) {
        successors[index] = find_successor(world, &tiles->sets.items[index]);
    }
    for (size_t index = 0; index < tiles->maps.count; index++) {
        const SavedMap *saved = &tiles->maps.items[index];
        TileMap *map = find_map(world, saved);
        for (size_t place = 0; place < saved->cells.count; place++) {
            const SavedCell *old = &saved->cells.items[place];
            Cell cell = old->now.cell;
            if ((!old->has_first || old->first != cell) && renumber(tiles, successors, &cell)) {
                set_cell(work, map, old->now, cell);
            }
        }
    }
}
