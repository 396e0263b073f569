/* A map's objects as placements: where each goes, how large it is, what it collides with. */
#include <math.h>

#include "base/number.h"
#include "base/sort.h"
#include "base/vector.h"
#include "formats/document/document.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/convert/convert.h"
#include "trogc/import/sprite/sprite.h"

static Vector round_scale(Vector scale) {
    return (Vector){round(scale.x * 1e6) / 1e6, round(scale.y * 1e6) / 1e6};
}

static Vector picture_scale(const MapObject *object) {
    const MapPicture *picture = &object->picture;
    if (picture->image == NULL || picture->fill == FILL_NONE) {
        return (Vector){1, 1};
    }
    Vector scale = {object->size.x / picture->area.width, object->size.y / picture->area.height};
    if (picture->fill != FILL_STRETCH) {
        scale.x = fmin(scale.x, scale.y);
        scale.y = scale.x;
    }
    scale = round_scale(scale);
    return (Vector){scale.x != 0 ? scale.x : 1e-6, scale.y != 0 ? scale.y : 1e-6};
}

/* The picture's top-left corner from the object's position, before rotation. */
static Vector picture_corner(const MapObject *object, Vector scale) {
    const MapPicture *picture = &object->picture;
    if (picture->image == NULL) {
        return (Vector){-object->pivot.x * object->size.x, -object->pivot.y * object->size.y};
    }
    Vector drawn = {picture->area.width * scale.x, picture->area.height * scale.y};
    Vector offset = picture->tileset != NULL ? picture->tileset->offset : (Vector){0, 0};
    Vector corner = {offset.x * scale.x - object->pivot.x * drawn.x,
                     offset.y * scale.y - object->pivot.y * drawn.y};
    if (picture->fill == FILL_CONTAIN_CENTRED) {
        corner.x += (0.5 - object->pivot.x) * (object->size.x - drawn.x);
        corner.y += (0.5 - object->pivot.y) * (object->size.y - drawn.y);
    }
    return corner;
}

/* From one of a tile's shapes to the position of an object that shows the tile, before scaling. */
static Transform tile_shape_to_object(const Converter *converter, const MapObject *object,
                                      const MapObject *shape) {
    const MapPicture *picture = &object->picture;
    Vector size = {picture->area.width, picture->area.height};
    Transform flip =
        transform_then(transform_scale((Vector){object->flip_x ? -1 : 1, object->flip_y ? -1 : 1}),
                       transform_move((Vector){object->flip_x ? size.x : 0, object->flip_y ? size.y : 0}));
    Vector offset = picture->tileset->offset;
    Transform to_origin =
        transform_move((Vector){offset.x - object->pivot.x * size.x, offset.y - object->pivot.y * size.y});
    Transform placed = transform_then(transform_then(flip, to_origin), transform_to_ground(converter->map));
    return transform_then(transform_to_picture(shape, picture), placed);
}

static void include_point(Box *bounds, Vector point) {
    if (bounds->width < 0) {
        *bounds = (Box){point.x, point.y, 0, 0};
    }
    Vector far = {fmax(bounds->x + bounds->width, point.x), fmax(bounds->y + bounds->height, point.y)};
    Vector near = {fmin(bounds->x, point.x), fmin(bounds->y, point.y)};
    *bounds = (Box){near.x, near.y, tidy_number(far.x - near.x), tidy_number(far.y - near.y)};
}

/* Bounds of a negative width are empty. */
static void include_outline(Box *bounds, const Outline *outline) {
    const Box *box = outline->box != NULL ? outline->box : outline->ellipse;
    if (box != NULL) {
        include_point(bounds, (Vector){box->x, box->y});
        include_point(bounds, (Vector){box->x + box->width, box->y + box->height});
    }
    for (size_t index = 0; index < outline->polygon.count; index++) {
        include_point(bounds, outline->polygon.items[index]);
    }
}

