/* Tiled's maps: the grid and the tree of layers. */
#include "base/limits.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/schema/grid.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

bool tiled_is(Node *root, const char *kind) {
    if (root->is_xml) {
        return string_equal(root->key, kind);
    }
    const Node *type = node_get(root, "type");
    if (type != NULL) {
        return type->kind == NODE_STRING && string_equal(type->text, kind);
    }
    /* Old files do not say what they are. */
    const char *guess = node_get(root, "orientation") != NULL ? "map"
                        : node_get(root, "tilewidth") != NULL ? "tileset"
                        : node_get(root, "object") != NULL    ? "template"
                                                              : NULL;
    if (node_get(root, "maps") != NULL || node_get(root, "patterns") != NULL) {
        guess = "world";
    }
    return string_equal(guess, kind);
}

void tiled_warn_unread(Importer *importer, const Node *root) {
    /* Bookkeeping, editing aids, what follows from other values, and what is reported elsewhere. */
    static const char *const harmless[] = {"color",
                                           "columns",
                                           "compressionlevel",
                                           "draworder",
                                           "editorsettings",
                                           "format",
                                           "height",
                                           "hexsidelength",
                                           "id",
                                           "imageheight",
                                           "imagewidth",
                                           "locked",
                                           "name",
                                           "nextlayerid",
                                           "opacity",
                                           "probability",
                                           "propertytype",
                                           "staggeraxis",
                                           "staggerindex",
                                           "startx",
                                           "starty",
                                           "terrain",
                                           "terrains",
                                           "terraintypes",
                                           "tilecount",
                                           "tiledversion",
                                           "tileheight",
                                           "tilewidth",
                                           "transformations",
                                           "type",
                                           "version",
                                           "visible",
                                           "wangsets",
                                           "width",
                                           "x",
                                           "xmlns",
                                           "xmlns:xsi",
                                           "xsi:schemaLocation",
                                           "y",
                                           NULL};
    if (importer_succeeded(importer)) {
        node_warn_unread(importer, root, harmless);
    }
}

/* Tiled shows nothing of a colour that lacks its "#", unless it is an image's transparent one. */
static bool read_colour(Importer *importer, Node *node, const char *key, Colour *colour) {
    const char *text = node_text(importer, node, key, "");
    if (text[0] != '#' && text[0] != '\0') {
        importer_warn(importer, &rule_import_dropped, node_span(node, key),
                      "the %s '%s' is left out, as it is in Tiled: a colour starts with '#'", key, text);
        return false;
    }
    return node_colour(importer, node, key, colour);
}

static uint8_t multiply_channel(uint8_t first, uint8_t second) {
    return (uint8_t)((first * second + 127) / 255);
}

static Appearance read_appearance(Importer *importer, Node *node, Appearance outer) {
    Vector offset = node_vector(importer, node, "offsetx", "offsety", 0);
    Vector parallax = node_vector(importer, node, "parallaxx", "parallaxy", 1);
    Colour tint = OPAQUE_WHITE;
    read_colour(importer, node, "tintcolor", &tint);
    return (Appearance){.offset = {outer.offset.x + offset.x, outer.offset.y + offset.y},
                        .parallax = {outer.parallax.x * parallax.x, outer.parallax.y * parallax.y},
                        .opacity = outer.opacity * node_fraction(importer, node, "opacity"),
                        .tint = {multiply_channel(outer.tint.red, tint.red),
                                 multiply_channel(outer.tint.green, tint.green),
                                 multiply_channel(outer.tint.blue, tint.blue),
                                 multiply_channel(outer.tint.alpha, tint.alpha)},
                        .visible = node_flag(importer, node, "visible", true) && outer.visible};
}

/* What any layer has, with what it takes from the group around it. */
static MapLayer read_common(Importer *importer, Node *node, const MapLayer *group) {
    MapLayer layer = {.span = node->span, .name = node_text(importer, node, "name", ""), .scale = {1, 1}};
    layer.appearance = read_appearance(importer, node, group->appearance);
    properties_append(importer, &layer.properties, group->properties);
    tiled_read_class(importer, node, &layer.properties);
    tiled_read_properties(importer, node, &layer.properties);
    Answer solid = properties_say_solid(layer.properties);
    layer.scenery = solid == ANSWER_NO;
    layer.solid =
        solid == ANSWER_YES || (!layer.scenery && (group->solid || name_means_collision(layer.name)));
    const char *mode = node_text(importer, node, "mode", "normal");
    if (string_equal(mode, "normal")) {
        layer.appearance.blend = group->appearance.blend;
    } else if (string_equal(mode, "add") || string_equal(mode, "multiply")) {
        layer.appearance.blend = string_equal(mode, "add") ? BLEND_ADD : BLEND_MULTIPLY;
    } else {
        importer_warn(importer, &rule_import_dropped, node_span(node, "mode"),
                      "the blend mode '%s' of layer '%s' is left out: it is drawn normally", mode,
                      layer.name);
    }
    return layer;
}

