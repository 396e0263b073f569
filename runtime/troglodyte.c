/* The public library: a thin layer that keeps the runtime's own types out of its users' programs. */
#include "runtime/troglodyte.h"

#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "base/system_rules.h"
#include "base/version.h"
#include "formats/rules/rules.h"
#include "formats/schema/keys.h"
#include "runtime/audio/mixer.h"
#include "runtime/draw/fallback.h"
#include "runtime/game/game.h"
#include "runtime/game/game_inspect.h"
#include "runtime/input/devices.h"
#include "runtime/world/world.h"

_Static_assert(TROG_STEPS_PER_SECOND == STEPS_PER_SECOND && TROG_SAMPLE_RATE == MIXER_RATE &&
                   TROG_SAMPLES_PER_STEP == 2 * MIXER_STEP_FRAMES,
               "the public header must agree with the runtime");
_Static_assert(TROG_BLEND_NORMAL == BLEND_NORMAL && TROG_BLEND_ADD == BLEND_ADD &&
                   TROG_BLEND_MULTIPLY == BLEND_MULTIPLY,
               "the public header must agree with the draw list");

typedef struct ValueTree {
    TrogValue value;
    struct ValueTree *items;
} ValueTree;

struct TrogGame {
    TrogOptions options;
    DiagnosticSink sink;
    Game *game;
    const DrawList *list; /* of the last trog_draw, while it is valid */
    Fallback fallback;
    TrogFrame frame;
    TrogCommand command;
    TrogImage command_image;
    Image screen;
    TrogImage screen_image;
    json_t *object_list; /* holds the strings of `objects` */
    ARRAY_OF(TrogObject) objects;
    json_t *reading; /* holds the strings of the last value read, */
    Arena values;    /* and this its tree */
    Buffer problem;
};

static void on_diagnostic(void *context, const Diagnostic *diagnostic) {
    const TrogOptions *options = context;
    if (options->report == NULL) {
        return;
    }
    TrogDiagnostic record = {.code = error_code_info(diagnostic->code)->name,
                             .rule = diagnostic->rule->slug,
                             .severity = severity_name(diagnostic->severity),
                             .message = diagnostic->message,
                             .file = diagnostic->place.path,
                             .hint = diagnostic->hint,
                             .details = diagnostic->details,
                             .line = diagnostic->place.line,
                             .object_id = diagnostic->object_id};
    options->report(options->context, &record);
}

static void on_print(void *context, Bytes line) {
    const TrogOptions *options = context;
    if (options->print != NULL) {
        size_t length = line.size > 0 && line.data[line.size - 1] == '\n' ? line.size - 1 : line.size;
        options->print(options->context, length > 0 ? (const char *)line.data : "", length);
    }
}

static SaveFault read_save(const SaveStore *store, const char *slot, Buffer *record,
                           const Diagnostics *diagnostics) {
    const TrogOptions *options = store->context;
    size_t size = 0;
    const void *bytes = options->read_save(options->context, slot, &size);
    if (bytes == NULL || size == 0) {
        return saves_report(NULL, SAVE_MISSING, "read", slot, diagnostics);
    }
    if (record != NULL) {
        buffer_append(record, bytes, size);
    }
    return SAVE_INTACT;
}

static bool write_save(const SaveStore *store, const char *slot, Bytes record,
                       const Diagnostics *diagnostics) {
    const TrogOptions *options = store->context;
    const void *bytes = record.size > 0 ? (const void *)record.data : "";
    return options->write_save(options->context, slot, bytes, record.size) ||
           diagnose(diagnostics, &rule_system_refused, (Span){0}, "cannot write %s",
                    saves_describe(slot).text);
}