/* The tile's first shape or, for an object of a class, a box around several: see add_further_shapes. */
static bool tile_outline(Converter *converter, const MapObject *object, const MapTile *tile,
                         Outline *outline) {
    if (object->class == NULL || tile->shapes.count == 1) {
        const MapObject *first = &tile->shapes.items[0];
        return convert_outline(converter, first, tile_shape_to_object(converter, object, first), outline);
    }
    Box bounds = {.width = -1};
    for (size_t index = 0; index < tile->shapes.count; index++) {
        const MapObject *shape = &tile->shapes.items[index];
        Outline part = {0};
        if (convert_outline(converter, shape, tile_shape_to_object(converter, object, shape), &part)) {
            include_outline(&bounds, &part);
        }
    }
    outline->box = bounds.width > 0 ? arena_copy(converter->importer->arena, &bounds, sizeof bounds) : NULL;
    return outline->box != NULL;
}

/* What the map says that the object collides with, from its position and before scaling. NULL if nothing. */
static Collider *find_collider(Converter *converter, const MapLayer *layer, const MapObject *object,
                               Vector scale) {
    const MapTile *tile = map_tileset_find(object->picture.tileset, object->picture.index);
    bool tile_has_shapes = tile != NULL && tile->shapes.count > 0;
    Answer answer = properties_say_solid(object->properties);
    Collider collider;
    record_set_defaults(&collider_type, &collider);
    collider.one_way = properties_say_one_way(object->properties) == ANSWER_YES;
    bool scrolls_apart = layer->appearance.parallax.x != 1 || layer->appearance.parallax.y != 1;
    bool is_obstacle = tile_has_shapes && object->class == NULL && !scrolls_apart;
    bool is_solid =
        answer == ANSWER_YES || (answer == ANSWER_NONE && (collider.one_way || layer->solid || is_obstacle));
    collider.body = is_solid ? BODY_STATIC : BODY_SENSOR;
    if (object->picture.image != NULL && object->class == NULL && !is_solid) {
        return NULL;
    }
    MapObject shape = *object;
    if (object->picture.image != NULL && converter->map->isometric) {
        double side = converter->map->block.height;
        shape =
            (MapObject){.span = object->span, .form = FORM_RECTANGLE, .size = {side, side}, .pivot = {1, 1}};
    }
    bool has_outline = (tile_has_shapes && tile_outline(converter, object, tile, &collider.outline)) ||
                       convert_outline(converter, &shape, transform_scale((Vector){1 / scale.x, 1 / scale.y}),
                                       &collider.outline);
    collider.origin = importer_origin(converter->importer, object->span);
    return has_outline ? arena_copy(converter->importer->arena, &collider, sizeof collider) : NULL;
}

static bool has_box(const MapObject *object) {
    return object->form < FORM_POLYGON && object->form != FORM_POINT;
}

static bool is_dynamic(const Object *type) {
    return type->collider != NULL && type->collider->body == BODY_DYNAMIC;
}

/* Reads the files that it names only once they are needed, so that a scene does not depend on all its art. */
static const Sprite *measured_sprite(const Converter *converter, ObjectType *type) {
    if (type->measured == NULL) {
        Sprite measured = sprite_measure(converter->importer, type->object->sprite);
        type->measured = arena_copy(converter->importer->arena, &measured, sizeof measured);
    }
    return type->measured != NULL ? type->measured : type->object->sprite;
}

/* A shape without a template has no size to differ from. One of a single block, or for a body that moves, is
 * taken just to mark a place. */
static bool is_resized(const Converter *converter, const MapObject *object, const Object *type) {
    Vector usual = object->usual_size;
    if (usual.x == 0 || usual.y == 0) {
        usual = is_dynamic(type) ? object->size
                                 : (Vector){converter->map->block.width, converter->map->block.height};
    }
    return has_box(object) && object->caption == NULL && !converter->map->isometric &&
           (object->size.x != usual.x || object->size.y != usual.y);
}

/* The scale at which a user's sprite has the object's size. If the usual size is that of the type's collider,
 * the picture may be meant to stand out, and the collider gets the size. */
