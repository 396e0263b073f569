#include "runtime/player/player.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "formats/link/printed.h"
#include "formats/pack/writer.h"
#include "formats/report/error_logs.h"
#include "formats/rules/translation.h"
#include "formats/text/source.h"
#include "formats/translation/language_code.h"
#include "hml/saves.h"
#include "runtime/audio/mixer.h"
#include "runtime/game/game_inspect.h"
#include "runtime/input/devices.h"
#include "runtime/player/find_pack.h"
#include "runtime/world/world.h"

#define STEP_NS (1000000000 / STEPS_PER_SECOND)
/* A machine that falls further behind than this plays slowly instead of skipping ever more frames. */
#define MOST_STEPS_PER_FRAME 5

bool player_attach(Player *player, Attachment attachment) {
    Attachment *added = LIST_PUSH(player->arena, &player->attachments);
    if (added != NULL) {
        *added = attachment;
    }
    return added != NULL;
}

void player_notify(Player *player, const PlayerEvent *event) {
    for (size_t index = 0; index < player->attachments.count; index++) {
        const Attachment *attachment = &player->attachments.items[index];
        if (!attachment->notice(attachment->context, event)) {
            player->leaving = true;
        }
    }
}

static void announce(Player *player, PlayerEventKind kind) {
    player_notify(player, &(PlayerEvent){.kind = kind});
}

static void print_line(void *context, Bytes line) {
    Player *player = context;
    printed_write(stdout, line, player->prints_to_terminal);
    player->printed = true;
    player_notify(player, &(PlayerEvent){PLAYER_PRINTED, .line = line});
}

static bool flush_printed(Player *player) {
    bool flushed = !player->printed || (fflush(stdout) == 0 && !ferror(stdout));
    player->printed = false;
    return flushed || diagnose_system(&player->diagnostics, "write", "standard output", errno);
}

static void observe(void *context, int64_t frame, const GameState *state, StateMessage message) {
    Player *player = context;
    player->swapped = player->swapped || message == MESSAGE_INIT;
    player_notify(player, &(PlayerEvent){PLAYER_MESSAGE, .frame = frame, .state = state, .message = message});
}

static bool may_skip(void *context, const char *object_name) {
    Player *player = context;
    return reporter_may_skip(player->reporter, object_name);
}

Game *player_open_game(Player *player, const char *pack_path) {
    bool must_repeat = player->headless || arguments_has(player->arguments, "input");
    GameOptions options = {
        .diagnostics = player->diagnostics,
        .seed = (uint64_t)player->start.seed,
        .language = player->game != NULL ? game_language(player->game) : player->start.language,
        .system_languages = must_repeat ? NULL : os_languages(player->arena),
        .save_folder = arguments_text(player->arguments, "save-dir"),
        .memory_budget = (size_t)arguments_integer(player->arguments, "memory-budget", 0) * TROG_MIB,
        .print = print_line,
        .observe = observe,
        .may_skip = may_skip,
        .context = player,
    };
    Game *game = game_open(pack_path, &options);
    if (game != NULL && arguments_has(player->arguments, "input")) {
        input_begin_replay(game_input(game));
    }
    return game;
}

void player_prepare_input(Player *player, Game *game) {
    if (player->window != NULL) {
        window_describe(player->window, game_input(game));
    }
    player->script.next_event = 0;
    input_script_apply(&player->script, INPUT_BEFORE_START, game_input(game));
}

void player_replace_game(Player *player, Game *game, bool viewing) {
    game_close(player->game);
    player->game = game;
    player->viewing = viewing;
    player->game_over = false;
    player->stale = true;
}

/* Starting */

static bool load_script(Player *player) {
    const char *path = arguments_text(player->arguments, "input");
    if (path == NULL) {
        return true;
    }
    Diagnostics scope = reporter_scope(player->reporter, CODE_D2);
    const SourceFile *file = source_load(player->arena, path, TROG_MAX_TEXT_BYTES, (Span){0}, NULL, &scope);
    return file != NULL && input_script_parse(player->arena, file, &player->script, &scope);
}

static int64_t last_frame(const Player *player) {
    const InputScript *script = &player->script;
    if (script->has_end) {
        return script->end_frame;
    }
    int64_t last_input = script->events.count > 0 ? script->events.items[script->events.count - 1].frame : 0;
    last_input = last_input > 0 ? last_input : 0;
    int64_t linger = arguments_integer(player->arguments, "linger", INT64_MAX);
    return linger < INT64_MAX - last_input ? last_input + linger : INT64_MAX;
}

