/* LDtk's worlds and levels, their backgrounds, and what all layers have. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/import/common/images.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/ldtk/ldtk.h"

static const char *uid_text(LdtkReader *reader, Node *node, const char *key) {
    const Node *uid = node_get(node, key);
    if (uid != NULL && uid->kind == NODE_INTEGER) {
        return arena_format(reader->importer->arena, "%lld", (long long)uid->integer);
    }
    return uid != NULL && uid->kind == NODE_STRING ? uid->text : NULL;
}

Node *ldtk_definition(LdtkReader *reader, Node *node, const char *key) {
    const char *uid = uid_text(reader, node, key);
    return uid != NULL ? string_map_get(&reader->definitions, uid) : NULL;
}

static void index_by(LdtkReader *reader, StringMap *index, Node *node, const char *key, const void *value) {
    const char *uid = uid_text(reader, node, key);
    if (uid != NULL) {
        string_map_put(reader->importer->arena, index, uid, (void *)value);
    }
}

static void index_definitions(LdtkReader *reader, const char *kind) {
    for (Node *node = node_items(node_get(reader->root, "defs"), kind); node != NULL; node = node->next) {
        index_by(reader, &reader->definitions, node, "uid", node);
    }
}

static void list_levels(LdtkReader *reader, Node *world, const char *world_name, StringMap *names) {
    Importer *importer = reader->importer;
    for (Node *node = node_items(world, "levels"); node != NULL; node = node->next) {
        const char *name =
            claim_name(importer->arena, names, node_text(importer, node, "identifier", "Level"));
        LdtkLevel *level = name != NULL ? LIST_PUSH(importer->arena, &reader->levels) : NULL;
        if (level != NULL) {
            *level = (LdtkLevel){.node = node, .name = name, .world = world_name};
            index_by(reader, &reader->level_names, node, "iid", name);
            index_by(reader, &reader->level_names, node, "uid", name);
        }
    }
}

static void load_level(LdtkReader *reader, LdtkLevel *level) {
    Importer *importer = reader->importer;
    const char *written = node_text(importer, level->node, "externalRelPath", NULL);
    if (written != NULL && node_get(level->node, "layerInstances") == NULL) {
        Span span = node_span(level->node, "externalRelPath");
        level->node = node_load(importer, importer_find_file(importer, written, span), span);
    }
    ldtk_number_entities(reader, level->node);
}

/* The grid of the most layers, among those that divide the level evenly if any does. */
static int32_t choose_grid(LdtkReader *reader, Node *level, Size pixels) {
    Importer *importer = reader->importer;
    int32_t best =
        (int32_t)node_integer(importer, reader->root, "defaultGridSize", 1, TROG_MAX_BLOCK_SIDE, 16);
    int32_t scores[TROG_MAX_BLOCK_SIDE + 1] = {0};
    for (Node *layer = node_items(level, "layerInstances"); layer != NULL; layer = layer->next) {
        int32_t grid = node_required_integer(importer, layer, "__gridSize", 1, TROG_MAX_BLOCK_SIDE);
        bool divides = pixels.width % grid == 0 && pixels.height % grid == 0;
        scores[grid] += scores[grid] == 0 && divides ? INT32_MAX / 2 : 1;
        best = scores[grid] > scores[best] ? grid : best;
    }
    return best;
}

