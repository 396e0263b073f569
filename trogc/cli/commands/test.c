/* trogc test: plays each Tests/NAME.input headless, against Tests/NAME.expected. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/platform/interrupts.h"
#include "base/strings.h"
#include "formats/link/client.h"
#include "formats/pack/saved_game.h"
#include "formats/rules/player.h"
#include "formats/text/source.h"
#include "trogc/cli/line_diff.h"
#include "trogc/cli/run_compiler.h"
#include "trogc/export/target.h"
#include "trogc/project/locate.h"

/* Five minutes of play. */
#define DEFAULT_LINGER_STEPS 18000

static const Option options[] = {
    {"update", .help = "Write what each playthrough prints to its .expected file."},
    {"only", 0, "NAME", .help = "Play just Tests/NAME.input."},
    {"target", 0, TARGET_NAMES, .help = "Play in that system's ready-made player, as an export would."},
    {"linger", 0, "N", "Stop a game that is still going N steps after its last input. The default is 18000.",
     .minimum = 1, .maximum = INT32_MAX},
    {"explore", 0, "[STEPS]",
     "Look for faults with this many steps of random input, and write Tests/found-N.input for each. The "
     "default is 100000.",
     .minimum = 1, .maximum = INT32_MAX, .usual = "100000"},
    {"seed", 0, "N", "With --explore: another seed gives other input. The default is 0.",
     .maximum = INT64_MAX},
    {0},
};

typedef struct {
    Invocation *invocation;
    Arena *arena;
    Diagnostics diagnostics;
    StringList player;   /* the words that start it */
    const char *scratch; /* holds the packs and the save folders */
    const char *pack_path;
    const char *folder; /* of the playthroughs */
    StringList inputs;
} Suite;

static bool find_inputs(Suite *suite, const char *project_path) {
    Arena *arena = suite->arena;
    const char *folder = path_join(arena, path_folder(arena, project_path), "Tests");
    suite->folder = folder;
    const char *only = arguments_text(&suite->invocation->arguments, "only");
    StringList names = {0};
    int error = folder != NULL && os_is_folder(folder) ? os_list_folder(arena, folder, &names) : 0;
    if (error != 0) {
        return diagnose_system(&suite->diagnostics, "read", folder, error);
    }
    Suggester suggester = {.wanted = only != NULL ? only : ""};
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        const char *stem = path_stem(arena, name);
        if (stem == NULL || name[0] == '.' || !path_has_extension(name, "input")) {
            continue;
        }
        suggester_offer(&suggester, stem);
        if (only == NULL || string_equal(only, stem) || string_equal(path_name(only), name)) {
            string_list_push(arena, &suite->inputs, path_join(arena, folder, name));
        }
    }
    if (arena->failed || suite->inputs.count > 0 || arguments_has(&suite->invocation->arguments, "explore")) {
        return !arena->failed;
    }
    Report report = {
        .rule = &rule_no_tests,
        .path = folder,
        .suggestion = suggester.best,
        .hint = "record one with 'trogplay . --record Tests/first.input', then run 'trogc test --update'"};
    return diagnose_report(&suite->diagnostics, &report, "there is no %s.input to play",
                           only != NULL ? only : "*");
}

static bool find_player(Suite *suite) {
    const char *target = arguments_text(&suite->invocation->arguments, "target");
    return target != NULL ? target_player_command(suite->arena, target_named(target), &suite->player,
                                                  &suite->diagnostics)
                          : string_list_push(suite->arena, &suite->player,
                                             link_find_player(suite->arena, &suite->diagnostics));
}

/* Not into Bin, which may hold a release. */
static bool build(Suite *suite, const char *project_path) {
    CompileOptions settings = {.path = project_path, .write_packs = true, .pack_folder = suite->scratch};
    CompileResult result;
    if (run_compiler(suite->invocation, settings, &result) && result.packs.count > 0) {
        suite->pack_path = arena_string(suite->arena, result.packs.items[0].path);
    }
    compile_result_free(&result);
    return suite->pack_path != NULL;
}

static bool copy_file(const Suite *suite, const char *from, const char *to) {
    Buffer bytes = {0};
    int error = from != NULL && to != NULL ? os_read_file(from, SIZE_MAX / 2, &bytes) : ENOMEM;
    bool copied = error == 0 ? file_write(to, buffer_bytes(&bytes), &suite->diagnostics)
                             : diagnose_system(&suite->diagnostics, "read", from, error);
    buffer_free(&bytes);
    return copied;
}

/* NAME.saves is a database, or a folder that holds one. A game that was killed leaves a journal beside it. */
static bool provide_saves(const Suite *suite, const char *input, const char *folder) {
    Arena *arena = suite->arena;
    const char *name = path_stem(arena, input);
    const char *given = path_join(arena, path_folder(arena, input),
                                  name != NULL ? arena_format(arena, "%s.saves", name) : NULL);
    if (given == NULL || !os_exists(given)) {
        return given != NULL;
    }
    if (!os_is_folder(given)) {
        return copy_file(suite, given, path_join(arena, folder, SAVES_FILE));
    }
    const char *journal = path_join(arena, given, SAVES_FILE "-journal");
    return journal != NULL &&
           copy_file(suite, path_join(arena, given, SAVES_FILE), path_join(arena, folder, SAVES_FILE)) &&
           (!os_exists(journal) || copy_file(suite, journal, path_join(arena, folder, path_name(journal))));
}

