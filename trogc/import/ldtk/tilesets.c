/* LDtk's tile sets, and those made to stand for the values of IntGrid layers. */
#include <stdlib.h>

#include "base/limits.h"
#include "base/strings.h"
#include "trogc/import/common/images.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/ldtk/ldtk.h"

static const char *cache_key(LdtkReader *reader, Node *definition) {
    return arena_format(reader->importer->arena, "%u:%u", definition->span.line, definition->span.column);
}

static MapTile *tile_to_describe(Importer *importer, Node *definition, MapTileset *set, size_t *places,
                                 const Node *id) {
    if (id == NULL || id->kind != NODE_INTEGER || id->integer < 0 || id->integer > INT32_MAX) {
        return NULL;
    }
    /* LDtk counts a column of part tiles at the right edge, and a scene does not. The image may also have
     * changed since it counted. */
    int64_t width = node_integer(importer, definition, "pxWid", 0, INT32_MAX, 0);
    width = width > 0 ? width : set->image->size.width;
    int32_t step = set->tile_size.width + set->spacing;
    int64_t ldtk_columns = (width - 2 * (int64_t)set->margin + step - 1) / step;
    ldtk_columns = ldtk_columns > 0 ? ldtk_columns : 1;
    int64_t index = id->integer / ldtk_columns * set->columns + id->integer % ldtk_columns;
    if (id->integer % ldtk_columns >= set->columns || index >= set->sheet_count) {
        importer_warn(importer, &rule_import_dropped, id->span,
                      "tags and data of tiles that are not wholly within the image of '%s' are left out",
                      set->name);
        return NULL;
    }
    if (places[index] == 0) {
        MapTile *tile = LIST_PUSH(importer->arena, &set->tiles);
        if (tile == NULL) {
            return NULL;
        }
        *tile = (MapTile){.span = id->span, .index = (int32_t)index};
        places[index] = set->tiles.count;
    }
    return &set->tiles.items[places[index] - 1];
}

static void read_tile_notes(Importer *importer, Node *definition, MapTileset *set) {
    Node *tag = node_items(definition, "enumTags");
    Node *note = node_items(definition, "customData");
    size_t *places = tag != NULL || note != NULL
                         ? arena_allocate(importer->arena, set->sheet_count, sizeof *places)
                         : NULL;
    for (; places != NULL && tag != NULL; tag = tag->next) {
        const char *name = node_text(importer, tag, "enumValueId", "");
        for (Node *id = node_items(tag, "tileIds"); id != NULL; id = id->next) {
            MapTile *tile = tile_to_describe(importer, definition, set, places, id);
            if (tile != NULL) {
                properties_add(importer, &tile->properties, name,
                               (Value){.kind = VALUE_BOOLEAN, .boolean = true}, id->span);
                tile->solid = tile->solid || name_means_collision(name);
            }
        }
    }
    for (; places != NULL && note != NULL; note = note->next) {
        MapTile *tile = tile_to_describe(importer, definition, set, places, node_get(note, "tileId"));
        if (tile != NULL) {
            properties_add_text(importer, &tile->properties, "data", node_text(importer, note, "data", ""),
                                note->span);
        }
    }
}

static const MapTileset *read_tileset(LdtkReader *reader, Node *definition) {
    Importer *importer = reader->importer;
    const char *name = node_text(importer, definition, "identifier", "Tiles");
    const char *written = node_text(importer, definition, "relPath", NULL);
    if (written == NULL) {
        importer_warn(importer, &rule_import_dropped, node_span(definition, "identifier"),
                      "pictures from '%s' are left out: %s", name,
                      node_get(definition, "embedAtlas") != NULL ? "these icons are built into LDtk"
                                                                 : "the tile set has no image");
        return NULL;
    }
    const MapImage *image = map_image_load(importer, written, node_span(definition, "relPath"));
    MapTileset *set = image != NULL ? arena_allocate(importer->arena, 1, sizeof *set) : NULL;
    if (set == NULL) {
        return NULL;
    }
    int32_t side = node_required_integer(importer, definition, "tileGridSize", 1, TROG_MAX_BLOCK_SIDE);
    *set = (MapTileset){
        .span = node_span(definition, "identifier"), .name = name, .image = image, .tile_size = {side, side}};
    set->margin = (int32_t)node_integer(importer, definition, "padding", 0, TROG_MAX_BLOCK_SIDE, 0);
    set->spacing = (int32_t)node_integer(importer, definition, "spacing", 0, TROG_MAX_BLOCK_SIDE, 0);
    map_tileset_finish(importer, set);
    read_tile_notes(importer, definition, set);
    map_tileset_finish(importer, set);
    return set;
}

