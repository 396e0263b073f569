/* LDtk's tiles and IntGrid values as layers of cells.
 *
 * LDtk may put any number of tiles at any pixel, each with an opacity of its own, while a layer here holds
 * one tile in each cell. So a layer is dealt out into "planes": a tile joins the lowest plane that has its
 * offset and opacity and lies above every tile that it covers. */
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/ldtk/ldtk.h"

#define MOST_PLANES 4096

typedef struct {
    LdtkReader *reader;
    const MapLayer *common;
    const MapTileset *tileset;
    MapTileset *cuttings; /* tiles that do not lie on the set's own grid; may be NULL */
    int32_t cuttings_first_cell;
    Size size;
    Vector shift; /* from a tile's position to its top-left corner */
    size_t first_plane;
    uint16_t *planes_below; /* for each cell, how many planes are at or under its topmost tile */
} Dealer;

static bool layer_size(LdtkReader *reader, const MapLayer *common, Size *size) {
    const Map *map = reader->map;
    int32_t grid = common->block.width;
    *size = (Size){(map->size.width * map->block.width + grid - 1) / grid,
                   (map->size.height * map->block.height + grid - 1) / grid};
    return map_check_size(reader->importer, size->width, size->height, common->span);
}

static MapLayer *add_layer(LdtkReader *reader, const MapLayer *common) {
    MapLayer *layer = LIST_PUSH(reader->importer->arena, &reader->map->layers);
    if (layer != NULL) {
        *layer = *common;
    }
    return layer;
}

static int32_t cell_holding(double pixel, int32_t grid, int32_t count) {
    return (int32_t)fmin(fmax(floor(pixel / grid), 0), count - 1);
}

/* A tile at the edge of its image may be cut short, and then becomes a tile with an area of its own. */
static int32_t cut_tile(Dealer *dealer, Box area) {
    Importer *importer = dealer->reader->importer;
    if (dealer->cuttings == NULL) {
        MapTileset empty = {.span = dealer->tileset->span,
                            .name = property_member_name(importer, dealer->tileset->name, "edges")};
        dealer->cuttings = empty.name != NULL ? arena_copy(importer->arena, &empty, sizeof empty) : NULL;
        dealer->cuttings_first_cell =
            dealer->cuttings != NULL ? ldtk_first_cell(dealer->reader, dealer->cuttings) : 0;
    }
    if (dealer->cuttings_first_cell == 0) {
        return 0;
    }
    MapTileset *set = dealer->cuttings;
    int32_t index = 0;
    while (index < set->tile_count &&
           (set->tiles.items[index].area.x != area.x || set->tiles.items[index].area.y != area.y)) {
        index++;
    }
    MapTile *tile = index == set->tile_count ? LIST_PUSH(importer->arena, &set->tiles) : NULL;
    if (tile != NULL) {
        *tile = (MapTile){.span = set->span, .index = index, .image = dealer->tileset->image, .area = area};
        set->tile_count++;
    }
    return dealer->cuttings_first_cell + index;
}

/* Gives the tile's number in the map, or 0, and its size. */
static int32_t find_tile(Dealer *dealer, Node *node, int32_t first_cell, Box *area) {
    Importer *importer = dealer->reader->importer;
    const MapTileset *set = dealer->tileset;
    int32_t side = set->tile_size.width;
    double source[2] = {0, 0};
    node_numbers(importer, node, "src", source, 2);
    *area = (Box){floor(source[0]), floor(source[1]), 0, 0};
    area->width = fmin(side, set->image->size.width - area->x);
    area->height = fmin(side, set->image->size.height - area->y);
    if (!map_area_fits(*area, set->image)) {
        importer_warn(importer, &rule_import_dropped, node->span,
                      "tiles of layer '%s' that lie outside their image are left out", dealer->common->name);
        return 0;
    }
    double column = (area->x - set->margin) / (side + set->spacing);
    double row = (area->y - set->margin) / (side + set->spacing);
    if (column < 0 || row < 0 || column != floor(column) || row != floor(row) || area->width < side ||
        area->height < side) {
        return cut_tile(dealer, *area);
    }
    return first_cell + (int32_t)row * set->columns + (int32_t)column;
}

