/* Tiled's tile sets: sheets and collections, embedded or in files of their own. */
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/import/common/images.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

#define HIGHEST_TILE_INDEX 999999
#define LONGEST_FRAME_MS 3600000

static const MapImage *read_embedded_image(Importer *importer, Node *data, const char *name) {
    Buffer png = {0};
    const MapImage *image = NULL;
    node_get(data, "encoding");
    if (tiled_decode(importer, data, "", 0, &png)) {
        image = map_image_embedded(importer, name, buffer_bytes(&png), data->span);
    }
    buffer_free(&png);
    return image;
}

/* The file stays an input, so that a build notices when it is put right. */
static UnusableFile *note_unusable(Importer *importer, const char *written, Span span) {
    const char *path = path_beside(importer->arena, span.file->path, written);
    if (path != NULL) {
        importer_add_input(importer, os_absolute_path(importer->arena, path));
    }
    return arena_copy(importer->arena, &(UnusableFile){.written = written, .span = span},
                      sizeof(UnusableFile));
}

const MapImage *tiled_read_image(Importer *importer, Node *owner, const char *name, Colour **transparent,
                                 UnusableFile **unusable) {
    Node *holder = owner->is_xml ? node_get(owner, "image") : owner;
    Colour colour;
    if (transparent != NULL &&
        node_colour(importer, holder, owner->is_xml ? "trans" : "transparentcolor", &colour)) {
        *transparent = arena_copy(importer->arena, &colour, sizeof colour);
    }
    const char *key = owner->is_xml ? "source" : "image";
    const char *written = node_text(importer, holder, key, "");
    if (written[0] != '\0') {
        Span span = node_span(holder, key);
        if (unusable != NULL && map_image_is_unusable(importer, written, span)) {
            *unusable = note_unusable(importer, written, span);
            return NULL;
        }
        return map_image_load(importer, written, span);
    }
    Node *data = owner->is_xml ? node_get(holder, "data") : NULL;
    return data != NULL ? read_embedded_image(importer, data, name) : NULL;
}

static void read_animation(Importer *importer, Node *node, MapTile *tile) {
    Node *frame = node_first(node->is_xml ? node_get(node, "animation") : node, "animation", "frame");
    for (; frame != NULL; frame = node_next(frame)) {
        int32_t *index = LIST_PUSH(importer->arena, &tile->frames);
        int32_t *duration = LIST_PUSH(importer->arena, &tile->durations);
        if (index == NULL || duration == NULL) {
            return;
        }
        *index = node_required_integer(importer, frame, "tileid", 0, HIGHEST_TILE_INDEX);
        *duration = (int32_t)node_integer(importer, frame, "duration", 0, INT32_MAX, 0);
        if (*duration == 0 || *duration > LONGEST_FRAME_MS) {
            importer_warn(importer, &rule_import_changed, frame->span,
                          "a frame of tile %d stops its animation; here it lasts an hour", tile->index);
            *duration = LONGEST_FRAME_MS;
        }
    }
}

static void read_own_image(Importer *importer, Node *node, MapTileset *set, MapTile *tile) {
    tile->image = tiled_read_image(importer, node, set->name, NULL, &tile->unusable);
    if (tile->image == NULL) {
        return;
    }
    tile->area.x = (double)node_integer(importer, node, "x", 0, TROG_MAX_IMAGE_SIDE, 0);
    tile->area.y = (double)node_integer(importer, node, "y", 0, TROG_MAX_IMAGE_SIDE, 0);
    tile->area.width =
        (double)node_integer(importer, node, "width", 1, TROG_MAX_IMAGE_SIDE, tile->image->size.width);
    tile->area.height =
        (double)node_integer(importer, node, "height", 1, TROG_MAX_IMAGE_SIDE, tile->image->size.height);
    if (!map_area_fits(tile->area, tile->image)) {
        importer_error(importer, &rule_import_invalid, node->span, "correct its image rectangle in Tiled",
                       "tile %d reaches outside its image, which is %d by %d", tile->index,
                       tile->image->size.width, tile->image->size.height);
    }
}