static Vector sprite_scale(const Converter *converter, const MapObject *object, ObjectType *type) {
    if (!is_resized(converter, object, type->object)) {
        return (Vector){1, 1};
    }
    Vector own = object->usual_size;
    const Box *box = type->object->collider != NULL ? type->object->collider->outline.box : NULL;
    if (box == NULL || box->width != own.x || box->height != own.y || own.x * own.y == 0) {
        Size frame = measured_sprite(converter, type)->frame_size;
        own = frame.width > 0 && frame.height > 0 ? (Vector){frame.width, frame.height} : object->size;
    }
    return round_scale((Vector){object->size.x / own.x, object->size.y / own.y});
}

/* How far the type's origin lies from the object's position, before rotation. */
static Vector origin_shift(const Converter *converter, const MapObject *object, ObjectType *placed_as,
                           Vector scale) {
    const Object *type = placed_as->object;
    if (!has_box(object) || (type->sprite == NULL && !is_dynamic(type)) ||
        (converter->map->isometric && object->picture.image == NULL)) {
        return (Vector){0, 0};
    }
    Vector origin = type->sprite != NULL ? type->sprite->pivot : (Vector){0, 0};
    if (type->sprite != NULL && type->sprite->aseprite.path != NULL) {
        origin = measured_sprite(converter, placed_as)->pivot;
    }
    if (type->sprite == NULL && type->collider->outline.box != NULL) {
        origin = (Vector){-type->collider->outline.box->x, -type->collider->outline.box->y};
    }
    if (converter->map->from_ldtk && (origin.x != 0 || origin.y != 0)) {
        return (Vector){0, 0};
    }
    Vector corner = picture_corner(object, scale);
    return (Vector){corner.x + origin.x * scale.x, corner.y + origin.y * scale.y};
}

/* A user's file that draws or moves keeps its own collider. Any other takes the shape drawn in the map. */
static Collider *collider_override(Collider *collider, const ObjectType *type) {
    const Collider *usual = type->object->collider;
    if (collider == NULL) {
        return NULL;
    }
    if (type->is_users && (type->object->sprite != NULL || (usual != NULL && usual->body == BODY_DYNAMIC))) {
        return NULL;
    }
    if (type->is_users && usual != NULL && collider->body == BODY_SENSOR) {
        collider->body = usual->body;
        collider->one_way = usual->one_way;
    }
    bool is_usual = usual != NULL && usual->body == collider->body && usual->one_way == collider->one_way &&
                    outline_equal(&usual->outline, &collider->outline);
    return is_usual ? NULL : collider;
}

/* A user's file with a sprite says how the object looks, and the words are then only a var. `shift` is how
 * far the placement lies from the object's position. */
static Caption *place_caption(Importer *importer, const MapObject *object, const Object *type, Vector shift) {
    if (object->caption == NULL || type->sprite != NULL) {
        return NULL;
    }
    Caption caption = *object->caption;
    Box box = {tidy_number(-shift.x), tidy_number(-shift.y), tidy_number(object->size.x),
               tidy_number(object->size.y)};
    caption.box = box.width > 0 && box.height > 0 ? arena_copy(importer->arena, &box, sizeof box) : NULL;
    return arena_copy(importer->arena, &caption, sizeof caption);
}

static int32_t take_id(Converter *converter, const MapObject *object) {
    Importer *importer = converter->importer;
    const char *key = arena_format(importer->arena, "%d", object->id);
    if (key != NULL && object->id != 0 && string_map_get(&converter->taken_ids, key) == NULL) {
        string_map_put(importer->arena, &converter->taken_ids, key, converter);
        return object->id;
    }
    int32_t id = 0;
    if (!scene_take_id(&converter->scene->next_id, &id, object->span, importer->diagnostics)) {
        importer_fail(importer);
    } else if (object->id != 0) {
        importer_warn(importer, &rule_import_changed, object->span,
                      "two objects have the id %d; this one gets %d", object->id, id);
    }
    return id;
}