/* The command line has the last word over an input file. */
static void choose_settings(Player *player) {
    const Arguments *arguments = player->arguments;
    bool replays = arguments_has(arguments, "input");
    bool only_overview = arguments_has(arguments, "overview") && !replays &&
                         !arguments_has(arguments, "listen") &&
                         arguments_integer(arguments, "frames", 0) == 0;
    player->headless = arguments_has(arguments, "headless") || only_overview;
    player->viewing = arguments_has(arguments, "view");
    player->paused = arguments_has(arguments, "paused") || player->viewing;
    player->prints_to_terminal = os_is_terminal(stdout);
    player->frame_limit = only_overview ? 0 : arguments_integer(arguments, "frames", last_frame(player));

    player->start = player->script.start;
    if (arguments_has(arguments, "scene") || arguments_has(arguments, "load")) {
        player->start.level = 0;
        player->start.scene = arguments_text(arguments, "scene");
        player->start.slot = arguments_text(arguments, "load");
    }
    if (arguments_has(arguments, "language")) {
        player->start.language = arguments_text(arguments, "language");
    }
    int64_t seed = player->headless || replays ? player->start.seed : os_wall_clock_ns() % INT32_MAX;
    player->start.seed = arguments_integer(arguments, "seed", seed);
}

static bool choose_level(Player *player) {
    const char *name = player->start.level > 0 ? find_project_name(player->arena, player->pack_path) : NULL;
    if (name != NULL) {
        const char *folder = path_folder(player->arena, player->pack_path);
        player->pack_path = pack_path(player->arena, folder, name, (int)player->start.level);
    }
    return !player->arena->failed;
}

/* From here on the start has the language that play begins in, however that was chosen, for a recording. */
static bool settle_language(Player *player) {
    const char *wanted = player->start.language;
    const char *chosen = game_language(player->game);
    player->start.language = arena_string(player->arena, chosen);
    chosen = chosen != NULL ? chosen : hml_manifest(game_hml(player->game))->project->first_language;
    return wanted == NULL || language_code_fit(bytes_of_text(wanted), bytes_of_text(chosen)) > 0 ||
           diagnose(&player->diagnostics, &rule_unknown_language, (Span){0}, "the game has no language '%s'",
                    wanted);
}

static bool open_window(Player *player) {
    if (player->headless) {
        return true;
    }
    const Project *project = hml_manifest(game_hml(player->game))->project;
    player->window = window_open(project_title(project), project->screen,
                                 arguments_has(player->arguments, "fullscreen"), &player->diagnostics);
    player->stale = true;
    return player->window != NULL &&
           display_open(&player->display, player->window, player->arguments, &player->diagnostics);
}

static bool prepare(Player *player) {
    if (!load_script(player)) {
        return false;
    }
    choose_settings(player);
    player->game = choose_level(player) ? player_open_game(player, player->pack_path) : NULL;
    if (player->game == NULL) {
        return false;
    }
    player->save_folder = arena_string(player->arena, game_save_folder(player->game));
    return settle_language(player) &&
           input_script_check(&player->script, game_input(player->game), &player->diagnostics) &&
           (player->attach == NULL || player->attach(player)) && open_window(player);
}

static bool start_game(const Player *player) {
    if (player->viewing) {
        return game_start_viewing(player->game, player->start.scene);
    }
    return player->start.slot != NULL ? game_start_from_save(player->game, player->start.slot)
                                      : game_start(player->game, player->start.scene);
}

bool player_open(Player *player) {
    player->diagnostics = reporter_scope(player->reporter, CODE_D3);
    if (!prepare(player)) {
        return false;
    }
    player_prepare_input(player, player->game);
    announce(player, PLAYER_READY);
    if (player->leaving) {
        return false;
    }
    player->has_begun = true;
    player->game_over = !start_game(player);
    player->stats.startup_ns = os_monotonic_ns() - player->stats.process_start_ns;
    player->leaving |= !flush_printed(player);
    if (!player->game_over && !player->leaving) {
        announce(player, PLAYER_STARTED);
    }
    player->due_ns = os_monotonic_ns();
    return !player->leaving;
}

/* Playing */

static bool is_leaving(const Player *player) {
    return player->leaving || *player->interrupted != 0 || player->step_count >= player->frame_limit;
}

bool player_step(Player *player) {
    if (player->game_over || is_leaving(player)) {
        return false;
    }
    int16_t samples[2 * MIXER_STEP_FRAMES];
    bool with_sound = player->wants_sound || (player->window != NULL && window_has_sound(player->window));
    if (with_sound) {
        memset(samples, 0, sizeof(samples));
    }
    input_script_apply(&player->script, game_frame(player->game), game_input(player->game));
    announce(player, PLAYER_BEFORE_STEP);
    player->swapped = false;
    int64_t began_ns = os_monotonic_ns();
    player->game_over = !game_step(player->game, with_sound ? samples : NULL);
    timings_add(player->swapped ? &player->stats.swaps : &player->stats.steps, os_monotonic_ns() - began_ns);
    player->step_count++;
    player->stale = true;
    if (with_sound && player->window != NULL) {
        window_play(player->window, samples);
    }
    player->leaving |= !flush_printed(player);
    player_notify(player, &(PlayerEvent){PLAYER_AFTER_STEP, .samples = with_sound ? samples : NULL});
    return !player->game_over && !is_leaving(player);
}