static SaveFault list_saves(const SaveStore *store, Arena *arena, StringList *slots,
                            const Diagnostics *diagnostics) {
    const TrogOptions *options = store->context;
    if (options->save_name == NULL) {
        diagnose(diagnostics, &rule_system_refused, (Span){0},
                 "cannot list the saved games: the program gives no `save_name`");
        return SAVE_UNREADABLE;
    }
    const char *name = options->save_name(options->context, 0);
    while (name != NULL && string_list_push(arena, slots, arena_string(arena, name))) {
        name = options->save_name(options->context, slots->count);
    }
    return SAVE_INTACT;
}

const char *trog_version(void) {
    return TROG_VERSION;
}

static bool start(TrogGame *game, const char *pack_path) {
    TrogOptions *options = &game->options;
    game->sink = (DiagnosticSink){.receive = on_diagnostic, .context = options};
    GameOptions settings = {.diagnostics = {.sink = &game->sink, .code = CODE_D3},
                            .seed = options->seed,
                            .save_folder = options->save_folder,
                            .memory_budget = options->memory_budget,
                            .print = on_print,
                            .context = options};
    if (options->pack_size != NULL && options->read_pack != NULL) {
        settings.packs = (PackSource){options->pack_size, options->read_pack, options->context};
    }
    if (options->read_save != NULL && options->write_save != NULL) {
        settings.saves = (SaveStore){read_save, write_save, list_saves, .context = options};
    }
    game->game = game_open(pack_path, &settings);
    if (game->game == NULL) {
        return false;
    }
    return options->saved_game != NULL ? game_start_from_save(game->game, options->saved_game)
                                       : game_start(game->game, options->scene);
}

TrogGame *trog_open(const char *pack_path, const TrogOptions *options) {
    /* A program built against another version of the header has more members, or fewer. */
    TrogOptions known = {0};
    if (options != NULL) {
        memcpy(&known, options, options->size < sizeof(known) ? options->size : sizeof(known));
    }
    TrogGame *game = memory_allocate_zeroed(1, sizeof(*game));
    if (game == NULL) {
        DiagnosticSink sink = {.receive = on_diagnostic, .context = &known};
        diagnose_out_of_memory(&(Diagnostics){.sink = &sink});
        return NULL;
    }
    game->options = known;
    if (!start(game, pack_path)) {
        trog_close(game);
        return NULL;
    }
    return game;
}

void trog_close(TrogGame *game) {
    if (game == NULL) {
        return;
    }
    game_close(game->game);
    image_free(&game->screen);
    fallback_free(&game->fallback);
    json_decref(game->object_list);
    ARRAY_FREE(&game->objects);
    json_decref(game->reading);
    arena_free(&game->values);
    buffer_free(&game->problem);
    memory_free(game);
}

bool trog_step(TrogGame *game, int16_t *samples) {
    game->list = NULL;
    if (samples != NULL) {
        memset(samples, 0, TROG_SAMPLES_PER_STEP * sizeof(*samples));
    }
    return game_step(game->game, samples);
}

bool trog_failed(const TrogGame *game) {
    return game_failed(game->game);
}

int trog_exit_code(const TrogGame *game) {
    return game_exit_code(game->game);
}

bool trog_set_action(TrogGame *game, const char *action, bool down) {
    Input *input = game_input(game->game);
    int number = input_find_action(input, action);
    if (number >= 0) {
        input_set_action(input, number, down);
    }
    return number >= 0;
}

bool trog_set_key(TrogGame *game, const char *key, bool down) {
    int number = input_find(key);
    if (number >= 0) {
        input_set_key(game_input(game->game), number, down);
    }
    return number >= 0;
}

void trog_set_pointer(TrogGame *game, double x, double y, bool down) {
    input_set_pointer(game_input(game->game), (Vector){x, y}, down);
}

