/* Finding a scene's tile sets by cell, and its tiles by name. */

#include "base/sort.h"
#include "runtime/world/world.h"

static int compare_tilesets(const void *first, const void *second) {
    int32_t one = ((const WorldTileset *)first)->first_cell;
    int32_t other = ((const WorldTileset *)second)->first_cell;
    return (one > other) - (one < other);
}

static bool add_tileset(World *world, int32_t first_cell, const Tileset *tileset) {
    WorldTileset *set = LIST_PUSH(&world->arena, &world->tilesets);
    const Tile **tiles = arena_allocate(&world->arena, (size_t)tileset->tile_count, sizeof *tiles);
    if (world->arena.failed) {
        return false;
    }
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        if (tile->index >= 0 && tile->index < tileset->tile_count) {
            tiles[tile->index] = tile;
        }
    }
    *set = (WorldTileset){first_cell, tileset, tiles};
    return true;
}

bool world_open_tiles(World *world) {
    for (size_t index = 0; index < world->scene->tilesets.count; index++) {
        const TilesetUse *use = &world->scene->tilesets.items[index];
        const Object *object = scene_data_object(world->data, use->file.path);
        if (object && object->tileset && !add_tileset(world, use->first_cell, object->tileset)) {
            return false;
        }
    }
    sort_stably(world->tilesets.items, world->tilesets.count, sizeof(WorldTileset), compare_tilesets);
    for (size_t number = 0; number < world->scene->layers.count; number++) {
        const Layer *layer = &world->scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            Tiles *tiles = &layer->tiles.items[index];
            if (tiles->name && !string_map_get(&world->named_tiles, tiles->name) &&
                !string_map_put(&world->arena, &world->named_tiles, tiles->name, tiles)) {
                return false;
            }
        }
    }
    return true;
}

bool world_names_tiles(const World *world, const Tiles *tiles) {
    return tiles->name && string_map_get(&world->named_tiles, tiles->name) == tiles;
}

bool world_visit_tiles(World *world, TilesVisitor *visit, void *context) {
    for (size_t number = 0; number < world->scene->layers.count; number++) {
        const Layer *layer = &world->scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            const Tiles *tiles = &layer->tiles.items[index];
            if (!world_names_tiles(world, tiles)) {
                continue;
            }
            const TileMap *map = scene_data_tiles(world->data, tiles);
            if (!map) {
                return false;
            }
            visit(context, tiles->name, map);
        }
    }
    return true;
}