static VarList object_vars(Importer *importer, const MapObject *object) {
    VarList properties = {0};
    if (object->form == FORM_POLYLINE) {
        properties_add_number(importer, &properties, "points_count", (double)object->points.count,
                              object->span);
        for (size_t index = 0; index < object->points.count; index++) {
            const char *name = property_item_name(importer, "points", index + 1);
            Vector point = object->points.items[index];
            properties_add_number(importer, &properties, property_member_name(importer, name, "x"), point.x,
                                  object->span);
            properties_add_number(importer, &properties, property_member_name(importer, name, "y"), point.y,
                                  object->span);
        }
    }
    properties_append(importer, &properties, object->properties);
    return properties_to_vars(importer, properties, true);
}

static Vector position_in_scene(const Converter *converter, const MapLayer *layer, const MapObject *object,
                                Vector shift) {
    Transform to_screen =
        transform_then(transform_turn(object->rotation), transform_move(layer->appearance.offset));
    Transform to_ground = transform_to_ground(converter->map);
    Vector moved = transformed(&to_ground, transformed(&to_screen, shift));
    return (Vector){tidy_number(object->position.x + moved.x), tidy_number(object->position.y + moved.y)};
}

static Box picture_bounds(const Converter *converter, const MapLayer *layer, const MapObject *object,
                          Vector scale) {
    Vector corner = picture_corner(object, scale);
    Box box = {corner.x, corner.y, fmax(object->size.x, 1), fmax(object->size.y, 1)};
    Vector at = position_in_scene(converter, layer, object, (Vector){0, 0});
    if (converter->map->isometric) {
        Size block = converter->map->block;
        at = (Vector){(at.x - at.y) * block.width / 2 / block.height, (at.x + at.y) / 2};
    }
    return transform_bounds(transform_then(transform_turn(object->rotation), transform_move(at)), box);
}

static void note_object(Converter *converter, const MapLayer *layer, const MapObject *object,
                        PlacedObjects *placed) {
    static const char *const players[] = {"player", "hero", NULL};
    placed->actor_count += object->class != NULL;
    placed->has_player = placed->has_player ||
                         (object->class != NULL && name_has_word(object->class, players)) ||
                         (object->name != NULL && name_has_word(object->name, players));
    Answer answer = properties_say_solid(object->properties);
    Outline closed;
    if (object->form == FORM_POLYLINE && (answer == ANSWER_YES || (answer == ANSWER_NONE && layer->solid)) &&
        !convert_outline(converter, object, transform_turn(0), &closed)) {
        Vector at = position_in_scene(converter, layer, object, (Vector){0, 0});
        convert_shapes(converter, object,
                       transform_then(transform_turn(object->rotation), transform_move(at)),
                       properties_say_one_way(object->properties) == ANSWER_YES, &placed->shapes);
    }
}

/* A collider has one outline. Scenery stays where it is, so its other shapes can go to the layer. */
static void add_further_shapes(Converter *converter, const MapObject *object, const Placement *placement,
                               PlacedObjects *placed) {
    const MapTile *tile = map_tileset_find(object->picture.tileset, object->picture.index);
    if (tile == NULL || tile->shapes.count < 2) {
        return;
    }
    if (object->class != NULL) {
        importer_warn(converter->importer, &rule_import_changed, object->span,
                      "objects of class '%s' collide with one box around the shapes of tile %d of '%s'",
                      object->class, tile->index, object->picture.tileset->name);
        return;
    }
    Transform pose =
        transform_then(transform_then(transform_scale(placement->scale), transform_turn(placement->rotation)),
                       transform_move(placement->at));
    for (size_t index = 1; index < tile->shapes.count; index++) {
        const MapObject *shape = &tile->shapes.items[index];
        bool one_way = properties_say_one_way(object->properties) == ANSWER_YES ||
                       properties_say_one_way(shape->properties) == ANSWER_YES;
        convert_shapes(converter, shape, transform_then(tile_shape_to_object(converter, object, shape), pose),
                       one_way, &placed->shapes);
    }
}