/* The player shares our stderr, and reports its own faults there. */
static bool play(const Suite *suite, size_t index, Buffer *printed, int *status) {
    Arena *arena = suite->arena;
    int64_t linger = arguments_integer(&suite->invocation->arguments, "linger", DEFAULT_LINGER_STEPS);
    const char *saves = arena_format(arena, "%s/saves-%zu", suite->scratch, index);
    const Target *target = target_named(arguments_text(&suite->invocation->arguments, "target"));
    if (saves == NULL || !provide_saves(suite, suite->inputs.items[index], saves) ||
        (target->convert_saves != NULL && !target->convert_saves(arena, saves, &suite->diagnostics))) {
        return false;
    }
    const char *own_arguments[] = {
        suite->pack_path,
        "--headless",
        arena_format(arena, "--input=%s", suite->inputs.items[index]),
        arena_format(arena, "--save-dir=%s", saves),
        arena_format(arena, "--linger=%" PRId64, linger),
        suite->invocation->reporter->skip_all ? "--ignore-noncritical" : NULL,
        NULL,
    };
    const char **arguments =
        arena_allocate(arena, suite->player.count + COUNT_OF(own_arguments), sizeof *arguments);
    if (arena->failed) {
        return false;
    }
    memcpy(arguments, suite->player.items, suite->player.count * sizeof *arguments);
    memcpy(arguments + suite->player.count, own_arguments, sizeof own_arguments);
    int error =
        process_run(&(ProcessOptions){.arguments = arguments, .capture_output = true}, printed, status);
    return error == 0 || diagnose_system(&suite->diagnostics, "run", arguments[0], error);
}

static bool holds_exactly(const char *path, Bytes bytes) {
    Buffer contents = {0};
    bool holds =
        os_read_file(path, bytes.size, &contents) == 0 && bytes_equal(buffer_bytes(&contents), bytes);
    buffer_free(&contents);
    return holds;
}

/* An editor or git may have changed the line ends or the encoding, which is no difference. */
static bool compare(const Suite *suite, const char *path, Bytes printed) {
    Report report = {.rule = &rule_test_failed,
                     .path = path,
                     .hint = "if what the game printed is right, run 'trogc test --update'"};
    const SourceFile none = {.text = ""};
    bool exists = os_exists(path);
    const SourceFile *expected =
        exists ? source_load(suite->arena, path, TROG_MAX_TEXT_BYTES, (Span){0}, NULL, &suite->diagnostics)
               : &none;
    if (expected == NULL) {
        return false;
    }
    Buffer diff = {0};
    size_t line =
        line_diff(suite->arena, (Bytes){(const uint8_t *)expected->text, expected->size}, printed, &diff);
    report.details = line > 0 ? buffer_text(&diff) : NULL;
    if (!exists) {
        diagnose_report(&suite->diagnostics, &report,
                        "there is no such file to say what the game should print");
    } else if (line > 0) {
        diagnose_report(&suite->diagnostics, &report,
                        "the game's output (+) differs from this file (-), first at line %zu", line);
    }
    buffer_free(&diff);
    return exists && line == 0 && !suite->arena->failed;
}

static const char *judge(const Suite *suite, const char *input, Bytes printed, int status) {
    Arena *arena = suite->arena;
    const char *name = path_stem(arena, input);
    const char *expected = path_join(arena, path_folder(arena, input),
                                     name != NULL ? arena_format(arena, "%s.expected", name) : NULL);
    if (expected == NULL) {
        return NULL;
    }
    if (status != 0) {
        diagnose_file(&suite->diagnostics, &rule_test_failed, input, "play ended with exit status %d",
                      status);
        if (os_exists(expected)) {
            compare(suite, expected, printed);
        }
        return NULL;
    }
    if (holds_exactly(expected, printed)) {
        return "ok";
    }
    if (arguments_has(&suite->invocation->arguments, "update")) {
        return file_write(expected, printed, &suite->diagnostics) ? "updated" : NULL;
    }
    return compare(suite, expected, printed) ? "ok" : NULL;
}

static bool play_all(const Suite *suite) {
    size_t failed_count = 0;
    for (size_t index = 0; index < suite->inputs.count; index++) {
        Buffer printed = {0};
        int status = 0;
        const char *input = suite->inputs.items[index];
        bool played = play(suite, index, &printed, &status);
        if (interrupts_requested()) {
            buffer_free(&printed);
            return false;
        }
        const char *verdict = played ? judge(suite, input, buffer_bytes(&printed), status) : NULL;
        command_say(suite->invocation, "%s %s", verdict != NULL ? verdict : "FAILED", input);
        failed_count += verdict == NULL;
        buffer_free(&printed);
    }
    command_say(suite->invocation, "%zu passed, %zu failed", suite->inputs.count - failed_count,
                failed_count);
    return failed_count == 0;
}