/* Before Tiled 1.2, JSON had each tile's id as its key. */
static int32_t read_tile_index(Importer *importer, Node *node) {
    int64_t index = 0;
    node->was_read = true;
    if (!node->is_xml && node->key != NULL && number_parse_integer(node->key, strlen(node->key), &index) &&
        index >= 0 && index <= HIGHEST_TILE_INDEX) {
        return (int32_t)index;
    }
    return node_required_integer(importer, node, "id", 0, HIGHEST_TILE_INDEX);
}

static MapTile *add_tile(Importer *importer, Node *node, MapTileset *set) {
    MapTile *tile = LIST_PUSH(importer->arena, &set->tiles);
    if (tile != NULL) {
        tile->span = node->span;
        tile->index = read_tile_index(importer, node);
    }
    return tile;
}

static void read_tile(Importer *importer, Node *node, MapTileset *set) {
    MapTile *tile = add_tile(importer, node, set);
    if (tile == NULL) {
        return;
    }
    const char *class = node_text(importer, node, "class", node_text(importer, node, "type", ""));
    tile->class = class[0] != '\0' ? class : NULL;
    read_own_image(importer, node, set, tile);
    read_animation(importer, node, tile);
    tiled_add_defaults(importer, tile->class, NULL, &tile->properties);
    tile->default_count = tile->properties.count;
    tiled_read_properties(importer, node, &tile->properties);
    Node *group = node_get(node, "objectgroup");
    TiledReader shape_reader = {.importer = importer, .within_tile = true};
    tiled_read_properties(importer, group, &tile->properties);
    tiled_read_objects(&shape_reader, group, (VarList){0}, &tile->shapes);
}

/* Call once the tiles are sorted. */
static void read_old_tile_properties(Importer *importer, Node *node, MapTileset *set) {
    Node *types = node_get(node, "tilepropertytypes");
    MapTileset described = *set;
    for (Node *values = node_items(node, "tileproperties"); values != NULL; values = values->next) {
        described.tiles.items = set->tiles.items;
        MapTile *tile = (MapTile *)map_tileset_find(&described, read_tile_index(importer, values));
        tile = tile != NULL ? tile : add_tile(importer, values, set);
        if (tile != NULL && values->key != NULL) {
            tiled_read_old_properties(importer, values, node_get(types, values->key), &tile->properties);
        }
    }
}

static void finish_tile(Importer *importer, const MapTileset *set, MapTile *tile) {
    tile->one_way = properties_say_one_way(tile->properties) == ANSWER_YES;
    tile->solid = tile->one_way || properties_say_solid(tile->properties) == ANSWER_YES;
    for (size_t frame = 0; frame < tile->frames.count && set->unusable == NULL; frame++) {
        if (map_tileset_picture(set, tile->frames.items[frame]).image == NULL) {
            importer_warn(importer, &rule_import_dropped, tile->span,
                          "the animation of tile %d is left out: tile set '%s' has no tile %d", tile->index,
                          set->name, tile->frames.items[frame]);
            tile->frames.count = 0;
        }
    }
}

static void read_drawing(Importer *importer, Node *node, MapTileset *set) {
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    set->offset = node_vector(importer, node_get(node, "tileoffset"), "x", "y", 0);
    bool keeps_shape = node_choice(importer, node, "fillmode", fills) == 1;
    set->object_fill = keeps_shape ? FILL_CONTAIN_CENTRED : FILL_STRETCH;
    if (node_choice(importer, node, "tilerendersize", sizes) == 1) {
        set->fit = keeps_shape ? TILE_FIT_CONTAIN : TILE_FIT_STRETCH;
    }
    int place = node_choice(importer, node, "objectalignment", alignments) - 1;
    if (place >= 0) {
        int row = place / 3;
        set->object_pivot =
            arena_copy(importer->arena, &(Vector){place % 3 / 2.0, row / 2.0}, sizeof(Vector));
    }
    Node *grid = node_get(node, "grid");
    if (string_equal(node_text(importer, grid, "orientation", ""), "isometric")) {
        set->isometric_grid.width = node_required_integer(importer, grid, "width", 1, TROG_MAX_IMAGE_SIDE);
        set->isometric_grid.height = node_required_integer(importer, grid, "height", 1, TROG_MAX_IMAGE_SIDE);
    }
}

static int32_t columns_within(const MapTileset *set, int64_t width) {
    return (int32_t)((width - set->margin + set->spacing) / (set->tile_size.width + set->spacing));
}

