/* Completing a scene from the map that it names, during a build. Nothing is written: the map's tile sets and
 * classless objects become object files in memory, and its classes name the scene's own uses. */
#include "trogc/import/external.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/document/document.h"
#include "formats/fields/field.h"
#include "formats/schema/grid.h"
#include "trogc/image/image_file.h"
#include "trogc/import/common/names.h"
#include "trogc/import/convert/convert.h"
#include "trogc/import/read.h"
#include "trogc/import/sprite/sprite.h"
#include "trogc/project/bases.h"
#include "trogc/project/locate.h"

typedef struct {
    Store store; /* first, so that a Store is an ExternalStore */
    Importer *importer;
    const char *scene_path;
    const Scene *scene;
    ExternalFiles *files;
    StringMap generated; /* by path */
} ExternalStore;

/* The hash keeps the promise that one path always has one content. */
static const char *generated_path(ExternalStore *external, Span source, const char *name, Bytes content,
                                  const char *extension, bool *is_new) {
    Arena *arena = external->importer->arena;
    const char *file = os_absolute_path(arena, source.file->path);
    name = portable_name(arena, name, "unnamed");
    char *path = name == NULL || file == NULL ? NULL
                                              : arena_format(arena, "%s#%s-%012" PRIx64 ".%s", file, name,
                                                             hash_bytes(content).low >> 16, extension);
    *is_new = path != NULL && string_map_get(&external->generated, path) == NULL;
    return path != NULL && string_map_put(arena, &external->generated, path, path) ? path : NULL;
}

static const char *add_image(Store *store, const MapImage *image) {
    ExternalStore *external = (ExternalStore *)store;
    if (image->path != NULL) {
        return image->path;
    }
    bool is_new = false;
    const char *path = generated_path(external, image->span, image->name, image->png,
                                      image_file_extension(image->png), &is_new);
    GeneratedImage *added = is_new ? LIST_PUSH(external->importer->arena, &external->files->images) : NULL;
    if (added != NULL) {
        *added = (GeneratedImage){path, image->png};
    }
    return path;
}

static bool add_object(Store *store, const char *name, Span source, ObjectType *type) {
    ExternalStore *external = (ExternalStore *)store;
    Importer *importer = external->importer;
    TextDocument *document = object_to_document(importer, type->object, source.file->path, NULL);
    if (document == NULL) {
        return false;
    }
    text_set_span(document->root, source);
    Buffer text = {0};
    text_write(&text, document);
    bool is_new = false;
    if (buffer_check(&text, importer->diagnostics)) {
        type->path = generated_path(external, source, name, buffer_bytes(&text), "TOF", &is_new);
    }
    buffer_free(&text);
    GeneratedObject *added = is_new ? LIST_PUSH(importer->arena, &external->files->objects) : NULL;
    if (added != NULL) {
        *added = (GeneratedObject){type->path, document};
    }
    return type->path != NULL || importer_fail(importer);
}

/* The compiler reads the file again and reports its faults, so here a faulty one counts as empty. */
static const Object *peek_at_object(ExternalStore *external, const Use *use) {
    static const Object empty;
    Importer *importer = external->importer;
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .code = CODE_A2};
    const char *path = path_beside(importer->arena, external->scene_path, use->file.path);
    path = path != NULL ? locator_report(&importer->locator, importer->arena, path, use->file.span, &quiet)
                        : NULL;
    path = path != NULL ? os_absolute_path(importer->arena, path) : NULL;
    const TextDocument *document = NULL;
    if (path != NULL && importer_add_input(importer, path)) {
        document = document_load(importer->arena, path, FILE_OBJECT, use->file.span, &quiet);
    }
    Bases bases = {0};
    const Object *object = document != NULL ? bases_read(importer->arena, document, &bases, &quiet) : NULL;
    for (size_t index = 0; index < bases.paths.count; index++) {
        importer_add_input(importer, bases.paths.items[index]);
    }
    if (silence.system_refused) {
        diagnose(importer->diagnostics, &rule_system_refused, use->file.span, "cannot read '%s'",
                 use->file.path);
        importer_fail(importer);
    }
    return object != NULL ? object : &empty;
}