static void read_background_image(LdtkReader *reader, Node *level, Size pixels) {
    Importer *importer = reader->importer;
    const char *written = node_text(importer, level, "bgRelPath", NULL);
    if (written == NULL) {
        return;
    }
    /* Paths start from the project's file, even in a level's own. */
    Span span = node_span(level, "bgRelPath");
    const char *path = path_beside(importer->arena, reader->root->span.file->path, written);
    path = path != NULL ? os_absolute_path(importer->arena, path) : NULL;
    const MapImage *image = path != NULL ? map_image_load(importer, path, span) : NULL;
    MapLayer *layer =
        image != NULL ? map_add_layer(importer, reader->map, LAYER_IMAGE, "background", span) : NULL;
    if (layer == NULL) {
        return;
    }
    layer->image = image;
    Size size = image->size;
    if (string_equal(node_text(importer, level, "bgPos", ""), "Repeat")) {
        Vector pivot = node_vector(importer, level, "bgPivotX", "bgPivotY", 0);
        layer->at = (Vector){floor(pivot.x * (pixels.width - size.width)),
                             floor(pivot.y * (pixels.height - size.height))};
        layer->repeat_x = true;
        layer->repeat_y = true;
        return;
    }
    double corner[2] = {0, 0};
    double scale[2] = {1, 1};
    double crop[4] = {0, 0, size.width, size.height};
    Node *placing = node_get(level, "__bgPos");
    node_numbers(importer, placing, "topLeftPx", corner, 2);
    node_numbers(importer, placing, "scale", scale, 2);
    node_numbers(importer, placing, "cropRect", crop, 4);
    /* An area is in whole pixels, so a crop that cuts through some takes them in. */
    Box area = {fmax(floor(crop[0]), 0), fmax(floor(crop[1]), 0), 0, 0};
    area.width = fmin(ceil(crop[0] + crop[2]), size.width) - area.x;
    area.height = fmin(ceil(crop[1] + crop[3]), size.height) - area.y;
    if (!map_area_fits(area, image) || scale[0] <= 0 || scale[1] <= 0) {
        importer_error(importer, &rule_import_invalid, span, "save the project again in LDtk",
                       "the background's position does not fit its image");
    }
    layer->scale = (Vector){scale[0], scale[1]};
    layer->at =
        (Vector){corner[0] + (area.x - crop[0]) * scale[0], corner[1] + (area.y - crop[1]) * scale[1]};
    if (area.width != size.width || area.height != size.height) {
        layer->area = arena_copy(importer->arena, &area, sizeof area);
    }
}

static void read_layer(LdtkReader *reader, Node *instance) {
    static const char *const types[] = {"Tiles", "AutoLayer", "IntGrid", "Entities", NULL};
    Importer *importer = reader->importer;
    Node *definition = ldtk_definition(reader, instance, "layerDefUid");
    int32_t grid = node_required_integer(importer, instance, "__gridSize", 1, TROG_MAX_BLOCK_SIDE);
    Vector lag = node_vector(importer, definition, "parallaxFactorX", "parallaxFactorY", 0);
    MapLayer common = {.span = node_span(instance, "__identifier"),
                       .name = node_text(importer, instance, "__identifier", ""),
                       .appearance = map_plain_appearance,
                       .block = {grid, grid}};
    common.appearance.offset = node_vector(importer, instance, "__pxTotalOffsetX", "__pxTotalOffsetY", 0);
    common.appearance.opacity = node_fraction(importer, instance, "__opacity");
    common.appearance.visible = node_flag(importer, instance, "visible", true);
    common.appearance.parallax = (Vector){round((1 - lag.x) * 1e6) / 1e6, round((1 - lag.y) * 1e6) / 1e6};
    if (lag.x != 0 && node_flag(importer, definition, "parallaxScaling", false)) {
        importer_warn(importer, &rule_import_dropped, node_span(definition, "parallaxScaling"),
                      "the parallax scaling of layer '%s' is left out: it scrolls, but keeps its size",
                      common.name);
    }
    const char *type = types[node_choice(importer, instance, "__type", types)];
    if (string_equal(type, "Entities")) {
        ldtk_read_entities(reader, instance, &common);
        return;
    }
    if (string_equal(type, "IntGrid")) {
        ldtk_read_int_grid(reader, instance, &common);
    }
    ldtk_read_tiles(reader, instance, &common);
}

/* LDtk lists the topmost first. */
static void read_layers(LdtkReader *reader, Node *level) {
    LIST_OF(Node *) instances = {0};
    for (Node *node = node_items(level, "layerInstances"); node != NULL; node = node->next) {
        Node **added = LIST_PUSH(reader->importer->arena, &instances);
        if (added == NULL) {
            return;
        }
        *added = node;
    }
    for (size_t index = instances.count; index > 0 && importer_going(reader->importer); index--) {
        read_layer(reader, instances.items[index - 1]);
    }
}

