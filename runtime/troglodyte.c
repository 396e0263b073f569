/* The public library: a thin layer that keeps the runtime's own types out of its users' programs. */
#include "runtime/troglodyte.h"

#include <string.h>

#include "base/memory.h"
#include "base/version.h"
#include "formats/rules/rules.h"
#include "formats/schema/keys.h"
#include "runtime/audio/mixer.h"
#include "runtime/game/game.h"
#include "runtime/game/game_inspect.h"
#include "runtime/world/world.h"

_Static_assert(TROG_STEPS_PER_SECOND == STEPS_PER_SECOND && TROG_SAMPLE_RATE == MIXER_RATE &&
                   TROG_SAMPLES_PER_STEP == 2 * MIXER_STEP_FRAMES,
               "the public header must agree with the runtime");

struct TrogGame {
    TrogOptions options;
    DiagnosticSink sink;
    Game *game;
    const DrawList *list; /* of the last trog_draw, while it is valid */
    TrogFrame frame;
    TrogCommand command;
    TrogImage command_image;
    Image screen;
    TrogImage screen_image;
    Buffer problem;
};

static void on_diagnostic(void *context, const Diagnostic *diagnostic) {
    static const char *const severities[] = {[SEVERITY_WARNING] = "warning",
                                             [SEVERITY_NONCRITICAL] = "noncritical",
                                             [SEVERITY_CRITICAL] = "critical"};
    const TrogOptions *options = context;
    if (options->report == NULL) {
        return;
    }
    TrogDiagnostic record = {.code = error_code_info(diagnostic->code)->name,
                             .rule = diagnostic->rule->slug,
                             .severity = severities[diagnostic->severity],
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

const char *trog_version(void) {
    return TROG_VERSION;
}

static bool start(TrogGame *game, const char *pack_path) {
    TrogOptions *options = &game->options;
    game->sink = (DiagnosticSink){.receive = on_diagnostic, .context = options};
    game->game = game_open(pack_path, &(GameOptions){.diagnostics = {.sink = &game->sink, .code = CODE_D3},
                                                     .seed = options->seed,
                                                     .save_folder = options->save_folder,
                                                     .memory_budget = options->memory_budget,
                                                     .print = on_print,
                                                     .context = options});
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
                                  .y = transform->y};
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
