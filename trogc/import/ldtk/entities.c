/* LDtk's entities, and the fields of entities and levels. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/strings.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/ldtk/ldtk.h"

#define HASHED_ID_RANGE (TROG_MAX_SCENE_ID / 2)

/* An external level is edited between builds, and saved games know objects by id, so there the id comes from
 * the entity's iid and not from its place in the file. */
static int32_t hashed_id(const char *iid) {
    return 1 + (int32_t)(hash_bytes(bytes_of_text(iid)).low % HASHED_ID_RANGE);
}

void ldtk_number_entities(LdtkReader *reader, Node *level) {
    Importer *importer = reader->importer;
    int32_t id = 0;
    for (Node *layer = node_items(level, "layerInstances"); layer != NULL; layer = layer->next) {
        for (Node *entity = node_items(layer, "entityInstances"); entity != NULL; entity = entity->next) {
            const char *iid = node_text(importer, entity, "iid", NULL);
            id++;
            if (iid != NULL && !importer->is_external) {
                string_map_put(importer->arena, &reader->entity_ids, iid,
                               arena_copy(importer->arena, &id, sizeof id));
            }
        }
    }
}

/* 0 if the entity is not known. */
static int32_t entity_id(const LdtkReader *reader, const char *iid) {
    if (iid == NULL) {
        return 0;
    }
    const int32_t *id = string_map_get(&reader->entity_ids, iid);
    return id != NULL ? *id : reader->importer->is_external ? hashed_id(iid) : 0;
}

static void read_reference(LdtkReader *reader, Node *value, const char *name, VarList *list) {
    Importer *importer = reader->importer;
    int32_t id = entity_id(reader, node_text(importer, value, "entityIid", NULL));
    if (id == 0) {
        importer_warn(importer, &rule_import_dropped, value->span,
                      "the field '%s' is left out: the entity that it refers to does not exist", name);
        return;
    }
    properties_add_number(importer, list, name, id, value->span);
    const char *level = string_map_get(&reader->level_names, node_text(importer, value, "levelIid", ""));
    if (level != NULL && level != reader->level->name) {
        properties_add_text(importer, list, property_member_name(importer, name, "scene"), level,
                            value->span);
    }
}

static void read_value(LdtkReader *reader, Node *value, const char *name, int32_t grid, VarList *list) {
    Importer *importer = reader->importer;
    if (name == NULL || !importer_going(importer)) {
        return;
    }
    if (value->kind == NODE_ARRAY) {
        size_t count = 0;
        for (Node *item = value->first; item != NULL; item = item->next) {
            read_value(reader, item, property_item_name(importer, name, ++count), grid, list);
        }
        properties_add_number(importer, list, property_member_name(importer, name, "count"), (double)count,
                              value->span);
    } else if (node_get(value, "entityIid") != NULL) {
        read_reference(reader, value, name, list);
    } else if (node_get(value, "cx") != NULL) {
        Vector cell = node_vector(importer, value, "cx", "cy", 0);
        properties_add_number(importer, list, property_member_name(importer, name, "x"),
                              (cell.x + 0.5) * grid, value->span);
        properties_add_number(importer, list, property_member_name(importer, name, "y"),
                              (cell.y + 0.5) * grid, value->span);
    } else {
        properties_add_json(importer, list, name, value);
    }
}

void ldtk_read_fields(LdtkReader *reader, Node *owner, int32_t grid, VarList *list) {
    for (Node *field = node_items(owner, "fieldInstances"); field != NULL; field = field->next) {
        Node *value = node_get(field, "__value");
        if (value != NULL) {
            read_value(reader, value, node_text(reader->importer, field, "__identifier", ""), grid, list);
        }
    }
}