static MapLayer *find_plane(Dealer *dealer, size_t *plane, Vector offset, double opacity) {
    Map *map = dealer->reader->map;
    for (; dealer->first_plane + *plane < map->layers.count; ++*plane) {
        MapLayer *layer = &map->layers.items[dealer->first_plane + *plane];
        const Appearance *look = &layer->appearance;
        if (look->offset.x == offset.x && look->offset.y == offset.y && look->opacity == opacity) {
            return layer;
        }
    }
    if (*plane >= MOST_PLANES) {
        importer_error(dealer->reader->importer, &rule_import_limit, dealer->common->span,
                       "narrow the random offsets of its rules",
                       "the stacked and shifted tiles of layer '%s' need more than %d layers of their own",
                       dealer->common->name, MOST_PLANES);
        return NULL;
    }
    MapLayer *layer = add_layer(dealer->reader, dealer->common);
    if (layer != NULL) {
        layer->appearance.offset = offset;
        layer->appearance.opacity = opacity;
    }
    return layer;
}

/* Raises the cells under the box to at least `count` planes, and gives the most that any had. */
static size_t cover(Dealer *dealer, Box box, size_t count) {
    int32_t grid = dealer->common->block.width;
    int32_t right = cell_holding(box.x + box.width - 1, grid, dealer->size.width);
    int32_t bottom = cell_holding(box.y + box.height - 1, grid, dealer->size.height);
    size_t most = 0;
    for (int32_t y = cell_holding(box.y, grid, dealer->size.height); y <= bottom; y++) {
        for (int32_t x = cell_holding(box.x, grid, dealer->size.width); x <= right; x++) {
            uint16_t *below = &dealer->planes_below[(size_t)y * dealer->size.width + x];
            most = *below > most ? *below : most;
            *below = count > *below ? (uint16_t)count : *below;
        }
    }
    return most;
}

static bool deal_tile(Dealer *dealer, Node *node, int32_t first_cell) {
    Importer *importer = dealer->reader->importer;
    Box box;
    int32_t number = find_tile(dealer, node, first_cell, &box);
    if (number == 0) {
        return importer_going(importer);
    }
    double position[2] = {0, 0};
    node_numbers(importer, node, "px", position, 2);
    int64_t flips = node_integer(importer, node, "f", 0, 3, 0);
    int32_t side = dealer->tileset->tile_size.width;
    box.x = round(position[0] + dealer->shift.x) + ((flips & 1) != 0 ? side - box.width : 0);
    box.y = round(position[1] + dealer->shift.y) + ((flips & 2) != 0 ? side - box.height : 0);

    int32_t grid = dealer->common->block.width;
    MapCell cell = {cell_holding(box.x, grid, dealer->size.width),
                    cell_holding(box.y + box.height - 1, grid, dealer->size.height),
                    (Cell)number | ((flips & 1) != 0 ? CELL_FLIP_HORIZONTAL : 0) |
                        ((flips & 2) != 0 ? CELL_FLIP_VERTICAL : 0)};
    /* A tile stands on its block's bottom-left corner. */
    const Appearance *look = &dealer->common->appearance;
    Vector offset = {look->offset.x + box.x - cell.x * grid,
                     look->offset.y + box.y + box.height - (cell.y + 1) * grid};
    double opacity = round(look->opacity * node_fraction(importer, node, "a") * 1000) / 1000;
    size_t plane = cover(dealer, box, 0);
    MapLayer *layer = find_plane(dealer, &plane, offset, opacity);
    cover(dealer, box, plane + 1);
    return layer != NULL && map_add_cell(importer, layer, cell);
}