/* Cut off or padded on the right. */
static const MapImage *image_of_width(Importer *importer, const MapImage *image, int32_t width) {
    Image source = {0};
    Image changed = {0};
    const MapImage *result = NULL;
    if (map_image_read_pixels(importer, image, &source) &&
        (image_allocate(&changed, (Size){width, source.height}, importer->diagnostics) ||
         importer_fail(importer))) {
        size_t kept = (size_t)(width < source.width ? width : source.width);
        for (size_t row = 0; row < (size_t)source.height; row++) {
            memcpy(changed.pixels + row * width, source.pixels + row * source.width, kept * sizeof(Colour));
        }
        result = map_image_of_pixels(importer, image->name, &changed, image->span);
    }
    image_free(&source);
    image_free(&changed);
    return result;
}

/* Tiles are numbered along the rows of the image as it was when the set was saved. Tiled offers to renumber
 * them once it sees another width; until then the image is taken at the old one. */
static void keep_numbering(Importer *importer, Node *node, MapTileset *set) {
    Node *holder = node->is_xml ? node_get(node, "image") : node;
    int64_t saved_width =
        node_integer(importer, holder, node->is_xml ? "width" : "imagewidth", INT32_MIN, INT32_MAX, 0);
    int64_t saved = saved_width > 0 ? columns_within(set, saved_width)
                                    : node_integer(importer, node, "columns", INT32_MIN, INT32_MAX, 0);
    int32_t now = columns_within(set, set->image->size.width);
    int64_t width = saved * (set->tile_size.width + set->spacing) - set->spacing + set->margin;
    if (saved <= 0 || saved == now || !image_size_allowed(width, set->image->size.height)) {
        return;
    }
    importer_warn(
        importer, &rule_import_incomplete, set->image->span,
        "the image of '%s' now holds %d tiles in a row, but the set was saved with %d. Tiles keep their "
        "numbers, and %s. Open the map in Tiled, let it adjust the tiles, and save it and the set",
        set->name, now, (int32_t)saved,
        now > saved ? "the new columns are not used" : "the lost columns are empty");
    set->image = image_of_width(importer, set->image, (int32_t)width);
}

static const MapTileset *read_tileset(Importer *importer, Node *node) {
    MapTileset *set = arena_allocate(importer->arena, 1, sizeof *set);
    if (set == NULL) {
        return NULL;
    }
    size_t errors_before = importer->error_count;
    set->span = node->span;
    set->name = node_text(importer, node, "name", "");
    set->name = set->name[0] != '\0' ? set->name : "Tiles";
    set->image = tiled_read_image(importer, node, set->name, &set->transparent, &set->unusable);
    if (set->image != NULL) {
        set->tile_size.width = node_required_integer(importer, node, "tilewidth", 1, TROG_MAX_IMAGE_SIDE);
        set->tile_size.height = node_required_integer(importer, node, "tileheight", 1, TROG_MAX_IMAGE_SIDE);
    }
    set->margin = (int32_t)node_integer(importer, node, "margin", 0, TROG_MAX_BLOCK_SIDE, 0);
    set->spacing = (int32_t)node_integer(importer, node, "spacing", 0, TROG_MAX_BLOCK_SIDE, 0);
    if (set->image != NULL && importer->error_count == errors_before) {
        keep_numbering(importer, node, set);
    }
    read_drawing(importer, node, set);
    tiled_read_class(importer, node, &set->properties);
    tiled_read_properties(importer, node, &set->properties);
    Node *tile = node_first(node, "tiles", "tile");
    for (; tile != NULL && importer_going(importer); tile = node_next(tile)) {
        read_tile(importer, tile, set);
    }
    map_tileset_finish(importer, set);
    if (node_get(node, "tileproperties") != NULL && importer->error_count == errors_before) {
        read_old_tile_properties(importer, node, set);
        map_tileset_finish(importer, set);
    }
    if (importer->error_count != errors_before || importer->arena->failed) {
        return NULL;
    }
    for (size_t index = 0; index < set->tiles.count; index++) {
        finish_tile(importer, set, &set->tiles.items[index]);
    }
    /* A linked map is painted in Tiled. */
    if (!importer->is_external) {
        tiled_read_terrains(importer, node, set);
    }
    return set;
}