static MapFill read_fill(Importer *importer, Node *definition, const MapObject *object) {
    const char *mode = node_text(importer, definition, "tileRenderMode", "FitInside");
    Box area = object->picture.area;
    if (string_equal(mode, "FitInside")) {
        return FILL_CONTAIN_AT_PIVOT;
    }
    bool is_cropped = area.width > object->size.x || area.height > object->size.y;
    if (string_equal(mode, "FullSizeUncropped") || (string_starts_with(mode, "FullSize") && !is_cropped)) {
        return FILL_NONE;
    }
    bool is_same_shape = area.width * object->size.y == area.height * object->size.x;
    bool is_same_size = is_same_shape && area.width == object->size.x;
    if (!string_equal(mode, "Stretch") && !(string_equal(mode, "Cover") ? is_same_shape : is_same_size)) {
        importer_warn(importer, &rule_import_changed, object->span,
                      "the picture of '%s' is stretched to the entity's size: sprites have no %s mode",
                      object->class, mode);
    }
    return FILL_STRETCH;
}

static void read_picture(LdtkReader *reader, Node *node, Node *definition, MapObject *object) {
    Importer *importer = reader->importer;
    Node *tile = node_get(node, "__tile");
    /* An external entity looks as its own object file says. */
    const MapTileset *set =
        importer->is_external ? NULL : ldtk_tileset(reader, ldtk_definition(reader, tile, "tilesetUid"));
    if (set == NULL) {
        return;
    }
    Vector corner = node_vector(importer, tile, "x", "y", 0);
    Vector size = node_vector(importer, tile, "w", "h", 0);
    double sides[4] = {corner.x, corner.y, size.x, size.y};
    node_numbers(importer, tile, "srcRect", sides, 4); /* before LDtk 1.0 */
    Box area = {floor(sides[0]), floor(sides[1]), floor(sides[2]), floor(sides[3])};
    if (!map_area_fits(area, set->image)) {
        importer_warn(importer, &rule_import_dropped, tile->span,
                      "the picture of '%s' is left out: it reaches outside its image", object->class);
        return;
    }
    object->picture = (MapPicture){.image = set->image, .area = area};
    object->picture.fill = read_fill(importer, definition, object);
    object->opacity = node_fraction(importer, definition, "tileOpacity");
}

static void read_entity(LdtkReader *reader, Node *node, int32_t grid, MapObject *object) {
    Importer *importer = reader->importer;
    Node *definition = ldtk_definition(reader, node, "defUid");
    double position[2] = {0, 0};
    double pivot[2] = {0, 0};
    node_numbers(importer, node, "px", position, 2);
    node_numbers(importer, node, "__pivot", pivot, 2);
    Vector usual_size = node_vector(importer, definition, "width", "height", grid);
    *object = (MapObject){.span = node_span(node, "__identifier"),
                          .class_span = node_span(node, "__identifier"),
                          .position = {position[0], position[1]},
                          .pivot = {fmin(fmax(pivot[0], 0), 1), fmin(fmax(pivot[1], 0), 1)},
                          .usual_size = usual_size,
                          .visible = true,
                          .opacity = 1};
    object->class = node_text(importer, node, "__identifier", "Entity");
    object->id = entity_id(reader, node_text(importer, node, "iid", NULL));
    object->size.x = fmax(node_number(importer, node, "width", usual_size.x), 1);
    object->size.y = fmax(node_number(importer, node, "height", usual_size.y), 1);
    bool is_round = string_equal(node_text(importer, definition, "renderMode", ""), "Ellipse");
    object->form = is_round ? FORM_ELLIPSE : FORM_RECTANGLE;
    read_picture(reader, node, definition, object);
    for (Node *tag = node_items(node, "__tags"); tag != NULL; tag = tag->next) {
        if (tag->kind == NODE_STRING) {
            properties_add(importer, &object->properties, property_member_name(importer, "tag", tag->text),
                           (Value){.kind = VALUE_BOOLEAN, .boolean = true}, tag->span);
        }
    }
    ldtk_read_fields(reader, node, grid, &object->properties);
}

void ldtk_read_entities(LdtkReader *reader, Node *instance, const MapLayer *common) {
    Importer *importer = reader->importer;
    MapLayer *layer = LIST_PUSH(importer->arena, &reader->map->layers);
    if (layer == NULL) {
        return;
    }
    *layer = *common;
    layer->kind = LAYER_OBJECTS;
    Node *node = node_items(instance, "entityInstances");
    for (; node != NULL && importer_going(importer); node = node->next) {
        MapObject *object = LIST_PUSH(importer->arena, &layer->objects);
        if (object != NULL) {
            read_entity(reader, node, common->block.width, object);
        }
    }
}