void ldtk_read_tiles(LdtkReader *reader, Node *instance, const MapLayer *common) {
    Importer *importer = reader->importer;
    Node *tile = node_items(instance, "gridTiles");
    tile = tile != NULL ? tile : node_items(instance, "autoLayerTiles");
    Node *tileset_definition = ldtk_definition(reader, instance, "__tilesetDefUid");
    if (tile != NULL && tileset_definition == NULL) {
        importer_warn(importer, &rule_import_dropped, common->span,
                      "the tiles of layer '%s' are left out: it has no tile set", common->name);
    }
    Dealer dealer = {.reader = reader, .common = common, .first_plane = reader->map->layers.count};
    dealer.tileset = tile != NULL ? ldtk_tileset(reader, tileset_definition) : NULL;
    if (dealer.tileset == NULL || !layer_size(reader, common, &dealer.size)) {
        return;
    }
    Node *definition = ldtk_definition(reader, instance, "layerDefUid");
    Vector pivot = node_vector(importer, definition, "tilePivotX", "tilePivotY", 0);
    int32_t spare = common->block.width - dealer.tileset->tile_size.width;
    dealer.shift = (Vector){pivot.x * spare, pivot.y * spare};
    dealer.planes_below =
        memory_allocate_zeroed((size_t)dealer.size.width * dealer.size.height, sizeof(uint16_t));
    if (dealer.planes_below == NULL) {
        diagnose_out_of_memory(importer->diagnostics);
        importer_fail(importer);
        return;
    }
    int32_t first_cell = dealer.tileset->tile_count > 0 ? ldtk_first_cell(reader, dealer.tileset) : 0;
    while (tile != NULL && deal_tile(&dealer, tile, first_cell)) {
        tile = tile->next;
    }
    memory_free(dealer.planes_below);
}

typedef struct {
    Importer *importer;
    const MapTileset *tileset;
    int32_t first_cell;
    int32_t columns; /* as LDtk counts them */
    Size size;
    MapLayer *layer;
} ValueReader;

static bool add_value(const ValueReader *reader, int64_t place, int64_t value) {
    MapCell cell = {(int32_t)(place % reader->columns), (int32_t)(place / reader->columns), 0};
    for (int32_t index = 0; index < reader->tileset->tile_count && cell.cell == 0; index++) {
        if (reader->tileset->tiles.items[index].properties.items[0].value.integer == value) {
            cell.cell = (Cell)(reader->first_cell + index);
        }
    }
    if (cell.cell == 0 || cell.x >= reader->size.width || cell.y >= reader->size.height) {
        importer_warn(reader->importer, &rule_import_dropped, reader->layer->span,
                      "values of layer '%s' that are not defined, or lie outside the level, are left out",
                      reader->layer->name);
        return importer_going(reader->importer);
    }
    return map_add_cell(reader->importer, reader->layer, cell);
}

static void read_values(const ValueReader *reader, Node *instance) {
    Node *values = node_get(instance, "intGridCsv");
    if (values != NULL && values->kind != NODE_CELLS) {
        importer_error(reader->importer, &rule_import_invalid, values->span, NULL,
                       "'intGridCsv' must be a list of whole numbers");
        return;
    }
    for (size_t place = 0; values != NULL && place < values->cells->count; place++) {
        uint32_t value = values->cells->items[place];
        if (value != 0 && !add_value(reader, (int64_t)place, value)) {
            return;
        }
    }
    /* Before LDtk 0.8, only the cells in use were listed, and values counted from 0. */
    Node *old = values == NULL ? node_items(instance, "intGrid") : NULL;
    for (int64_t last = -1; old != NULL; old = old->next) {
        int64_t place = node_required_integer(reader->importer, old, "coordId", 0, INT32_MAX);
        int64_t value = node_required_integer(reader->importer, old, "v", 0, INT32_MAX);
        if (place != last && !add_value(reader, place, value + 1)) {
            return;
        }
        last = place;
    }
}

void ldtk_read_int_grid(LdtkReader *reader, Node *instance, const MapLayer *common) {
    Importer *importer = reader->importer;
    ValueReader values = {.importer = importer};
    values.tileset =
        ldtk_value_tileset(reader, ldtk_definition(reader, instance, "layerDefUid"), common->block.width);
    if (values.tileset == NULL || !layer_size(reader, common, &values.size)) {
        return;
    }
    values.columns = node_required_integer(importer, instance, "__cWid", 1, INT32_MAX);
    values.first_cell = ldtk_first_cell(reader, values.tileset);
    values.layer = add_layer(reader, common);
    if (values.layer == NULL) {
        return;
    }
    /* LDtk shows the colours only where no rules draw the layer. */
    if (node_items(instance, "autoLayerTiles") != NULL || node_get(instance, "__tilesetDefUid") != NULL) {
        values.layer->appearance.visible = false;
    }
    read_values(&values, instance);
}