static bool draw(Player *player) {
    int64_t began_ns = os_monotonic_ns();
    const DrawList *list = game_draw(player->game);
    bool drawn = list != NULL && display_draw(&player->display, list, &player->diagnostics);
    timings_add(&player->stats.draws, os_monotonic_ns() - began_ns);
    return drawn;
}

static void draw_if_stale(Player *player) {
    player->stale |= display_recover(&player->display, player->window);
    if (player->stale && !game_failed(player->game)) {
        announce(player, PLAYER_BEFORE_DRAW);
        player->game_over |= !draw(player);
        announce(player, PLAYER_AFTER_DRAW);
    }
    player->stale = false;
}

void player_show(Player *player) {
    if (player->window != NULL && !display_show(&player->display, player->window)) {
        player->leaving = true;
    }
}

/* A tool may want to look at a game that is over, or reload it. But one who quits in a window is done. */
static bool is_finished(const Player *player) {
    bool waits_for_tool = player->is_driven && player->frame_limit == INT64_MAX &&
                          (player->headless || game_failed(player->game));
    return is_leaving(player) || (player->game_over && !waits_for_tool);
}

static void take_due_steps(Player *player) {
    int64_t now_ns = os_monotonic_ns();
    if (now_ns - player->due_ns > (int64_t)MOST_STEPS_PER_FRAME * STEP_NS) {
        player->due_ns = now_ns - (int64_t)(MOST_STEPS_PER_FRAME - 1) * STEP_NS;
    }
    for (; player->due_ns <= now_ns; player->due_ns += STEP_NS) {
        if (!player->paused) {
            player_step(player);
        }
    }
}

bool player_play_frame(Player *player, int64_t *wait_ns) {
    assert(player->has_begun);
    *wait_ns = 0;
    if (player->window == NULL && !player->is_driven) {
        return player_step(player);
    }
    if (is_finished(player) ||
        (player->window != NULL && !window_poll(player->window, game_input(player->game)))) {
        return false;
    }
    take_due_steps(player);
    if (player->window != NULL) {
        draw_if_stale(player);
    }
    if (!player->caller_shows) {
        player_show(player);
    }
    int64_t left_ns = player->due_ns - os_monotonic_ns();
    *wait_ns = left_ns > 0 ? left_ns : 0;
    return true;
}

/* Ending */

static void print_stats(Player *player) {
    if (player->stats.draws.count == 0 && arguments_has(player->arguments, "screenshot") &&
        !game_failed(player->game)) {
        draw(player);
    }
    Buffer text = {0};
    stats_write(&text, &player->stats, game_hml(player->game));
    stats_write_gpu(&text, &player->display.gpu);
    if (buffer_check(&text, &player->diagnostics)) {
        fputs(buffer_text(&text), stderr);
    }
    buffer_free(&text);
}

static void finish(Player *player) {
    if (hml_state_count(game_hml(player->game)) > 0 || !game_failed(player->game)) {
        announce(player, PLAYER_ENDING);
    }
    if (arguments_has(player->arguments, "stats")) {
        print_stats(player);
    }
    game_finish(player->game);
    announce(player, PLAYER_ENDED);
    flush_printed(player);
    player->has_failed = game_failed(player->game);
    player->exit_code = player->has_failed ? EXIT_FAULTY_INPUT : game_exit_code(player->game);
}

/* A pack that does not open cannot say which game it is, but its name can. */
const char *player_data_folder(const Player *player) {
    const char *folder =
        player->save_folder != NULL ? player->save_folder : arguments_text(player->arguments, "save-dir");
    if (folder != NULL || !os_exists(player->pack_path)) {
        return folder;
    }
    const char *name = find_project_name(player->arena, player->pack_path);
    return name != NULL ? saves_default_folder(player->arena, name) : NULL;
}

/* A clean run leaves no trace, unless there is an older run's log to clear. */
static void update_logs(const Player *player) {
    const char *folder = player_data_folder(player);
    const char *log = folder != NULL ? path_join(player->arena, folder, "Error Logs/project.jsonl") : NULL;
    OsFileInfo info;
    if (log != NULL &&
        (player->reporter->records.count > 0 || (os_file_info(log, &info) == 0 && info.size > 0))) {
        ErrorLogUpdate update = {.folder = folder,
                                 .records = &player->reporter->records,
                                 .checked_everything = true,
                                 .keep_paths = true};
        error_logs_update(&update, &player->diagnostics);
    }
}

void player_close(Player *player) {
    if (player->has_begun) {
        finish(player);
    }
    display_close(&player->display);
    window_close(player->window);
    game_close(player->game);
    announce(player, PLAYER_CLOSED);
    update_logs(player);
}