const MapTileset *ldtk_tileset(LdtkReader *reader, Node *definition) {
    static const MapTileset unavailable;
    const char *key = definition != NULL ? cache_key(reader, definition) : NULL;
    if (key == NULL) {
        return NULL;
    }
    const MapTileset *set = string_map_get(&reader->tilesets, key);
    if (set == NULL) {
        set = read_tileset(reader, definition);
        string_map_put(reader->importer->arena, &reader->tilesets, key,
                       (void *)(set != NULL ? set : &unavailable));
    }
    return set != NULL && set->image != NULL ? set : NULL;
}

/* An IntGrid value means whatever the game says, so only names can tell which are solid. */
static void judge_value(MapTile *tile, const char *name, const char *layer_name) {
    static const char *const solid[] = {"wall", "solid", "collision", "collider", "block", "obstacle", NULL};
    static const char *const material[] = {"ground", "dirt", "stone", "rock", "brick", NULL};
    static const char *const passable[] = {"ladder", "water", "lava",    "air",   "empty",      "spike",
                                           "no",     "non",   "trigger", "floor", "background", "bg",
                                           "hazard", "rope",  "vine",    NULL};
    static const char *const one_way[] = {"oneway", "way", "platform", NULL};
    static const char *const walls[] = {"wall", NULL};
    bool is_for_collision = name_means_collision(layer_name) || name_has_word(layer_name, walls);
    bool is_terrain = name_has_word(name, material) && !name_has_word(layer_name, passable);
    tile->one_way = name_has_word(name, one_way);
    tile->solid = tile->one_way || (!name_has_word(name, passable) && !name_has_word(layer_name, passable) &&
                                    (is_for_collision || is_terrain || name_has_word(name, solid)));
}

static void describe_value(Importer *importer, Node *value, const char *layer_name, MapTile *tile) {
    const char *name = node_text(importer, value, "identifier", "");
    int64_t number = node_integer(importer, value, "value", 1, INT32_MAX, tile->index + 1);
    properties_add(importer, &tile->properties, "value", (Value){.kind = VALUE_INTEGER, .integer = number},
                   value->span);
    if (name[0] != '\0') {
        properties_add_text(importer, &tile->properties, "name", name, value->span);
    }
    judge_value(tile, name, layer_name);
}

static const MapImage *paint_values(Importer *importer, Node *first, const MapTileset *set) {
    int32_t side = set->tile_size.width;
    if (set->tiles.count * side > TROG_MAX_IMAGE_SIDE) {
        importer_error(importer, &rule_import_limit, set->span, NULL,
                       "the layer has too many IntGrid values");
        return NULL;
    }
    Image image = {.width = (int32_t)set->tiles.count * side, .height = side};
    image.pixels = arena_allocate(importer->arena, (size_t)image.width * side, sizeof(Colour));
    int32_t left = 0;
    for (Node *value = first; value != NULL && image.pixels != NULL; value = value->next, left += side) {
        Colour colour = OPAQUE_BLACK;
        node_colour(importer, value, "color", &colour);
        for (int32_t pixel = 0; pixel < side * side; pixel++) {
            image.pixels[(size_t)(pixel / side) * image.width + left + pixel % side] = colour;
        }
    }
    return image.pixels != NULL ? map_image_of_pixels(importer, set->name, &image, set->span) : NULL;
}

const MapTileset *ldtk_value_tileset(LdtkReader *reader, Node *definition, int32_t grid) {
    Importer *importer = reader->importer;
    Node *first = node_items(definition, "intGridValues");
    const char *key = first != NULL ? cache_key(reader, first) : NULL;
    MapTileset *set = key != NULL ? string_map_get(&reader->tilesets, key) : NULL;
    if (key == NULL || set != NULL) {
        return set;
    }
    const char *layer_name = node_text(importer, definition, "identifier", "IntGrid");
    const char *name = property_member_name(importer, layer_name, "values");
    set = name != NULL ? arena_allocate(importer->arena, 1, sizeof *set) : NULL;
    if (set == NULL) {
        return NULL;
    }
    *set = (MapTileset){.span = node_span(definition, "identifier"), .name = name, .tile_size = {grid, grid}};
    for (Node *value = first; value != NULL; value = value->next) {
        MapTile *tile = LIST_PUSH(importer->arena, &set->tiles);
        if (tile == NULL) {
            return NULL;
        }
        *tile = (MapTile){.span = value->span, .index = (int32_t)set->tiles.count - 1};
        describe_value(importer, value, layer_name, tile);
    }
    set->image = paint_values(importer, first, set);
    map_tileset_finish(importer, set);
    bool made = set->image != NULL && importer_going(importer);
    return made && string_map_put(importer->arena, &reader->tilesets, key, set) ? set : NULL;
}

int32_t ldtk_first_cell(LdtkReader *reader, const MapTileset *tileset) {
    for (size_t index = 0; index < reader->map->tilesets.count; index++) {
        if (reader->map->tilesets.items[index].tileset == tileset) {
            return reader->map->tilesets.items[index].first_cell;
        }
    }
    return map_add_tileset(reader->importer, reader->map, tileset, 1);
}
