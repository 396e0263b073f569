/* The command line, and the loop that waits between frames. */
#include "runtime/player/native.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/platform/interrupts.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/version.h"
#include "runtime/player/find_pack.h"
#include "runtime/player/options.h"

#define USAGE "usage: trogplay [PACK] [OPTION]...\n"

static const Option *const option_tables[] = {player_options, reporter_options, NULL};

/* A NULL complaint means that memory ran out. */
static int wrong_usage(const char *complaint) {
    if (complaint == NULL) {
        fputs("error[C5]: out of memory [out-of-memory]\n", stderr);
        return EXIT_SYSTEM_REFUSED;
    }
    Buffer shown = {0};
    escape_for_terminal(&shown, complaint);
    fprintf(stderr, "trogplay: %s\n" USAGE "See 'trogplay --help'.\n", buffer_text(&shown));
    buffer_free(&shown);
    return EXIT_WRONG_USAGE;
}

static int print_about(const Arguments *arguments) {
    Buffer text = {0};
    if (arguments_has(arguments, "help")) {
        buffer_append_text(&text, USAGE "\n");
        help_write_wrapped(&text, player_description, 0);
        buffer_append_text(&text, "\nOptions:\n");
        options_write_help(&text, option_tables);
    } else {
        buffer_append_text(&text, "trogplay " TROG_VERSION "\n");
    }
    bool printed = !text.failed && fputs(buffer_text(&text), stdout) >= 0 && fflush(stdout) == 0;
    buffer_free(&text);
    return printed ? EXIT_DONE : EXIT_SYSTEM_REFUSED;
}

static const char *find_conflict(const Arguments *arguments) {
    static const struct {
        const char *option;
        const char *other;
        bool needs_other;
        const char *complaint;
    } pairs[] = {
        {"scene", "load", false, "--scene and --load both say where to start"},
        {"no-objects", "overview", true, "--no-objects needs --overview"},
        {"paused", "listen", true, "--paused needs --listen"},
        {"tests", "explore", true, "--tests needs --explore"},
        {"explore", "input", false, "--explore makes its own input; it reads playthroughs from --tests"},
        {"explore", "listen", false, "--explore cannot be driven through --listen"},
        {"profile", "listen", false, "--profile cannot be used with --listen"},
        {"profile", "explore", false, "--profile cannot be used with --explore"},
        {"view", "listen", true, "--view needs --listen"},
    };
    for (size_t index = 0; index < COUNT_OF(pairs); index++) {
        if (arguments_has(arguments, pairs[index].option) &&
            arguments_has(arguments, pairs[index].other) != pairs[index].needs_other) {
            return pairs[index].complaint;
        }
    }
    return arguments->operands.count > 1 ? "give one PACK; it finds the game's other levels itself" : NULL;
}

static const char *find_tool_option(const Arguments *arguments) {
    static const char *const names[] = {"record",     "screenshot", "audio-out", "overview", "trace",
                                        "dump-state", "hash",       "listen",    "explore",  "profile"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (arguments_has(arguments, names[index])) {
            return names[index];
        }
    }
    return NULL;
}

typedef struct {
    Attacher *attach;
    FaultShower *show_fault; /* may be NULL */
    int64_t start_ns;
} Launch;

/* A run that a script or a tool has started must end by itself. Before there is a window, only an exported
 * game opens one for its fault: whoever names a pack has a terminal. */
static bool is_played_by_hand(const Arguments *arguments, const GameWindow *window) {
    static const char *const names[] = {"headless", "frames", "input", "linger", "listen", "overview"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (arguments_has(arguments, names[index])) {
            return false;
        }
    }
    return window != NULL || arguments->operands.count == 0;
}

static void show_last_error(const Launch *launch, const Player *player, GameWindow *window) {
    const DiagnosticList *records = &player->reporter->records;
    bool has_stopped_play = !player->has_begun || player->has_failed;
    if (launch->show_fault == NULL || !has_stopped_play || !is_played_by_hand(player->arguments, window)) {
        return;
    }
    /* Earlier errors, if any, are those that the game has outlived. */
    size_t count = records->count;
    while (count > 0 && records->items[count - 1].severity == SEVERITY_WARNING) {
        count--;
    }
    if (count > 0) {
        const char *folder = player->pack_path != NULL ? player_data_folder(player) : NULL;
        const char *logs = os_absolute_path(player->arena, path_join(player->arena, folder, "Error Logs"));
        Diagnostic fault = records->items[count - 1];
        launch->show_fault(window, &fault, logs != NULL && os_is_folder(logs) ? logs : NULL);
    }
}