static bool find_class(Store *store, const MapObject *object, ObjectType *type) {
    ExternalStore *external = (ExternalStore *)store;
    Suggester suggester = {.wanted = object->class};
    for (size_t index = 0; index < external->scene->uses.count; index++) {
        const Use *use = &external->scene->uses.items[index];
        if (string_equal(use->name, object->class)) {
            *type = (ObjectType){.use = use->name, .object = peek_at_object(external, use), .is_users = true};
            return true;
        }
        suggester_offer(&suggester, use->name);
    }
    bool needs_quotes = strpbrk(object->class, " ={};,#") != NULL;
    const char *quote = needs_quotes ? "\"" : "";
    Report report = {.rule = &rule_map_unknown_class,
                     .span = object->class_span,
                     .suggestion = suggester.best,
                     .hint = arena_format(external->importer->arena,
                                          "add `use %s%s%s = \"...\"` to %s, with the path of a TOF", quote,
                                          object->class, quote, path_name(external->scene_path))};
    diagnose_report(external->importer->diagnostics, &report, "the scene has no `use` for the class '%s'",
                    object->class);
    return importer_fail(external->importer);
}

static bool says(const Scene *scene, const char *key) {
    return text_find(scene->origin, key, NULL) != NULL;
}

static void report_conflict(Importer *importer, const Scene *scene, const char *key, const char *map_says) {
    importer_error(importer, &rule_map_conflict, record_span(scene->origin, key),
                   "leave it out: the map supplies it", "this %s does not suit the map, %s", key,
                   map_says != NULL ? map_says : "");
}

static void settle_grid(Importer *importer, const Map *map, const Scene *from_map, Scene *scene) {
    if (says(scene, "block") &&
        (scene->block.width != map->block.width || scene->block.height != map->block.height)) {
        report_conflict(
            importer, scene, "block",
            arena_format(importer->arena, "whose tiles are %d by %d", map->block.width, map->block.height));
    }
    const char *size = arena_format(importer->arena, "which is %d by %d", map->size.width, map->size.height);
    if (says(scene, "size") &&
        (scene->size.width < map->size.width || scene->size.height < map->size.height)) {
        report_conflict(importer, scene, "size", size);
    } else if (says(scene, "grid") && scene->grid < from_map->grid) {
        report_conflict(importer, scene, "grid", size);
    }
    scene->block = map->block;
    scene->size = says(scene, "size") ? scene->size : map->size;
    scene->grid = scene->grid > from_map->grid ? scene->grid : from_map->grid;
    while (scene->grid < scene->size.width || scene->grid < scene->size.height) {
        scene->grid *= 2;
    }
}

static void settle_stagger(Importer *importer, Stagger from_map, Scene *scene) {
    if (says(scene, "stagger_axis") && scene->stagger.axis != from_map.axis) {
        report_conflict(importer, scene, "stagger_axis", "whose axis is the other one");
    }
    if (says(scene, "stagger_index") && scene->stagger.index != from_map.index) {
        report_conflict(importer, scene, "stagger_index", "whose index is the other one");
    }
    if (says(scene, "hex_side") && from_map.hex_side >= 0 && scene->stagger.hex_side != from_map.hex_side) {
        report_conflict(importer, scene, "hex_side",
                        arena_format(importer->arena, "whose side is %d", from_map.hex_side));
    }
    scene->stagger = from_map;
}

static Orientation choose_orientation(Importer *importer, const Map *map, const Scene *scene) {
    bool is_square = orientation_is_square(map->orientation);
    if (!says(scene, "orientation")) {
        bool has_gravity = scene->gravity.y != 0;
        return !is_square ? map->orientation : has_gravity ? ORIENTATION_PLATFORM : ORIENTATION_TOP_DOWN;
    }
    if (is_square ? !orientation_is_square(scene->orientation) : scene->orientation != map->orientation) {
        const char *name = record_find_field(&scene_type, "orientation")->choices[map->orientation];
        report_conflict(importer, scene, "orientation",
                        arena_format(importer->arena, "which is %s", is_square ? "orthogonal" : name));
    }
    return scene->orientation;
}

#define APPEND_LIST(arena, list, more) \
    list_append((arena), &(list), (more).items, (more).count, sizeof *(more).items)

/* The scene's own tiles and images are drawn over the map's in the same layer. */
static void merge_layer(Arena *arena, Layer *layer, Layer *own) {
    int32_t first_order = (int32_t)(layer->tiles.count + layer->images.count);
    for (size_t index = 0; index < own->tiles.count; index++) {
        own->tiles.items[index].appearance.order += first_order;
    }
    for (size_t index = 0; index < own->images.count; index++) {
        own->images.items[index].appearance.order += first_order;
    }
    layer->origin = own->origin;
    layer->name = own->name != NULL ? own->name : layer->name;
    APPEND_LIST(arena, layer->tiles, own->tiles);
    APPEND_LIST(arena, layer->images, own->images);
    APPEND_LIST(arena, layer->shapes, own->shapes);
    APPEND_LIST(arena, layer->objects, own->objects);
}