const TrogFrame *trog_draw(TrogGame *game) {
    const DrawList *list = game_draw(game->game);
    if (list != NULL) {
        RendererSupport support = {.blend = (game->options.supports & TROG_SUPPORTS_BLEND) != 0,
                                   .clip = (game->options.supports & TROG_SUPPORTS_CLIP) != 0};
        list = fallback_apply(&game->fallback, list, support, &(Diagnostics){.sink = &game->sink});
    }
    game->list = list;
    if (list == NULL) {
        return NULL;
    }
    game->frame = (TrogFrame){
        .width = list->size.width, .height = list->size.height, .command_count = list->commands.count};
    memcpy(game->frame.background, &list->background, sizeof(Colour));
    return &game->frame;
}

static TrogImage public_image(const Image *image) {
    return (TrogImage){image->width, image->height, (const uint8_t *)image->pixels, image->identity};
}

const TrogCommand *trog_command(TrogGame *game, size_t index) {
    if (game->list == NULL || index >= game->list->commands.count) {
        return NULL;
    }
    const DrawCommand *command = &game->list->commands.items[index];
    const Transform *transform = &command->transform;
    game->command = (TrogCommand){.source_x = (int32_t)command->source.x,
                                  .source_y = (int32_t)command->source.y,
                                  .source_width = (int32_t)command->source.width,
                                  .source_height = (int32_t)command->source.height,
                                  .xx = transform->xx,
                                  .xy = transform->xy,
                                  .x = transform->x,
                                  .yx = transform->yx,
                                  .yy = transform->yy,
                                  .y = transform->y,
                                  .blend = (int32_t)command->blend,
                                  .clip_x = command->clip.left,
                                  .clip_y = command->clip.top,
                                  .clip_width = command->clip.right - command->clip.left,
                                  .clip_height = command->clip.bottom - command->clip.top};
    memcpy(game->command.tint, &command->tint, sizeof(Colour));
    if (command->image != NULL) {
        game->command_image = public_image(command->image);
        game->command.image = &game->command_image;
    }
    return &game->command;
}

const TrogImage *trog_render(TrogGame *game) {
    Image *screen = &game->screen;
    if (trog_draw(game) == NULL ||
        !draw_list_render(game->list, screen, &(Diagnostics){.sink = &game->sink})) {
        return NULL;
    }
    image_identify(screen);
    game->screen_image = public_image(screen);
    return &game->screen_image;
}

/* Takes over the text, and parses it if it was written. */
static json_t *parse(TrogGame *game, Buffer *text, bool written) {
    json_error_t error;
    json_t *json = written ? json_loadb((const char *)text->data, text->size, JSON_ALLOW_NUL, &error) : NULL;
    if (written && json == NULL) {
        buffer_format(&game->problem, "the value cannot be read: %s", error.text);
    }
    buffer_free(text);
    return json;
}

size_t trog_list_objects(TrogGame *game) {
    Buffer text = {0};
    buffer_free(&game->problem);
    json_decref(game->object_list);
    game->object_list = parse(game, &text, game_list_objects(game->game, &text, &game->problem));
    size_t count = json_array_size(game->object_list);
    game->problem.failed |= !ARRAY_RESERVE(&game->objects, count);
    game->objects.count = game->problem.failed ? 0 : count;
    for (size_t index = 0; index < game->objects.count; index++) {
        const json_t *object = json_array_get(game->object_list, index);
        game->objects.items[index] =
            (TrogObject){.id = json_integer_value(json_object_get(object, "id")),
                         .type = json_string_value(json_object_get(object, "type")),
                         .name = json_string_value(json_object_get(object, "name")),
                         .state = json_string_value(json_object_get(object, "state")),
                         .layer = (int32_t)json_integer_value(json_object_get(object, "layer")),
                         .x = json_number_value(json_object_get(object, "x")),
                         .y = json_number_value(json_object_get(object, "y"))};
    }
    return game->objects.count;
}

const TrogObject *trog_object(TrogGame *game, size_t index) {
    return index < game->objects.count ? &game->objects.items[index] : NULL;
}