static const MapTileset *load_tileset(Importer *importer, const char *written, Span span) {
    if (importer_lacks_file(importer, written, span)) {
        MapTileset absent = {
            .span = span, .name = written, .unusable = note_unusable(importer, written, span)};
        return arena_copy(importer->arena, &absent, sizeof absent);
    }
    const char *path = importer_find_file(importer, written, span);
    const MapTileset *set = path != NULL ? string_map_get(&importer->tilesets, path) : NULL;
    Node *root = set == NULL ? node_load(importer, path, span) : NULL;
    if (root == NULL) {
        return set;
    }
    if (!tiled_is(root, "tileset")) {
        importer_error(importer, &rule_import_wrong_file, span, NULL, "'%s' is not a tile set", written);
        return NULL;
    }
    set = read_tileset(importer, root);
    tiled_warn_unread(importer, root);
    return string_map_put(importer->arena, &importer->tilesets, path, (void *)set) ? set : NULL;
}

void tiled_read_range(TiledReader *reader, Node *reference) {
    Importer *importer = reader->importer;
    int32_t first_gid = node_required_integer(importer, reference, "firstgid", 1, CELL_NUMBER_MASK);
    const char *source = node_text(importer, reference, "source", NULL);
    const MapTileset *set = source != NULL ? load_tileset(importer, source, node_span(reference, "source"))
                                           : read_tileset(importer, reference);
    if (set == NULL || LIST_PUSH(importer->arena, &reader->ranges) == NULL) {
        return;
    }
    size_t place = reader->ranges.count - 1;
    for (; place > 0 && reader->ranges.items[place - 1].first_gid > first_gid; place--) {
        reader->ranges.items[place] = reader->ranges.items[place - 1];
    }
    reader->ranges.items[place] = (TiledRange){first_gid, first_gid, set};
}

/* The last range that starts at or before the number; NULL if none does. */
static const TiledRange *range_around(const TiledReader *reader, int32_t number) {
    size_t low = 0;
    size_t high = reader->ranges.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (reader->ranges.items[middle].first_gid <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &reader->ranges.items[low - 1] : NULL;
}

const TiledRange *tiled_find_range(const TiledReader *reader, uint32_t gid) {
    int32_t number = (int32_t)(gid & CELL_NUMBER_MASK);
    const TiledRange *range = range_around(reader, number);
    if (range == NULL) {
        return NULL;
    }
    int32_t index = number - range->first_gid;
    bool exists =
        index < range->tileset->sheet_count || map_tileset_picture(range->tileset, index).image != NULL;
    return exists ? range : NULL;
}

bool tiled_report_unusable(const TiledReader *reader, uint32_t gid) {
    int32_t number = (int32_t)(gid & CELL_NUMBER_MASK);
    const TiledRange *range = range_around(reader, number);
    if (range == NULL) {
        return false;
    }
    const MapTile *tile = map_tileset_find(range->tileset, number - range->first_gid);
    UnusableFile *file = tile != NULL && tile->unusable != NULL ? tile->unusable : range->tileset->unusable;
    if (file != NULL && !file->was_reported) {
        /* Trying again says why. If it now succeeds, the caller's own message stands. */
        file->was_reported = map_image_load(reader->importer, file->written, file->span) == NULL;
    }
    return file != NULL && file->was_reported;
}

static void warn_of_unusable(Importer *importer, const UnusableFile *file) {
    if (file != NULL) {
        importer_warn(importer, &rule_import_dropped, file->span,
                      "the tiles from '%s' are left out: it %s, and the map uses none of them", file->written,
                      importer_lacks_file(importer, file->written, file->span) ? "does not exist"
                                                                               : "is not a readable image");
    }
}

void tiled_warn_of_unusable(const TiledReader *reader) {
    for (size_t index = 0; index < reader->ranges.count && importer_succeeded(reader->importer); index++) {
        const MapTileset *set = reader->ranges.items[index].tileset;
        warn_of_unusable(reader->importer, set->unusable);
        for (size_t place = 0; place < set->tiles.count; place++) {
            warn_of_unusable(reader->importer, set->tiles.items[place].unusable);
        }
    }
}