static void merge_vars(Arena *arena, Scene *scene, VarList from_map) {
    VarList vars = {0};
    for (size_t index = 0; index < from_map.count; index++) {
        if (text_find(scene->origin, "var", from_map.items[index].name) == NULL) {
            list_append(arena, &vars, &from_map.items[index], 1, sizeof(Var));
        }
    }
    APPEND_LIST(arena, vars, scene->vars);
    scene->vars = vars;
}

static void merge(Arena *arena, Scene *from_map, Scene *scene) {
    size_t map_layer_count = from_map->layers.count;
    for (size_t index = 0; index < scene->layers.count; index++) {
        Layer *own = &scene->layers.items[index];
        if (own->number >= 1 && (size_t)own->number <= map_layer_count) {
            merge_layer(arena, &from_map->layers.items[own->number - 1], own);
        } else {
            list_append(arena, &from_map->layers, own, 1, sizeof *own);
        }
    }
    APPEND_LIST(arena, from_map->uses, scene->uses);
    APPEND_LIST(arena, from_map->tilesets, scene->tilesets);
    scene->layers = from_map->layers;
    scene->uses = from_map->uses;
    scene->tilesets = from_map->tilesets;
    merge_vars(arena, scene, from_map->vars);
    scene->orientation = from_map->orientation;
    scene->next_id = from_map->next_id;
    scene->background = says(scene, "background") ? scene->background : from_map->background;
    scene->parallax_origin =
        scene->parallax_origin != NULL ? scene->parallax_origin : from_map->parallax_origin;
    if (!says(scene, "overview_area") && !says(scene, "size")) {
        scene->overview_area = from_map->overview_area;
    }
    scene->overview_style = says(scene, "overview_style") ? scene->overview_style : from_map->overview_style;
}

static void complete_scene(ExternalStore *external, const Map *map, Scene *scene) {
    Importer *importer = external->importer;
    Scene from_map;
    record_set_defaults(&scene_type, &from_map);
    from_map.orientation = choose_orientation(importer, map, scene);
    from_map.next_id = scene_free_id(scene);
    StringMap taken_uses = {0};
    for (size_t index = 0; index < scene->uses.count; index++) {
        claim_name(importer->arena, &taken_uses, scene->uses.items[index].name);
    }
    if (!convert_map(importer, map, &external->store, &taken_uses, &from_map) ||
        !record_relate_paths(importer, &scene_type, &from_map, external->scene_path)) {
        return;
    }
    settle_grid(importer, map, &from_map, scene);
    settle_stagger(importer, from_map.stagger, scene);
    merge(importer->arena, &from_map, scene);
}

bool external_read_map(Arena *arena, const char *scene_path, Scene *scene, ExternalFiles *files,
                       const Diagnostics *diagnostics) {
    Importer importer;
    importer_begin(&importer, arena, true, diagnostics);
    Span span = scene->map.span;
    MapChoice choice = {.only_one = true,
                        .level = scene->map_level,
                        .span = scene->map_level != NULL ? record_span(scene->origin, "map_level") : span};
    Node *root =
        node_load(&importer, importer_find_beside(&importer, scene_path, scene->map.path, span), span);
    MapList maps = {0};
    if (maps_read(&importer, root, choice, &maps)) {
        assert(maps.count > 0);
        ExternalStore external = {.store = {add_image, add_object, find_class},
                                  .importer = &importer,
                                  .scene_path = scene_path,
                                  .scene = scene,
                                  .files = files};
        complete_scene(&external, &maps.items[0], scene);
    }
    APPEND_LIST(arena, files->inputs, importer.inputs);
    return importer_succeeded(&importer);
}

bool external_read_aseprite(Arena *arena, const char *object_path, Sprite *sprite, ExternalFiles *files,
                            const Diagnostics *diagnostics) {
    Importer importer;
    importer_begin(&importer, arena, true, diagnostics);
    const MapImage *image = sprite_read_aseprite(&importer, object_path, sprite);
    if (image != NULL && importer_succeeded(&importer)) {
        ExternalStore external = {.importer = &importer, .files = files};
        const char *path = add_image(&external.store, image);
        sprite->image = (FileReference){path_from_file(&importer, object_path, path), image->span};
    }
    APPEND_LIST(arena, files->inputs, importer.inputs);
    return importer_succeeded(&importer);
}