/* It shares our output, so that what it has found by then still shows. */
static int run_until_interrupted(const char *const *arguments, int *status) {
    Process process;
    int error = process_start(&(ProcessOptions){.arguments = arguments}, &process);
    while (error == 0 && process_is_running(&process) && !interrupts_requested()) {
        os_sleep_ns(OS_NS_PER_SECOND / 100);
    }
    process_stop(&process);
    *status = process.status;
    return error;
}

/* The player does the work, and reports it as we would. */
static ExitStatus explore(const Suite *suite) {
    Arena *arena = suite->arena;
    const Arguments *given = &suite->invocation->arguments;
    const Reporter *reporter = suite->invocation->reporter;
    const char *saves = path_join(arena, suite->scratch, "saves");
    for (size_t index = 0; index < suite->inputs.count; index++) {
        const char *folder = path_join(arena, saves, path_stem(arena, suite->inputs.items[index]));
        if (folder == NULL || !provide_saves(suite, suite->inputs.items[index], folder)) {
            return command_result(suite->invocation, false);
        }
    }
    const char *format = arguments_text(given, "format");
    const char *words[] = {
        suite->player.items[0],
        suite->pack_path,
        arena_format(arena, "--explore=%" PRId64, arguments_integer(given, "explore", 0)),
        arena_format(arena, "--seed=%" PRId64, arguments_integer(given, "seed", 0)),
        arena_format(arena, "--tests=%s", suite->folder),
        arena_format(arena, "--save-dir=%s", saves),
        arena_format(arena, "--format=%s", format != NULL ? format : "text"),
        reporter->strict ? "--strict" : NULL,
        reporter->skip_all ? "--ignore-noncritical" : NULL,
    };
    const char *arguments[COUNT_OF(words) + 1] = {0};
    for (size_t index = 0, count = 0; index < COUNT_OF(words); index++) {
        arguments[count] = words[index];
        count += words[index] != NULL;
    }
    if (arena->failed) {
        return command_result(suite->invocation, false);
    }
    int status = 0;
    int error = run_until_interrupted(arguments, &status);
    bool ran = error == 0 || diagnose_system(&suite->diagnostics, "run", arguments[0], error);
    if (status > EXIT_SYSTEM_REFUSED && !interrupts_requested()) {
        diagnose_file(&suite->diagnostics, &rule_test_failed, suite->folder,
                      "exploring ended with exit status %d", status);
    }
    return status == EXIT_SYSTEM_REFUSED ? EXIT_SYSTEM_REFUSED
                                         : command_result(suite->invocation, ran && status == 0);
}

static const char *find_conflict(const Arguments *arguments) {
    if (!arguments_has(arguments, "explore")) {
        return arguments_has(arguments, "seed") ? "--seed needs --explore" : NULL;
    }
    bool compares = arguments_has(arguments, "update") || arguments_has(arguments, "only") ||
                    arguments_has(arguments, "target") || arguments_has(arguments, "linger");
    return compares ? "--explore goes with none of --update, --only, --target and --linger" : NULL;
}

static ExitStatus run(Invocation *invocation) {
    const char *conflict = find_conflict(&invocation->arguments);
    if (conflict != NULL) {
        return command_wrong_usage(invocation, "%s", conflict);
    }
    Suite suite = {
        .invocation = invocation, .arena = invocation->arena, .diagnostics = invocation->diagnostics};
    suite.diagnostics.code = CODE_D2;
    const char *project_path =
        locate_project(suite.arena, command_operand(invocation, 0), &invocation->diagnostics);
    if (project_path == NULL || !find_inputs(&suite, project_path)) {
        return command_result(invocation, false);
    }
    if (!find_player(&suite)) {
        return command_result(invocation, false);
    }
    int error = os_make_temporary_folder(suite.arena, &suite.scratch);
    if (error != 0) {
        return command_result(invocation,
                              diagnose_system(&suite.diagnostics, "make", "a temporary folder", error));
    }
    /* Ctrl-C is put off until the temporary folder is gone. */
    interrupts_catch(INTERRUPTS_CANCEL);
    bool built = build(&suite, project_path);
    ExitStatus status = built && arguments_has(&invocation->arguments, "explore")
                            ? explore(&suite)
                            : command_result(invocation, built && play_all(&suite));
    os_remove_tree(suite.scratch);
    interrupts_release();
    return status;
}

const Command command_test = {
    .name = "test",
    .operands = "[PROJECT]",
    .most_operands = 1,
    .summary = "play each Tests/*.input headless, against its .expected",
    .description =
        "Builds the project, leaving Bin as it is, and plays each Tests/NAME.input, with a copy of the saved "
        "games in Tests/NAME.saves or else with none. A playthrough passes if the game ends with status 0 "
        "and "
        "prints what Tests/NAME.expected holds. A project with no playthrough fails.",
    .options = options,
    .run = run,
};