static void read_image_layer(Importer *importer, Node *node, MapLayer *layer) {
    layer->kind = LAYER_IMAGE;
    /* A hidden image is most often a sketch to trace, which does not travel with the map. */
    UnusableFile *unusable = NULL;
    layer->image = tiled_read_image(importer, node, layer->name, &layer->transparent,
                                    layer->appearance.visible ? NULL : &unusable);
    if (unusable != NULL) {
        importer_warn(
            importer, &rule_import_dropped, unusable->span,
            "the image of the hidden layer '%s' is left out: '%s' is missing or not a readable image",
            layer->name, unusable->written);
    }
    layer->repeat_x = node_flag(importer, node, "repeatx", false);
    layer->repeat_y = node_flag(importer, node, "repeaty", false);
    /* The offset had these names before Tiled 0.15. */
    if (node_get(node, "offsetx") == NULL && node_get(node, "offsety") == NULL) {
        layer->appearance.offset.x += node_number(importer, node, "x", 0);
        layer->appearance.offset.y += node_number(importer, node, "y", 0);
    }
}

static void read_layers(TiledReader *reader, Node *parent, const MapLayer *group, Map *map);

static void read_layer(TiledReader *reader, Node *node, const char *type, const MapLayer *group, Map *map) {
    static const char *const orders[] = {"topdown", "index", NULL};
    Importer *importer = reader->importer;
    node->was_read = true;
    MapLayer layer = read_common(importer, node, group);
    if (string_equal(type, "group")) {
        read_layers(reader, node, &layer, map);
        return;
    }
    if (string_equal(type, "imagelayer")) {
        read_image_layer(importer, node, &layer);
    } else if (string_equal(type, "objectgroup")) {
        layer.kind = LAYER_OBJECTS;
        layer.sorted_by_y = node_choice(importer, node, "draworder", orders) == 0;
        tiled_read_objects(reader, node, layer.properties, &layer.objects);
    } else {
        tiled_read_cells(reader, node, &layer);
    }
    MapLayer *added = LIST_PUSH(importer->arena, &map->layers);
    if (added != NULL) {
        *added = layer;
    }
}

static void read_layers(TiledReader *reader, Node *parent, const MapLayer *group, Map *map) {
    Importer *importer = reader->importer;
    Node *node = parent->is_xml ? parent->first : node_items(parent, "layers");
    for (; node != NULL && importer_going(importer); node = node->next) {
        const char *type = node->is_xml ? node->key : node_text(importer, node, "type", "");
        if (string_equal(type, node->is_xml ? "layer" : "tilelayer") || string_equal(type, "group") ||
            string_equal(type, "imagelayer") || string_equal(type, "objectgroup")) {
            read_layer(reader, node, type, group, map);
        } else if (!node->is_xml) {
            importer_error(importer, &rule_import_invalid, node_span(node, "type"), NULL,
                           "'%s' is not a known type of layer", type);
        }
    }
}

static bool read_orientation(Importer *importer, Node *root, Map *map) {
    const char *orientation = node_text(importer, root, "orientation", "orthogonal");
    Vector skew = node_vector(importer, root, "skewx", "skewy", 0);
    bool is_square = string_equal(orientation, "orthogonal") ||
                     (string_equal(orientation, "oblique") && skew.x == 0 && skew.y == 0);
    map->isometric = string_equal(orientation, "isometric");
    map->orientation = map->isometric                           ? ORIENTATION_ISOMETRIC
                       : string_equal(orientation, "staggered") ? ORIENTATION_STAGGERED
                       : string_equal(orientation, "hexagonal") ? ORIENTATION_HEXAGONAL
                                                                : ORIENTATION_TOP_DOWN;
    if (!is_square && map->orientation == ORIENTATION_TOP_DOWN) {
        return importer_error(
            importer, &rule_import_unsupported, node_span(root, "orientation"),
            "redraw it as an orthogonal or isometric map, or use Tiled's File > Export As "
            "Image and show that in an image layer",
            "%s maps cannot be shown: a scene's grid is orthogonal, isometric, staggered or hexagonal",
            orientation);
    }
    return true;
}

