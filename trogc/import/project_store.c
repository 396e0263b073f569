/* Finding a place in the project for each image and object file. */
#include "trogc/import/project_store.h"

#include <string.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/document/document.h"
#include "trogc/image/image_file.h"
#include "trogc/import/common/names.h"

const char *import_comment(Importer *importer, Span source) {
    const char *name = clean_name(importer->arena, path_name(source.file->path), "a map");
    if (name != NULL && utf8_valid_prefix(bytes_of_text(name)) < strlen(name)) {
        name = "a map";
    }
    return name != NULL ? arena_format(importer->arena, "Imported from %s.", name) : NULL;
}

static const char *place_image(Output *output, const MapImage *image) {
    Importer *importer = output->importer;
    if (image->path != NULL && output_holds(output, image->path)) {
        return image->path;
    }
    const char *name = portable_name(importer->arena, image->name, "image");
    for (int number = 1; importer_succeeded(importer); number++) {
        const char *path = output_path(output, "Art", numbered_name(importer->arena, name, number),
                                       image_file_extension(image->png));
        Bytes there;
        if (path != NULL && !output_contents(output, path, &there)) {
            return output_add(output, path, image->png) != NULL ? path : NULL;
        }
        if (path != NULL && bytes_equal(there, image->png)) {
            return path;
        }
    }
    return NULL;
}

static const char *add_image(Store *store, const MapImage *image) {
    ProjectStore *project = (ProjectStore *)store;
    Arena *arena = project->output->importer->arena;
    const char *key = arena_format(arena, "%p", (const void *)image);
    const char *path = key != NULL ? string_map_get(&project->images, key) : NULL;
    if (key != NULL && path == NULL) {
        path = place_image(project->output, image);
        string_map_put(arena, &project->images, key, (void *)path);
    }
    return path;
}

/* An imported file is its header and comment, and then the rest. */
static size_t heading_size(Bytes text) {
    static const char end[] = ".\n";
    const uint8_t *found = text.size > 0 ? os_find_bytes(text.data, text.size, end, strlen(end)) : NULL;
    return found != NULL ? (size_t)(found - text.data) : 0;
}

static bool same_heading(Bytes one, Bytes other) {
    return bytes_equal((Bytes){one.data, heading_size(one)}, (Bytes){other.data, heading_size(other)});
}

static bool same_but_for_heading(Bytes one, Bytes other) {
    size_t one_start = heading_size(one);
    size_t other_start = heading_size(other);
    return one_start > 0 && bytes_equal((Bytes){one.data + one_start, one.size - one_start},
                                        (Bytes){other.data + other_start, other.size - other_start});
}

/* NULL if it is not a sound object file. */
static const Object *read_object(Importer *importer, const char *path, Bytes text) {
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .code = CODE_A2};
    const TextDocument *document = document_parse(importer->arena, path, text, FILE_OBJECT, &quiet);
    Object *object = document != NULL ? document_read(importer->arena, document, &quiet) : NULL;
    if (silence.system_refused) {
        diagnose_file(importer->diagnostics, &rule_system_refused, path, "cannot read this file");
        importer_fail(importer);
    }
    if (object != NULL && object->sprite != NULL) {
        object->sprite->image.path = path_beside(importer->arena, path, object->sprite->image.path);
    }
    return object;
}

static bool same_picture(const Sprite *one, const Sprite *other) {
    if (one == NULL || other == NULL) {
        return one == other;
    }
    bool same_regions =
        one->regions.count == other->regions.count &&
        (one->regions.count == 0 || (one->regions.items[0].area.x == other->regions.items[0].area.x &&
                                     one->regions.items[0].area.y == other->regions.items[0].area.y));
    return same_regions && string_equal(one->image.path, other->image.path) && one->frame == other->frame &&
           one->frame_size.width == other->frame_size.width &&
           one->frame_size.height == other->frame_size.height && one->margin == other->margin &&
           one->spacing == other->spacing && one->pivot.x == other->pivot.x && one->pivot.y == other->pivot.y;
}

/* A class's file on the disk may have gained scripts, a body or a picture since it was made, and those are
 * what the user wants. Placements make up for a collider of another shape. */
static bool serves(const Object *there, bool is_on_disk, const ObjectType *type) {
    const Object *wanted = type->object;
    if (there == NULL || there->tileset != NULL ||
        (there->name != NULL && !string_equal(there->name, wanted->name))) {
        return false;
    }
    if (is_on_disk && type->is_class) {
        return wanted->sprite == NULL || same_picture(there->sprite, wanted->sprite);
    }
    return same_picture(there->sprite, wanted->sprite) && there->scripts.count == 0 &&
           (there->sprite == NULL || there->sprite->animations.count == wanted->sprite->animations.count) &&
           (there->collider == NULL) == (wanted->collider == NULL);
}

static bool use_what_is_there(ProjectStore *project, Bytes there, Bytes text, ObjectType *type) {
    const OutputFile *staged = output_find(project->output, type->path);
    if (same_but_for_heading(there, text)) {
        return true;
    }
    if (type->object->tileset != NULL) {
        return project->is_repeat && staged == NULL && same_heading(there, text) &&
               output_add(project->output, type->path, text) != NULL;
    }
    const Object *object =
        staged != NULL ? staged->record : read_object(project->output->importer, type->path, there);
    if (!serves(object, staged == NULL, type)) {
        return false;
    }
    type->object = object;
    type->is_users = staged == NULL && type->is_class;
    return true;
}

static bool add_object(Store *store, const char *name, Span source, ObjectType *type) {
    ProjectStore *project = (ProjectStore *)store;
    Output *output = project->output;
    Importer *importer = output->importer;
    name = portable_name(importer->arena, name, "Object");
    const char *first_path = output_path(output, "Objects", name, "TOF");
    if (first_path == NULL) {
        return false;
    }
    Bytes text = output_text(
        output, object_to_document(importer, type->object, first_path, import_comment(importer, source)),
        first_path);
    for (int number = 1; importer_succeeded(importer); number++) {
        type->path = output_path(output, "Objects", numbered_name(importer->arena, name, number), "TOF");
        Bytes there;
        if (type->path != NULL && !output_contents(output, type->path, &there)) {
            OutputFile *file = output_add(output, type->path, text);
            if (file != NULL && type->object->tileset == NULL) {
                file->record = type->object;
            }
            return file != NULL;
        }
        if (type->path != NULL && use_what_is_there(project, there, text, type)) {
            return true;
        }
    }
    return false;
}

ProjectStore project_store_make(Output *output) {
    return (ProjectStore){.store = {.add_image = add_image, .add_object = add_object}, .output = output};
}
