/* The object files that a map's objects are placed as: one for each class, and one more for each further
 * picture that a class has. Objects without a class share a file for their sheet, image or kind. */
#include "base/number.h"
#include "trogc/import/common/names.h"
#include "trogc/import/convert/convert.h"

static bool is_in_sheet(const MapPicture *picture) {
    return picture->tileset != NULL && picture->image == picture->tileset->image &&
           picture->index < picture->tileset->sheet_count;
}

static bool is_animated(const MapPicture *picture) {
    const MapTile *tile = map_tileset_find(picture->tileset, picture->index);
    return tile != NULL && tile->frames.count > 0;
}

/* Whether the type shows any tile of its sheet, so that each placement says which. */
static bool takes_any_frame(const MapObject *object) {
    return object->class == NULL && is_in_sheet(&object->picture) && !is_animated(&object->picture);
}

static void add_region(Arena *arena, Sprite *sprite, Box area) {
    FrameRegion *region = LIST_PUSH(arena, &sprite->regions);
    if (region != NULL) {
        region->area = area;
    }
}

static void add_animation(Converter *converter, const MapObject *object, Sprite *sprite) {
    Importer *importer = converter->importer;
    const MapPicture *picture = &object->picture;
    const MapTile *tile = map_tileset_find(picture->tileset, picture->index);
    Box *areas = arena_allocate(importer->arena, tile->frames.count, sizeof *areas);
    if (areas == NULL) {
        return;
    }
    bool is_one_image = true;
    for (size_t index = 0; index < tile->frames.count; index++) {
        MapPicture frame = map_tileset_picture(picture->tileset, tile->frames.items[index]);
        is_one_image = is_one_image && frame.image == picture->image;
        areas[index] = frame.area;
    }
    const MapImage *joined =
        is_one_image || is_in_sheet(picture) ? NULL : join_frames(importer, picture->tileset, tile, areas);
    if (joined != NULL) {
        sprite->image = convert_image(converter, joined);
        sprite->frame_size = (Size){(int32_t)picture->area.width, (int32_t)picture->area.height};
    } else if (!is_one_image) {
        importer_warn(importer, &rule_import_dropped, object->span,
                      "objects that show tile %d of '%s' stand still: its frames do not go into one image",
                      tile->index, picture->tileset->name);
        return;
    }
    Animation *animation = LIST_PUSH(importer->arena, &sprite->animations);
    if (animation == NULL) {
        return;
    }
    record_set_defaults(&animation_type, animation);
    animation->name = "idle";
    animation->loop = true;
    animation->autoplay = true;
    convert_timing(tile->durations, &animation->fps, &animation->durations);
    if (is_in_sheet(picture)) {
        animation->frames = tile->frames;
        return;
    }
    sprite->regions.items = NULL;
    sprite->regions.count = 0;
    for (size_t index = 0; index < tile->frames.count; index++) {
        int32_t *frame = LIST_PUSH(importer->arena, &animation->frames);
        if (frame != NULL) {
            *frame = (int32_t)index;
            add_region(importer->arena, sprite, areas[index]);
        }
    }
}

static Sprite *make_sprite(Converter *converter, const MapObject *object) {
    const MapPicture *picture = &object->picture;
    const MapTileset *set = picture->tileset;
    Sprite *sprite = arena_allocate(converter->importer->arena, 1, sizeof *sprite);
    if (sprite == NULL) {
        return NULL;
    }
    record_set_defaults(&sprite_type, sprite);
    sprite->image = convert_image(converter, picture->image);
    Vector offset = set != NULL ? set->offset : (Vector){0, 0};
    sprite->pivot = (Vector){tidy_number(object->pivot.x * picture->area.width - offset.x),
                             tidy_number(object->pivot.y * picture->area.height - offset.y)};
    Size size = {(int32_t)picture->area.width, (int32_t)picture->area.height};
    bool is_whole_image =
        size.width == picture->image->size.width && size.height == picture->image->size.height;
    if (!is_whole_image) {
        sprite->frame_size = size;
    }
    if (is_in_sheet(picture)) {
        sprite->margin = set->margin;
        sprite->spacing = set->spacing;
        sprite->transparent = set->transparent;
        sprite->frame = takes_any_frame(object) ? 0 : picture->index;
    } else if (!is_whole_image) {
        add_region(converter->importer->arena, sprite, picture->area);
    }
    if (is_animated(picture)) {
        add_animation(converter, object, sprite);
    }
    return sprite;
}