static void read_place_in_world(LdtkReader *reader, Node *level) {
    Importer *importer = reader->importer;
    VarList *properties = &reader->map->properties;
    Vector position = node_vector(importer, level, "worldX", "worldY", -1);
    /* Linear layouts give no position. */
    if (position.x != -1 || position.y != -1) {
        properties_add_number(importer, properties, "world_x", position.x, level->span);
        properties_add_number(importer, properties, "world_y", position.y, level->span);
    }
    double depth = node_number(importer, level, "worldDepth", 0);
    if (depth != 0) {
        properties_add_number(importer, properties, "world_depth", depth, level->span);
    }
    StringMap taken = {0};
    for (Node *node = node_items(level, "__neighbours"); node != NULL; node = node->next) {
        const char *uid =
            uid_text(reader, node, node_get(node, "levelIid") != NULL ? "levelIid" : "levelUid");
        const char *name = uid != NULL ? string_map_get(&reader->level_names, uid) : NULL;
        const char *side = node_text(importer, node, "dir", "o");
        side = string_equal(side, "<") ? "below" : string_equal(side, ">") ? "above" : side;
        if (name != NULL) {
            const char *key = property_member_name(importer, "neighbour", side);
            properties_add_text(importer, properties, claim_name(importer->arena, &taken, key), name,
                                node->span);
        }
    }
}

static void read_level(LdtkReader *reader, const LdtkLevel *level, MapList *maps) {
    Importer *importer = reader->importer;
    Node *node = level->node;
    Map *map = node != NULL ? LIST_PUSH(importer->arena, maps) : NULL;
    if (map == NULL) {
        return;
    }
    Size pixels;
    pixels.width = node_required_integer(importer, node, "pxWid", 1, TROG_MAX_COORDINATE);
    pixels.height = node_required_integer(importer, node, "pxHei", 1, TROG_MAX_COORDINATE);
    int32_t grid = choose_grid(reader, node, pixels);
    *map = (Map){.span = node_span(node, "identifier"),
                 .name = level->name,
                 .world = level->world,
                 .from_ldtk = true,
                 .block = {grid, grid},
                 .size = {(pixels.width + grid - 1) / grid, (pixels.height + grid - 1) / grid},
                 .exported = {0, 0, pixels.width, pixels.height},
                 .parallax_origin = {pixels.width / 2.0, pixels.height / 2.0}};
    reader->level = level;
    reader->map = map;
    if (!map_check_size(importer, map->size.width, map->size.height, map->span)) {
        return;
    }
    Colour background;
    if (node_colour(importer, node, "__bgColor", &background)) {
        map->background = arena_copy(importer->arena, &background, sizeof background);
    }
    read_place_in_world(reader, node);
    ldtk_read_fields(reader, node, grid, &map->properties);
    read_background_image(reader, node, pixels);
    read_layers(reader, node);
}

static LdtkLevel *choose_level(LdtkReader *reader, MapChoice choice) {
    Suggester suggester = {.wanted = choice.level != NULL ? choice.level : ""};
    for (size_t index = 0; index < reader->levels.count; index++) {
        LdtkLevel *level = &reader->levels.items[index];
        if (choice.level == NULL ? reader->levels.count == 1 : string_equal(level->name, choice.level)) {
            return level;
        }
        suggester_offer(&suggester, level->name);
    }
    const char *example = suggester.best != NULL ? suggester.best : reader->levels.items[0].name;
    const char *hint =
        arena_format(reader->importer->arena, "write one such as `map_level = \"%s\"`", example);
    if (choice.level == NULL) {
        importer_error(reader->importer, &rule_map_unknown_level, choice.span, hint,
                       "the LDtk project has %zu levels, and the scene does not say which",
                       reader->levels.count);
    } else {
        importer_error(reader->importer, &rule_map_unknown_level, choice.span, hint,
                       "the LDtk project has no level '%s'", choice.level);
    }
    return NULL;
}

bool ldtk_read_project(Importer *importer, Node *root, MapChoice choice, MapList *maps) {
    LdtkReader reader = {.importer = importer, .root = root};
    index_definitions(&reader, "layers");
    index_definitions(&reader, "entities");
    index_definitions(&reader, "tilesets");
    StringMap names = {0};
    list_levels(&reader, root, path_stem(importer->arena, root->span.file->path), &names);
    for (Node *world = node_items(root, "worlds"); world != NULL; world = world->next) {
        list_levels(&reader, world, node_text(importer, world, "identifier", "World"), &names);
    }
    if (reader.levels.count == 0) {
        return importer_error(importer, &rule_import_invalid, root->span, NULL, "the project has no levels");
    }
    LdtkLevel *first = choice.only_one ? choose_level(&reader, choice) : reader.levels.items;
    size_t count = choice.only_one ? first != NULL : reader.levels.count;
    for (size_t index = 0; index < count && importer_going(importer); index++) {
        load_level(&reader, &first[index]);
    }
    for (size_t index = 0; index < count && importer_going(importer); index++) {
        read_level(&reader, &first[index], maps);
    }
    return importer_succeeded(importer);
}
