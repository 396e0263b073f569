/* trogc add: places an object in a scene. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/document/scene_edit.h"
#include "trogc/cli/sources.h"
#include "trogc/project/locate.h"

/* Objects meet only those of their own layer, so a new one most likely belongs where the others are. */
static int32_t busiest_layer(const Scene *scene) {
    const Layer *best = NULL;
    for (size_t index = 0; index < scene->layers.count; index++) {
        const Layer *layer = &scene->layers.items[index];
        if (!best || layer->objects.count > best->objects.count ||
            (layer->objects.count == best->objects.count && layer->number > best->number)) {
            best = layer;
        }
    }
    return best ? best->number : 1;
}

/* A `use` may spell the same file another way. */
static const char *find_use(Arena *arena, const EditedScene *edited, const char *real_path) {
    for (size_t index = 0; index < edited->scene->uses.count; index++) {
        const Use *use = &edited->scene->uses.items[index];
        const char *path = path_beside(arena, edited->document->source->path, use->file.path);
        path = path ? locate_quietly(arena, path) : NULL;
        if (path && string_equal(os_real_path(arena, path), real_path)) {
            return use->name;
        }
    }
    return NULL;
}

static const char *type_of(Invocation *invocation, const EditedScene *edited, const char *operand) {
    Arena *arena = invocation->arena;
    Diagnostics scope = invocation->diagnostics;
    scope.code = CODE_A3;
    const char *path = locate_file(arena, operand, (Span){0}, &scope);
    const TextDocument *document = path ? document_load(arena, path, FILE_OBJECT, (Span){0}, &scope) : NULL;
    const Object *object = document ? document_read(arena, document, &scope) : NULL;
    if (!object) {
        return NULL;
    }
    const char *real_path = os_real_path(arena, path);
    const char *name = real_path ? find_use(arena, edited, real_path) : NULL;
    if (name) {
        return name;
    }
    const char *folder = path_folder(arena, os_absolute_path(arena, edited->document->source->path));
    const char *written = path_relative(arena, folder, os_absolute_path(arena, path));
    if (!written) {
        diagnose_system(&scope, "find", path, arena->failed ? ENOMEM : ENOENT);
        return NULL;
    }
    return scene_use_object(edited->document, edited->scene, written,
                            object->name ? object->name : path_stem(arena, path));
}

static bool add(Invocation *invocation, Placement *placement) {
    const char *path = command_operand(invocation, 0);
    EditedScene edited;
    if (!source_open_scene(invocation, path, &edited)) {
        return false;
    }
    placement->type = type_of(invocation, &edited, command_operand(invocation, 1));
    int32_t layer = (int32_t)arguments_integer(&invocation->arguments, "layer", busiest_layer(edited.scene));
    if (!placement->type ||
        !scene_add_placement(edited.document, edited.scene, layer, placement, &edited.scope) ||
        !document_store(edited.document, path, &edited.scope)) {
        return false;
    }
    Buffer output = {0};
    buffer_format(&output, "%d\n", placement->id);
    return command_output(invocation, &output);
}

static ExitStatus run(Invocation *invocation) {
    Placement placement;
    record_set_defaults(&placement_type, &placement);
    placement.name = arguments_text(&invocation->arguments, "name");
    const GivenOption *at = arguments_find(&invocation->arguments, "at");
    double *coordinates[] = {&placement.at.x, &placement.at.y};
    for (size_t axis = 0; axis < 2; axis++) {
        const char *word = at->values[axis];
        if (!number_parse(word, strlen(word), coordinates[axis]) ||
            fabs(*coordinates[axis]) > TROG_MAX_COORDINATE) {
            return command_wrong_usage(
                invocation, "--at takes two numbers of pixels, such as 64 or -1.5, not '%s'", word);
        }
    }
    return command_result(invocation, add(invocation, &placement));
}

static const Option options[] = {
    {.name = "at", .values = "X Y", .help = "where its origin goes, in pixels", .required = true},
    {.name = "layer",
     .values = "N",
     .help = "its layer; by default the one with the most objects",
     .minimum = 1,
     .maximum = TROG_MAX_LAYERS},
    {.name = "name", .values = "NAME", .help = "a name by which scripts can find it"},
    {0},
};

const Command command_add = {
    .name = "add",
    .operands = "SCENE OBJECT.TOF",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "place an object in a scene",
    .description =
        "Places the object, adds a `use` for it if the scene has none, and prints its new Scene_ID.",
    .options = options,
    .run = run,
};
