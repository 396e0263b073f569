/* Reading a component that is added in play, and resolving it as the compiler would. Each text is read once
 * for a scene. */
#include "base/limits.h"
#include "formats/fields/record.h"
#include "formats/pack/roles.h"
#include "runtime/script/api.h"

typedef struct {
    Stage *stage;
    Arena *scratch;
    DiagnosticSink sink;
    Diagnostics diagnostics;
    const char *problem; /* the first, in the scratch arena */
} Reading;

static void receive(void *context, const Diagnostic *diagnostic) {
    Reading *reading = context;
    if (!reading->problem && diagnostic->severity != SEVERITY_WARNING) {
        reading->problem =
            arena_format(reading->scratch, "%s%s%s", diagnostic->message, diagnostic->hint ? "; " : "",
                         diagnostic->hint ? diagnostic->hint : "");
    }
}

static bool refuse(Reading *reading, const char *problem) {
    reading->problem = problem;
    return false;
}

static bool check_packed(void *context, FileReference *file, FileRole role) {
    Reading *reading = context;
    return scene_data_has_file(reading->stage->world.data, role_info(role)->entry, file->path) ||
           refuse(reading,
                  arena_format(reading->scratch,
                               "the pack has no file '%s'; only files that are named literally are packed",
                               file->path));
}

static Size measure_image(void *context, FileReference file, const Colour *transparent) {
    const Image *image = scene_data_image(context, file.path, transparent);
    return image ? (Size){image->width, image->height} : (Size){0, 0};
}

static bool complete(Reading *reading, Object *object) {
    size_t count = object->scripts.count;
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        count += object_component_count(object, kind);
    }
    if (count != 1 || object->tileset || object->uses.count > 0 || object->vars.count > 0) {
        return refuse(reading, "give one sprite or other component, or one script");
    }
    Resolution resolution = {reading->scratch, &reading->diagnostics, measure_image,
                             .context = reading->stage->world.data};
    return record_visit_files(&object_type, object, check_packed, reading) &&
           object_resolve(object, &resolution) && !object_fault(object);
}

static Object *read_text(Reading *reading, const char *text) {
    SourceFile file = {.path = "component",
                       .text = arena_format(reading->scratch, "troglodyte object 2\n%s\n", text)};
    file.size = file.text ? bytes_of_text(file.text).size : 0;
    SourceFile *source = file.text ? arena_copy(reading->scratch, &file, sizeof file) : NULL;
    TextDocument *document = source ? text_parse(reading->scratch, source, &reading->diagnostics) : NULL;
    Object *object = document ? arena_allocate(reading->scratch, 1, sizeof *object) : NULL;
    if (!object ||
        !record_read(reading->scratch, &object_type, document->root, object, &reading->diagnostics)) {
        return NULL;
    }
    object->name = "component";
    return complete(reading, object) ? object : NULL;
}

/* Going through the binary form leaves the text and its tree behind. */
static Object *keep(lua_State *lua, Stage *stage, const Object *object, const char *text) {
    stage->text.size = 0;
    record_encode(&stage->text, &object_type, object);
    if (stage->text.failed) {
        stage_out_of_memory(lua);
    }
    Object *kept = arena_allocate(&stage->arena, 1, sizeof *kept);
    const char *key = arena_string(&stage->arena, text);
    bool done = kept && key && record_decode(&stage->arena, &object_type, buffer_bytes(&stage->text), kept) &&
                string_map_put(&stage->arena, &stage->catalogue.components, key, kept);
    return done ? kept : NULL;
}

const Object *component_read(lua_State *lua, const char *text, const char **problem) {
    Stage *stage = stage_of(lua);
    Object *object = string_map_get(&stage->catalogue.components, text);
    if (object) {
        return object;
    }
    stage_check_memory(lua, stage->arena.total_bytes, TROG_MAX_SCRIPT_MEMORY_BYTES, "the added components");
    Reading reading = {.stage = stage, .scratch = stage_scratch(stage)};
    reading.sink = (DiagnosticSink){.receive = receive, .context = &reading};
    reading.diagnostics = (Diagnostics){.sink = &reading.sink, .code = CODE_S2};
    object = read_text(&reading, text);
    object = object ? keep(lua, stage, object, text) : NULL;
    if (stage->scratch.failed || stage->arena.failed || hml_failed(stage->session->hml)) {
        stage_abort(lua);
    }
    if (reading.sink.system_refused) {
        stage_out_of_memory(lua);
    }
    if (!object) {
        *problem = lua_pushstring(lua, reading.problem ? reading.problem : "its fields do not fit together");
    }
    return object;
}