static void convert_object(Converter *converter, const MapLayer *layer, const MapObject *object,
                           PlacedObjects *placed) {
    Importer *importer = converter->importer;
    Vector scale = picture_scale(object);
    Collider *collider = find_collider(converter, layer, object, scale);
    ObjectType *type = convert_type(converter, object, collider);
    Placement *placement = type != NULL ? LIST_PUSH(importer->arena, &placed->placements) : NULL;
    Box *bounds = type != NULL ? LIST_PUSH(importer->arena, &placed->pictures) : NULL;
    if (placement == NULL || bounds == NULL) {
        return;
    }
    const Sprite *sprite = type->object->sprite;
    if (type->is_users && sprite != NULL && object->picture.image == NULL) {
        scale = sprite_scale(converter, object, type);
    }
    record_set_defaults(&placement_type, placement);
    placement->origin = importer_origin(importer, object->span);
    placement->type = type->use;
    placement->id = take_id(converter, object);
    placement->name = object->name != NULL ? clean_name(importer->arena, object->name, NULL) : NULL;
    Vector shift = origin_shift(converter, object, type, scale);
    placement->at = position_in_scene(converter, layer, object, shift);
    placement->caption = place_caption(importer, object, type->object, shift);
    placement->rotation = fabs(object->rotation) <= 360 ? object->rotation : fmod(object->rotation, 360);
    placement->scale = scale;
    placement->flip_x = object->flip_x;
    placement->flip_y = object->flip_y;
    placement->opacity =
        tidy_number(object->opacity * layer->appearance.opacity * layer->appearance.tint.alpha / 255);
    Appearance look = tidy_appearance(layer->appearance);
    placement->tint = (Colour){look.tint.red, look.tint.green, look.tint.blue, 255};
    placement->blend = look.blend;
    placement->parallax = look.parallax;
    placement->visible = object->visible && layer->appearance.visible;
    placement->collider = collider_override(collider, type);
    placement->vars = object_vars(importer, object);
    const MapTileset *set = object->picture.tileset;
    if (!type->is_users && set != NULL && object->picture.image == set->image &&
        sprite->frame != object->picture.index) {
        placement->frame = object->picture.index;
    }
    if ((sprite != NULL || placement->caption != NULL) && placement->visible) {
        *bounds = picture_bounds(converter, layer, object, scale);
        placed->picture_count++;
    }
    if (collider != NULL) {
        add_further_shapes(converter, object, placement, placed);
    }
    note_object(converter, layer, object, placed);
}

typedef struct {
    const MapObject *object;
    double height; /* down the screen */
} OrderedObject;

static int compare_heights(const void *first, const void *second) {
    const OrderedObject *one = first;
    const OrderedObject *other = second;
    if (one->height != other->height) {
        return one->height < other->height ? -1 : 1;
    }
    return one->object < other->object ? -1 : 1;
}

void convert_objects(Converter *converter, const MapLayer *layer, PlacedObjects *placed) {
    Importer *importer = converter->importer;
    size_t count = layer->objects.count;
    OrderedObject *objects = count > 0 ? arena_allocate(importer->arena, count, sizeof *objects) : NULL;
    if (objects == NULL) {
        return;
    }
    bool has_pictures = false;
    for (size_t index = 0; index < count; index++) {
        const MapObject *object = &layer->objects.items[index];
        objects[index] = (OrderedObject){object, object->position.y +
                                                     (converter->map->isometric ? object->position.x : 0)};
        has_pictures = has_pictures || object->picture.image != NULL || object->caption != NULL;
    }
    if (layer->sorted_by_y && has_pictures) {
        sort_stably(objects, count, sizeof *objects, compare_heights);
    }
    for (size_t index = 0; index < count && importer_going(importer); index++) {
        convert_object(converter, layer, objects[index].object, placed);
    }
}