static int32_t kind_of(const json_t *json) {
    static const int32_t kinds[] = {
        [JSON_OBJECT] = TROG_TABLE,   [JSON_ARRAY] = TROG_TABLE, [JSON_STRING] = TROG_STRING,
        [JSON_INTEGER] = TROG_NUMBER, [JSON_REAL] = TROG_NUMBER, [JSON_TRUE] = TROG_BOOLEAN,
        [JSON_FALSE] = TROG_BOOLEAN,  [JSON_NULL] = TROG_NIL};
    return json != NULL ? kinds[json_typeof(json)] : TROG_NIL;
}

/* Jansson's getters give zero for a value of another type, and for NULL. */
static void grow_tree(Arena *arena, ValueTree *tree, const char *key, json_t *json) {
    size_t count = json_object_size(json) + json_array_size(json);
    tree->value = (TrogValue){.kind = kind_of(json),
                              .boolean = json_is_true(json),
                              .number = json_number_value(json),
                              .integer = json_integer_value(json),
                              .text = json_string_value(json),
                              .length = count + json_string_length(json),
                              .key = key};
    tree->items = count > 0 ? arena_allocate(arena, count, sizeof(ValueTree)) : NULL;
    void *member = json_object_iter(json);
    for (size_t index = 0; tree->items != NULL && index < count; index++) {
        grow_tree(arena, &tree->items[index], json_object_iter_key(member),
                  member != NULL ? json_object_iter_value(member) : json_array_get(json, index));
        member = json_object_iter_next(json, member);
    }
}

static const TrogValue *public_value(TrogGame *game, json_t *json) {
    ValueTree *tree = arena_allocate(&game->values, 1, sizeof(ValueTree));
    if (tree != NULL) {
        grow_tree(&game->values, tree, NULL, json);
    }
    game->problem.failed |= game->values.failed;
    return game->values.failed ? NULL : &tree->value;
}

/* Gives the table of an object's fields or, without an id, of the vars; and with a name, that entry of it. */
static const TrogValue *read_value(TrogGame *game, const int64_t *id, const char *name) {
    Buffer text = {0};
    buffer_free(&game->problem);
    /* The name may be a key of the last value, so that lives until the end. */
    json_t *last = game->reading;
    game->reading = parse(game, &text,
                          id != NULL ? game_read_object(game->game, *id, &text, &game->problem)
                                     : game_read_vars(game->game, &text, &game->problem));
    json_t *json = id != NULL ? json_object_get(game->reading, "fields") : game->reading;
    json = name != NULL ? json_object_get(json, name) : json;
    if (json == NULL && id != NULL) {
        json_t *member = json_object_get(game->reading, name);
        json = kind_of(member) != TROG_TABLE ? member : NULL;
    }
    json_decref(last);
    arena_free(&game->values);
    return game->reading != NULL ? public_value(game, json) : NULL;
}

const TrogValue *trog_read_var(TrogGame *game, const char *name) {
    return read_value(game, NULL, name);
}

const TrogValue *trog_read_field(TrogGame *game, int64_t object_id, const char *name) {
    return read_value(game, &object_id, name);
}

const TrogValue *trog_item(const TrogValue *table, size_t index) {
    bool has_it = table != NULL && table->kind == TROG_TABLE && index < table->length;
    return has_it ? &((const ValueTree *)table)->items[index].value : NULL;
}

/* Changing an object may run its scripts, and so end the life of the last frame. */
static Buffer *begin_change(TrogGame *game) {
    game->list = NULL;
    buffer_free(&game->problem);
    return &game->problem;
}

bool trog_add_component(TrogGame *game, int64_t object_id, const char *text) {
    return game_add_component(game->game, object_id, text, begin_change(game));
}

bool trog_drop_component(TrogGame *game, int64_t object_id, const char *component, const char *name) {
    return game_drop_component(game->game, object_id, component, name, begin_change(game));
}

const char *trog_problem(TrogGame *game) {
    const char *text = buffer_text(&game->problem);
    return game->problem.failed ? "out of memory" : text;
}
