/* Reading a component that is added in play, and working out what the compiler would have: a sprite's frames
 * and a collider's pieces. Each text is read once for a scene. */
#include "base/limits.h"
#include "formats/fields/record.h"
#include "formats/geometry/outline.h"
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

static bool check_packed(Reading *reading, EntryKind kind, FileReference file) {
    if (file.path && scene_data_has_file(reading->stage->world.data, kind, file.path)) {
        return true;
    }
    return refuse(reading,
                  arena_format(reading->scratch,
                               "the pack has no file '%s'; only files that are named literally are packed",
                               file.path ? file.path : ""));
}

static bool check_regions(Reading *reading, const Sprite *sprite, Size whole) {
    for (size_t index = 0; index < sprite->regions.count; index++) {
        Box area = sprite->regions.items[index].area;
        if (area.x < 0 || area.y < 0 || area.x + area.width > whole.width ||
            area.y + area.height > whole.height) {
            return refuse(reading, "a region lies outside the image");
        }
    }
    return true;
}

static bool check_frames(Reading *reading, const Sprite *sprite) {
    int32_t highest = sprite->frame;
    for (size_t number = 0; number < sprite->animations.count; number++) {
        const IntegerList *frames = &sprite->animations.items[number].frames;
        for (size_t index = 0; index < frames->count; index++) {
            highest = frames->items[index] > highest ? frames->items[index] : highest;
        }
    }
    if (sprite->frame_count == 0) {
        return refuse(reading, "no frame of that size fits in the image");
    }
    return highest < sprite->frame_count ||
           refuse(reading, arena_format(reading->scratch, "there is no frame %d: the last is %d", highest,
                                        sprite->frame_count - 1));
}

static bool complete_sprite(Reading *reading, Sprite *sprite) {
    if (!check_packed(reading, ENTRY_IMAGE, sprite->image)) {
        return false;
    }
    const Image *image =
        scene_data_image(reading->stage->world.data, sprite->image.path, sprite->transparent);
    if (!image) {
        return false;
    }
    Size whole = {image->width, image->height};
    if (sprite->frame_size.width == 0 && sprite->frame_size.height == 0) {
        sprite->frame_size = sheet_default_frame_size(sprite, whole);
    }
    sheet_count_frames(sprite, whole);
    return check_regions(reading, sprite, whole) && check_frames(reading, sprite);
}

static bool complete(Reading *reading, Object *object) {
    if (object->sounds.count + object->scripts.count + (object->sprite != NULL) +
                (object->collider != NULL) !=
            1 ||
        object->tileset || object->uses.count > 0 || object->vars.count > 0) {
        return refuse(reading, "give one sprite, collider, sound or script");
    }
    if (object->sprite) {
        return complete_sprite(reading, object->sprite);
    }
    if (object->collider) {
        return collider_split(reading->scratch, object->collider, &reading->diagnostics);
    }
    return object->sounds.count > 0 ? check_packed(reading, ENTRY_SOUND, object->sounds.items->file)
                                    : check_packed(reading, ENTRY_SCRIPT, object->scripts.items->file);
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
                string_map_put(&stage->arena, &stage->components, key, kept);
    return done ? kept : NULL;
}

const Object *component_read(lua_State *lua, const char *text, const char **problem) {
    Stage *stage = stage_of(lua);
    Object *object = string_map_get(&stage->components, text);
    if (object) {
        return object;
    }
    stage_check_memory(lua, stage->arena.total_bytes, TROG_MAX_SCRIPT_MEMORY_BYTES, "the added components");
    Reading reading = {.stage = stage, .scratch = stage_scratch(stage)};
    reading.sink = (DiagnosticSink){.receive = receive, .context = &reading};
    reading.diagnostics = (Diagnostics){.sink = &reading.sink, .code = CODE_S2};
    object = read_text(&reading, text);
    object = object ? keep(lua, stage, object, text) : NULL;
    if (stage->scratch.failed || stage->arena.failed || hml_failed(stage->game->hml)) {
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
