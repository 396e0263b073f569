/* A map's tile set as an object file. */
#include "formats/schema/grid.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/convert/convert.h"

#define MILLISECONDS 1000

void convert_timing(IntegerList all_durations, double *fps, IntegerList *durations) {
    bool is_even = all_durations.count > 0 && MILLISECONDS % all_durations.items[0] == 0;
    for (size_t index = 1; index < all_durations.count; index++) {
        is_even = is_even && all_durations.items[index] == all_durations.items[0];
    }
    if (is_even) {
        *fps = (double)MILLISECONDS / all_durations.items[0];
    } else {
        *durations = all_durations;
    }
}

/* Outlines are measured from the picture's top-left, or in an isometric scene on the block's ground. */
static Transform picture_to_outline(const Converter *converter, const MapPicture *picture) {
    const Map *map = converter->map;
    if (!map->isometric) {
        return transform_move((Vector){0, 0});
    }
    Vector offset = picture->tileset->offset;
    Vector from_top_corner = {offset.x - map->block.width / 2.0,
                              offset.y + map->block.height - picture->area.height};
    return transform_then(transform_move(from_top_corner), transform_to_ground(map));
}

static void convert_tile_shapes(Converter *converter, const MapTile *source, const MapPicture *picture,
                                Tile *tile) {
    for (size_t index = 0; index < source->shapes.count; index++) {
        const MapObject *shape = &source->shapes.items[index];
        if (shape->form == FORM_POINT ||
            shape->properties.count > (properties_say_one_way(shape->properties) != ANSWER_NONE)) {
            importer_warn(converter->importer, &rule_import_dropped, shape->span,
                          "points and properties among the collision shapes of '%s' are left out",
                          picture->tileset->name);
        }
        convert_shapes(
            converter, shape,
            transform_then(transform_to_picture(shape, picture), picture_to_outline(converter, picture)),
            source->one_way || properties_say_one_way(shape->properties) == ANSWER_YES, &tile->shapes);
    }
    tile->one_way = source->one_way && tile->shapes.count == 0;
    tile->solid = source->solid && tile->shapes.count == 0;
    if (tile->shapes.count != 1) {
        return;
    }
    tile->outline = tile->shapes.items[0].outline;
    tile->one_way = tile->shapes.items[0].one_way;
    tile->shapes.count = 0;
    Size block = converter->map->block;
    const MapTileset *set = picture->tileset;
    /* On a staggered grid, `solid` would mean the diamond or hexagon rather than the box. */
    bool fills_block = !orientation_is_staggered(converter->map->orientation) &&
                       picture->area.width == block.width && picture->area.height == block.height &&
                       set->offset.x == 0 && set->offset.y == 0;
    if (fills_block &&
        outline_equal(&tile->outline, &(Outline){.box = &(Box){0, 0, block.width, block.height}})) {
        tile->outline = (Outline){0};
        tile->solid = true;
    }
}

static void convert_tile(Converter *converter, const MapTileset *set, const MapTile *source,
                         Tileset *tileset) {
    Importer *importer = converter->importer;
    MapPicture picture = map_tileset_picture(set, source->index);
    if (source->unusable != NULL) {
        return;
    }
    if (picture.image == NULL) {
        importer_warn(importer, &rule_import_dropped, source->span,
                      "what '%s' says of tiles that it has no picture for is left out", set->name);
        return;
    }
    Tile tile;
    record_set_defaults(&tile_type, &tile);
    tile.index = source->index;
    tile.frames = source->frames;
    if (tile.frames.count > 0) {
        convert_timing(source->durations, &tile.fps, &tile.durations);
    }
    if (source->image != NULL) {
        tile.image = convert_image(converter, source->image);
        if (source->area.width != source->image->size.width ||
            source->area.height != source->image->size.height) {
            tile.area = arena_copy(importer->arena, &source->area, sizeof(Box));
        }
    }
    convert_tile_shapes(converter, source, &picture, &tile);
    VarList properties = {0};
    if (source->class != NULL) {
        properties_add_text(importer, &properties, "class", source->class, source->span);
    }
    properties_append(importer, &properties, source->properties);
    tile.vars = properties_to_vars(importer, properties, false);
    bool says_something = source->image != NULL || source->solid || source->shapes.count > 0 ||
                          tile.frames.count > 0 || tile.vars.count > 0;
    Tile *added = says_something ? LIST_PUSH(importer->arena, &tileset->tiles) : NULL;
    if (added != NULL) {
        *added = tile;
    }
}

void convert_tileset(Converter *converter, MapTilesetUse use) {
    Importer *importer = converter->importer;
    const MapTileset *set = use.tileset;
    Tileset tileset;
    record_set_defaults(&tileset_type, &tileset);
    if (set->sheet_count > 0) {
        tileset.image = convert_image(converter, set->image);
        tileset.tile_size = set->tile_size;
        tileset.margin = set->margin;
        tileset.spacing = set->spacing;
        tileset.columns = set->columns;
        tileset.transparent = set->transparent;
    }
    tileset.offset = set->offset;
    tileset.fit = set->fit;
    tileset.terrains = set->terrains;
    for (size_t index = 0; index < set->tiles.count && importer_going(importer); index++) {
        convert_tile(converter, set, &set->tiles.items[index], &tileset);
    }
    Object object = {.name = clean_name(importer->arena, set->name, "Tiles"),
                     .vars = properties_to_vars(importer, set->properties, true),
                     .tileset = &tileset};
    ObjectType type = {.object = &object};
    if (!importer_succeeded(importer) ||
        !converter->store->add_object(converter->store, object.name, set->span, &type)) {
        return;
    }
    TilesetUse *added = LIST_PUSH(importer->arena, &converter->scene->tilesets);
    if (added != NULL) {
        *added = (TilesetUse){importer_origin(importer, set->span), use.first_cell, {type.path, set->span}};
    }
}