/* Gives the window, still open, or NULL. */
static GameWindow *play_to_the_end(Player *player) {
    int64_t wait_ns = 0;
    bool opened = player_open(player);
    while (opened && player_play_frame(player, &wait_ns)) {
        int64_t due_ns = os_monotonic_ns() + wait_ns;
        player_show(player);
        player_notify(player, &(PlayerEvent){PLAYER_IDLE, .due_ns = due_ns});
        if (wait_ns > 0 && !player->leaving) {
            os_sleep_ns(due_ns - os_monotonic_ns());
        }
    }
    GameWindow *window = player->window;
    player->window = NULL;
    player_close(player);
    return window;
}

static int play(Arena *arena, const Arguments *arguments, const char *operand, const Launch *launch) {
    Reporter reporter;
    reporter_open(&reporter, (ReporterStreams){stdin, stdout, stderr}, arguments);
    arena->sink = &reporter.sink;
    Diagnostics diagnostics = reporter_scope(&reporter, CODE_D3);
    Player player = {.arena = arena,
                     .arguments = arguments,
                     .reporter = &reporter,
                     .attach = launch->attach,
                     .caller_shows = true,
                     .interrupted = interrupts_flag(),
                     .pack_path = find_pack(arena, operand, &diagnostics),
                     .stats.process_start_ns = launch->start_ns};
    GameWindow *window = NULL;
    if (player.pack_path != NULL) {
        /* Ctrl-C ends play after the step, with every file written. */
        interrupts_catch(INTERRUPTS_FINISH);
        interrupts_ignore_closed_pipes();
        interrupts_ignore_file_size_limit();
        window = play_to_the_end(&player);
    }
    show_last_error(launch, &player, window);
    window_close(window);
    int status = (int)reporter_exit_status(&reporter);
    arena->sink = NULL;
    reporter_close(&reporter);
    if (status != EXIT_DONE) {
        return status;
    }
    return interrupts_requested() ? interrupts_exit_status() : player.exit_code;
}

/* As when an exported game is started from within its zip. */
static void show_missing_packs(Arena *arena, const Launch *launch, int word_count) {
    const char *name = path_stem(arena, os_program_path(arena));
    if (launch->show_fault != NULL && word_count == 0 && name != NULL && !string_equal(name, "trogplay")) {
        Diagnostic fault = {.message = "The game's Bin folder is not beside this program.",
                            .hint = "If the game came in a zip, unpack all of it first."};
        launch->show_fault(NULL, &fault, NULL);
    }
}

static int run(Arena *arena, int word_count, char *const *words, const Launch *launch) {
    Arguments arguments = {0};
    const char *complaint = NULL;
    if (!arguments_parse(arena, option_tables, word_count, words, &arguments, &complaint)) {
        return wrong_usage(complaint);
    }
    if (arguments_has(&arguments, "help") || arguments_has(&arguments, "version")) {
        return print_about(&arguments);
    }
    complaint = find_conflict(&arguments);
    if (complaint != NULL) {
        return wrong_usage(complaint);
    }
    if (launch->attach == NULL && find_tool_option(&arguments) != NULL) {
        return wrong_usage(
            arena_format(arena, "this player was built without --%s", find_tool_option(&arguments)));
    }
    const char *operand =
        arguments.operands.count > 0 ? arguments.operands.items[0] : find_exported_packs(arena);
    if (operand == NULL) {
        show_missing_packs(arena, launch, word_count);
        return wrong_usage(
            arena->failed ? NULL : "give a PACK to play; there is none in a Bin folder beside the program");
    }
    return play(arena, &arguments, operand, launch);
}

int player_main_on_desktop(int word_count, char **words, Attacher *attach, FaultShower *show_fault) {
    /* Before main there was only loading, which keeps one processor busy. */
    int64_t start_ns = os_monotonic_ns() - os_process_time_ns();
    Arena arena = {0};
    int status = run(&arena, word_count - 1, words + 1, &(Launch){attach, show_fault, start_ns});
    arena_free(&arena);
    return status;
}

int player_main(int word_count, char **words, Attacher *attach) {
    return player_main_on_desktop(word_count, words, attach, NULL);
}
