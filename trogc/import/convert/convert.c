/* A map into a scene: the steps in order, and the paths in the results. */
#include "trogc/import/convert/convert.h"

#include "base/path.h"
#include "base/platform/os.h"
#include "formats/schema/grid.h"
#include "trogc/import/common/properties.h"

#define SMALLEST_GRID 8

static bool has_parallax(const Map *map) {
    for (size_t index = 0; index < map->layers.count; index++) {
        const MapLayer *layer = &map->layers.items[index];
        Vector parallax = layer->appearance.parallax;
        if (parallax.x != 1 || parallax.y != 1) {
            return true;
        }
    }
    return false;
}

static void convert_grid(Importer *importer, const Map *map, Scene *scene) {
    scene->block = map->block;
    scene->size = map->size;
    if (orientation_is_staggered(map->orientation)) {
        scene->stagger = map->stagger;
    }
    scene->grid = SMALLEST_GRID;
    while (scene->grid < map->size.width || scene->grid < map->size.height) {
        scene->grid *= 2;
    }
    if (map->background != NULL) {
        scene->background = *map->background;
    }
    if (has_parallax(map)) {
        scene->parallax_origin = arena_copy(importer->arena, &map->parallax_origin, sizeof(Vector));
    }
}

static void convert_overview(Importer *importer, const Map *map, Scene *scene) {
    Vector whole = map_picture_size(map, map->size);
    Box area = map->exported;
    bool is_whole = area.x == 0 && area.y == 0 && area.width == whole.x && area.height == whole.y;
    if (!is_whole) {
        scene->overview_area = arena_copy(importer->arena, &area, sizeof area);
    }
    scene->overview_style = map->from_ldtk ? OVERVIEW_EXACT : OVERVIEW_TILED;
}

static int32_t first_free_id(const Map *map) {
    int32_t free_id = map->next_id > 0 ? map->next_id : 1;
    for (size_t index = 0; index < map->layers.count; index++) {
        MapObjectList objects = map->layers.items[index].objects;
        for (size_t place = 0; place < objects.count; place++) {
            free_id = objects.items[place].id >= free_id ? objects.items[place].id + 1 : free_id;
        }
    }
    return free_id;
}

static VarList scene_properties(Importer *importer, const Map *map) {
    VarList properties = {0};
    for (size_t index = 0; index < map->layers.count; index++) {
        const MapLayer *layer = &map->layers.items[index];
        /* An image has no vars of its own. */
        if (layer->image != NULL) {
            properties_append_members(importer, &properties, layer->name, layer->properties);
        }
    }
    properties_append(importer, &properties, map->properties);
    return properties_to_vars(importer, properties, false);
}

/* Sums and products of values that are each in range may not be. Decoding checks every field as a pack's
 * reader will, and costs little, since rows are not encoded. */
static bool check_ranges(Importer *importer, const Map *map, const Scene *scene) {
    Scene checked = *scene;
    checked.id = 1;
    checked.name = "map";
    Buffer bytes = {0};
    Arena scratch = {.sink = importer->diagnostics->sink};
    record_encode(&bytes, &scene_type, &checked);
    bool fits = buffer_check(&bytes, importer->diagnostics) &&
                record_decode(&scratch, &scene_type, buffer_bytes(&bytes), &checked);
    if (!fits && !bytes.failed && !scratch.failed) {
        importer_error(importer, &rule_import_limit, map->span, "look for a stray object or layer",
                       "a position, size, scale or parallax in the map is too large for a scene");
    } else if (!fits) {
        importer_fail(importer);
    }
    arena_free(&scratch);
    buffer_free(&bytes);
    return fits;
}

bool convert_map(Importer *importer, const Map *map, Store *store, StringMap *taken_uses, Scene *scene) {
    Converter converter = {
        .importer = importer, .map = map, .store = store, .scene = scene, .taken_uses = taken_uses};
    convert_grid(importer, map, scene);
    convert_overview(importer, map, scene);
    int32_t free_id = first_free_id(map);
    scene->next_id = free_id > scene->next_id ? free_id : scene->next_id;
    scene->vars = scene_properties(importer, map);
    for (size_t index = 0; index < map->tilesets.count && importer_going(importer); index++) {
        convert_tileset(&converter, map->tilesets.items[index]);
    }
    convert_layers(&converter);
    return importer_succeeded(importer) && check_ranges(importer, map, scene);
}

FileReference convert_image(Converter *converter, const MapImage *image) {
    const char *path = converter->store->add_image(converter->store, image);
    if (path == NULL) {
        importer_fail(converter->importer);
    }
    return (FileReference){path, image->span};
}

const char *path_from_file(Importer *importer, const char *file, const char *target) {
    const char *folder = path_folder(importer->arena, file);
    folder = folder != NULL ? os_absolute_path(importer->arena, folder) : NULL;
    const char *path = path_relative(importer->arena, folder, target);
    if (path == NULL) {
        importer_error(importer, &rule_import_invalid, (Span){0}, NULL, "cannot tell where '%s' is", file);
    }
    return path;
}

typedef struct {
    Importer *importer;
    const char *file;
} PathChange;

static bool make_relative(void *context, FileReference *reference, FileRole role) {
    (void)role;
    const PathChange *change = context;
    reference->path = path_from_file(change->importer, change->file, reference->path);
    return reference->path != NULL;
}

static bool make_absolute(void *context, FileReference *reference, FileRole role) {
    (void)role;
    const PathChange *change = context;
    reference->path = path_beside(change->importer->arena, change->file, reference->path);
    return reference->path != NULL;
}

bool record_relate_paths(Importer *importer, const RecordType *type, void *record, const char *file) {
    return record_visit_files(type, record, make_relative, &(PathChange){importer, file});
}

TextDocument *object_to_document(Importer *importer, const Object *object, const char *file,
                                 const char *comment) {
    Object *record = (Object *)object;
    file = os_absolute_path(importer->arena, file);
    TextDocument *document = text_new_document(importer->arena, FILE_OBJECT);
    if (document == NULL || file == NULL || !record_relate_paths(importer, &object_type, record, file)) {
        return NULL;
    }
    text_add_comment(document, document->root, comment);
    record_write(document, document->root, &object_type, record);
    bool restored = record_visit_files(&object_type, record, make_absolute, &(PathChange){importer, file});
    return restored && !importer->arena->failed ? document : NULL;
}