static const char *type_name(Arena *arena, const MapObject *object, const Collider *collider) {
    if (object->class != NULL) {
        return clean_name(arena, object->class, "Object");
    }
    if (object->picture.image != NULL) {
        const MapPicture *picture = &object->picture;
        const char *name = is_in_sheet(picture) ? arena_format(arena, "%s_tile", picture->tileset->name)
                                                : picture->image->name;
        return portable_name(arena, name, "Picture");
    }
    return collider == NULL ? "Marker" : collider->body == BODY_STATIC ? "Wall" : "Area";
}

static const char *type_key(Arena *arena, const MapObject *object, const char *name, bool has_collider) {
    const MapPicture *picture = &object->picture;
    if (picture->image == NULL) {
        return arena_format(arena, "%d %d %s", object->class != NULL, has_collider, name);
    }
    Box area = takes_any_frame(object) ? (Box){0} : picture->area;
    return arena_format(arena, "%d %d %p %p %d %.0f %.0f %.0f %.0f %s %s %s", object->class != NULL,
                        has_collider, (const void *)picture->image, (const void *)picture->tileset,
                        takes_any_frame(object) ? -1 : picture->index, area.x, area.y, area.width,
                        area.height, number_format(object->pivot.x).text, number_format(object->pivot.y).text,
                        name);
}

static bool add_use(Converter *converter, const char *name, Span span, ObjectType *type) {
    Arena *arena = converter->importer->arena;
    type->use = string_map_get(&converter->used_paths, type->path);
    if (type->use != NULL) {
        return true;
    }
    type->use = claim_name(arena, converter->taken_uses, name);
    Use *use = type->use != NULL ? LIST_PUSH(arena, &converter->scene->uses) : NULL;
    if (use == NULL) {
        return false;
    }
    *use = (Use){importer_origin(converter->importer, span), type->use, {type->path, span}};
    return string_map_put(arena, &converter->used_paths, type->path, (void *)type->use);
}

static bool make_type(Converter *converter, const MapObject *object, const char *name, Collider *collider,
                      ObjectType *type) {
    Importer *importer = converter->importer;
    Object record = {.name = name, .collider = collider};
    if (object->picture.image != NULL) {
        record.sprite = make_sprite(converter, object);
    }
    type->is_class = object->class != NULL;
    type->object = arena_copy(importer->arena, &record, sizeof record);
    return importer_succeeded(importer) &&
           converter->store->add_object(converter->store, name, object->span, type) &&
           add_use(converter, name, object->span, type);
}

ObjectType *convert_type(Converter *converter, const MapObject *object, Collider *collider) {
    Arena *arena = converter->importer->arena;
    bool is_named_by_scene = object->class != NULL && converter->store->find_class != NULL;
    const char *name = type_name(arena, object, collider);
    const char *key = name == NULL        ? NULL
                      : is_named_by_scene ? arena_format(arena, "use %s", name)
                                          : type_key(arena, object, name, collider != NULL);
    ObjectType *type = key != NULL ? string_map_get(&converter->types, key) : NULL;
    if (key != NULL && type == NULL) {
        type = arena_allocate(arena, 1, sizeof *type);
        if (type == NULL || !string_map_put(arena, &converter->types, key, type)) {
            return NULL;
        }
        bool found = is_named_by_scene ? converter->store->find_class(converter->store, object, type)
                                       : make_type(converter, object, name, collider, type);
        type->use = found ? type->use : NULL;
    }
    return type != NULL && type->use != NULL ? type : NULL;
}
