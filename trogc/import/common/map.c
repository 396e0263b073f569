/* Building neutral maps. */
#include "trogc/import/common/map.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/sort.h"
#include "formats/schema/grid.h"

const Appearance map_plain_appearance = {
    .parallax = {1, 1}, .opacity = 1, .tint = {255, 255, 255, 255}, .visible = true};

MapLayer *map_add_layer(Importer *importer, Map *map, MapLayerKind kind, const char *name, Span span) {
    MapLayer *layer = LIST_PUSH(importer->arena, &map->layers);
    if (layer == NULL || name == NULL) {
        return NULL;
    }
    *layer = (MapLayer){
        .span = span, .kind = kind, .name = name, .appearance = map_plain_appearance, .scale = {1, 1}};
    return layer;
}

bool map_add_cell(Importer *importer, MapLayer *layer, MapCell cell) {
    MapCell *added = LIST_PUSH(importer->arena, &layer->cells);
    if (added == NULL) {
        return false;
    }
    *added = cell;
    return importer_going(importer);
}

bool map_check_size(Importer *importer, int64_t width, int64_t height, Span span) {
    if (width <= TROG_MAX_GRID && height <= TROG_MAX_GRID) {
        return true;
    }
    return importer_error(
        importer, &rule_import_limit, span, "split it into smaller maps; each becomes a scene",
        "the map is %" PRId64 " by %" PRId64 " tiles, and the limit for a scene is %d by %d", width, height,
        TROG_MAX_GRID, TROG_MAX_GRID);
}

int32_t map_add_tileset(Importer *importer, Map *map, const MapTileset *tileset, int32_t wanted) {
    int64_t first = wanted;
    if (map->tilesets.count > 0) {
        const MapTilesetUse *last = &map->tilesets.items[map->tilesets.count - 1];
        int64_t free_cell = (int64_t)last->first_cell + last->tileset->tile_count;
        first = first < free_cell ? free_cell : first;
    }
    if (first + tileset->tile_count > CELL_NUMBER_MASK) {
        importer_error(importer, &rule_import_limit, tileset->span, NULL,
                       "the map's tile sets hold more than %u tiles", CELL_NUMBER_MASK);
        return 0;
    }
    MapTilesetUse *use = LIST_PUSH(importer->arena, &map->tilesets);
    if (use == NULL) {
        return 0;
    }
    *use = (MapTilesetUse){(int32_t)first, tileset};
    return use->first_cell;
}

static int compare_tiles(const void *first, const void *second) {
    return ((const MapTile *)first)->index - ((const MapTile *)second)->index;
}

/* The far margin need not be there. */
static int32_t count_along(int32_t length, int32_t tile, const MapTileset *tileset) {
    int32_t count = (length - tileset->margin + tileset->spacing) / (tile + tileset->spacing);
    return count > 0 ? count : 0;
}

void map_tileset_finish(Importer *importer, MapTileset *tileset) {
    if (tileset->image != NULL) {
        tileset->columns = count_along(tileset->image->size.width, tileset->tile_size.width, tileset);
        tileset->sheet_count =
            tileset->columns * count_along(tileset->image->size.height, tileset->tile_size.height, tileset);
    }
    tileset->tile_count = tileset->sheet_count;
    sort_stably(tileset->tiles.items, tileset->tiles.count, sizeof(MapTile), compare_tiles);
    for (size_t place = 0; place < tileset->tiles.count; place++) {
        const MapTile *tile = &tileset->tiles.items[place];
        if (place > 0 && tile[-1].index == tile->index) {
            importer_error(importer, &rule_import_invalid, tile->span, NULL, "tile %d is described twice",
                           tile->index);
        }
        if (tile->image != NULL && tile->index >= tileset->tile_count) {
            tileset->tile_count = tile->index + 1;
        }
    }
}

const MapTile *map_tileset_find(const MapTileset *tileset, int32_t index) {
    if (tileset == NULL || tileset->tiles.count == 0) {
        return NULL;
    }
    MapTile wanted = {.index = index};
    return bsearch(&wanted, tileset->tiles.items, tileset->tiles.count, sizeof wanted, compare_tiles);
}

MapPicture map_tileset_picture(const MapTileset *tileset, int32_t index) {
    MapPicture picture = {.tileset = tileset, .index = index, .fill = tileset->object_fill};
    const MapTile *tile = map_tileset_find(tileset, index);
    if (tile != NULL && tile->image != NULL) {
        picture.image = tile->image;
        picture.area = tile->area;
    } else if (index < tileset->sheet_count) {
        assert(tileset->columns > 0 && tileset->image != NULL);
        Size size = tileset->tile_size;
        int32_t x = tileset->margin + index % tileset->columns * (size.width + tileset->spacing);
        int32_t y = tileset->margin + index / tileset->columns * (size.height + tileset->spacing);
        picture.image = tileset->image;
        picture.area = (Box){x, y, size.width, size.height};
    }
    return picture;
}

bool map_area_fits(Box area, const MapImage *image) {
    return area.x >= 0 && area.y >= 0 && area.width >= 1 && area.height >= 1 &&
           area.x + area.width <= image->size.width && area.y + area.height <= image->size.height;
}

Vector map_picture_size(const Map *map, Size blocks) {
    if (!map->isometric) {
        Grid grid = grid_make(map->orientation, map->block, map->stagger);
        return grid_extent(&grid, blocks);
    }
    double side = (double)blocks.width + blocks.height;
    return (Vector){floor(side * map->block.width / 2), floor(side * map->block.height / 2)};
}