static void read_stagger(Importer *importer, Node *root, Map *map) {
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indexes[] = {"odd", "even", NULL};
    map->stagger.axis = (StaggerAxis)node_choice(importer, root, "staggeraxis", axes);
    map->stagger.index = (StaggerIndex)node_choice(importer, root, "staggerindex", indexes);
    map->stagger.hex_side = -1;
    if (map->orientation == ORIENTATION_HEXAGONAL) {
        map->stagger.hex_side = (int32_t)node_integer(importer, root, "hexsidelength", 0,
                                                      stagger_length(map->stagger, map->block), 0);
    }
}

static bool read_grid(Importer *importer, Node *root, Map *map) {
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    if (!read_orientation(importer, root, map)) {
        return false;
    }
    size_t errors_before = importer->error_count;
    map->block.width = node_required_integer(importer, root, "tilewidth", 1, TROG_MAX_BLOCK_SIDE);
    map->block.height = node_required_integer(importer, root, "tileheight", 1, TROG_MAX_BLOCK_SIDE);
    map->size.width = node_required_integer(importer, root, "width", 0, INT32_MAX);
    map->size.height = node_required_integer(importer, root, "height", 0, INT32_MAX);
    map->size =
        (Size){map->size.width > 0 ? map->size.width : 1, map->size.height > 0 ? map->size.height : 1};
    DrawOrder order = (DrawOrder)node_choice(importer, root, "renderorder", orders);
    map->draw_order = map->orientation == ORIENTATION_TOP_DOWN ? order : DRAW_RIGHT_DOWN;
    if (orientation_is_staggered(map->orientation) && importer->error_count == errors_before) {
        read_stagger(importer, root, map);
    }
    return importer->error_count == errors_before;
}

static bool read_tilesets(TiledReader *reader, Node *root, Map *map) {
    Importer *importer = reader->importer;
    size_t errors_before = importer->error_count;
    Node *node = node_first(root, "tilesets", "tileset");
    for (; node != NULL && importer_going(importer); node = node_next(node)) {
        tiled_read_range(reader, node);
    }
    for (size_t index = 0; index < reader->ranges.count; index++) {
        TiledRange *range = &reader->ranges.items[index];
        if (range->tileset->unusable != NULL) {
            continue;
        }
        if (range->tileset->tile_count == 0) {
            importer_warn(importer, &rule_import_dropped, range->tileset->span,
                          "tile set '%s' has no tiles, and is left out", range->tileset->name);
        } else {
            range->first_cell = map_add_tileset(importer, map, range->tileset, range->first_gid);
        }
    }
    return importer->error_count == errors_before;
}

bool tiled_read_map(Importer *importer, Node *root, Map *map) {
    *map = (Map){.span = root->span, .name = path_stem(importer->arena, root->span.file->path)};
    if (!read_grid(importer, root, map)) {
        return false;
    }
    TiledReader reader = {.importer = importer,
                          .isometric = map->isometric,
                          .hexagonal = map->orientation == ORIENTATION_HEXAGONAL,
                          .infinite = node_flag(importer, root, "infinite", false),
                          .map_size = map->size};
    if (!reader.infinite && !map_check_size(importer, map->size.width, map->size.height, map->span)) {
        return false;
    }
    Colour background;
    if (read_colour(importer, root, "backgroundcolor", &background)) {
        map->background = arena_copy(importer->arena, &background, sizeof background);
    }
    map->parallax_origin = node_vector(importer, root, "parallaxoriginx", "parallaxoriginy", 0);
    map->next_id = (int32_t)node_integer(importer, root, "nextobjectid", 0, TROG_MAX_SCENE_ID, 0);
    tiled_find_project(importer, root->span);
    tiled_read_class(importer, root, &map->properties);
    tiled_read_properties(importer, root, &map->properties);
    if (!read_tilesets(&reader, root, map)) {
        return false;
    }
    MapLayer outermost = {.appearance = map_plain_appearance};
    read_layers(&reader, root, &outermost, map);
    tiled_move_to_origin(&reader, map);
    tiled_warn_of_unusable(&reader);
    tiled_warn_unread(importer, root);
    return importer_succeeded(importer);
}
