#include "trogc/cli/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/strings.h"

enum {
    LONGEST_LINE = 4096
};

static const Option force_option[] = {
    {.name = "force", .help = "Overwrite files without asking."},
    {0},
};

static const Option help_option[] = {
    {.name = "help", .letter = 'h', .help = "Show this help."},
    {0},
};

CommandOptions command_options(const Command *command) {
    CommandOptions options = {{0}};
    size_t count = 0;
    if (command->options) {
        options.tables[count++] = command->options;
    }
    if (command->creates_files) {
        options.tables[count++] = force_option;
    }
    options.tables[count++] = reporter_options;
    options.tables[count] = help_option;
    return options;
}

void command_write_usage(Buffer *text, const Command *command) {
    buffer_format(text, "trogc %s", command->name);
    if (command->operands && command->operands[0]) {
        buffer_format(text, " %s", command->operands);
    }
    for (const Option *option = command->options; option && option->name; option++) {
        if (option->required) {
            buffer_format(text, " --%s %s", option->name, option->values);
        }
    }
    buffer_append_text(text, " [OPTION]...");
}

__attribute__((format(printf, 2, 0))) static void append_escaped(Buffer *text, const char *format,
                                                                 va_list arguments) {
    char line[LONGEST_LINE];
    vsnprintf(line, sizeof line, format, arguments);
    escape_for_terminal(text, line);
    buffer_append_char(text, '\n');
}

ExitStatus command_wrong_usage(const Invocation *invocation, const char *format, ...) {
    Buffer text = {0};
    buffer_format(&text, "trogc %s: ", invocation->command->name);
    va_list arguments;
    va_start(arguments, format);
    append_escaped(&text, format, arguments);
    va_end(arguments);
    buffer_append_text(&text, "usage: ");
    command_write_usage(&text, invocation->command);
    fprintf(stderr, "%s\nSee 'trogc %s --help'.\n", buffer_text(&text), invocation->command->name);
    buffer_free(&text);
    return EXIT_WRONG_USAGE;
}

ExitStatus command_result(const Invocation *invocation, bool succeeded) {
    ExitStatus status = reporter_exit_status(invocation->reporter);
    return status == EXIT_DONE && !succeeded ? EXIT_FAULTY_INPUT : status;
}

void command_say(const Invocation *invocation, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    append_escaped(&text, format, arguments);
    va_end(arguments);
    FILE *stream = invocation->reporter->format == REPORT_TEXT ? stdout : stderr;
    if (buffer_check(&text, &invocation->diagnostics)) {
        fputs(buffer_text(&text), stream);
        fflush(stream);
    }
    buffer_free(&text);
}

/* Double quotes serve in every shell, unless they would leave a character special in a POSIX one. */
static const char *shell_word(Arena *arena, const char *word) {
    if (!word || !strpbrk(word, " !\"#$&'()*;<>?[\\]^`{|}~")) {
        return word;
    }
    if (!strpbrk(word, "!\"$\\`")) {
        return arena_format(arena, "\"%s\"", word);
    }
    const char *quoted = "";
    char *rest = arena_string(arena, word);
    for (const char *piece; quoted && (piece = string_split(&rest, "'"));) {
        quoted = arena_format(arena, "%s'%s'%s", quoted, piece, rest ? "\\'" : "");
    }
    return quoted;
}

void command_say_how_to_play(const Invocation *invocation, const char *folder, const char *project_name,
                             size_t level_number, int scene_id) {
    Arena *arena = invocation->arena;
    const char *project = shell_word(arena, folder);
    const char *pack =
        shell_word(arena, arena_format(arena, "%s/Bin/%s_L%zu.TBF", folder, project_name, level_number));
    const char *scene = scene_id ? arena_format(arena, " --scene %d", scene_id) : "";
    if (!arena->failed) {
        command_say(invocation, "  trogc build %s", project);
        command_say(invocation, "  trogplay %s%s", pack, scene);
    }
}

bool command_output(const Invocation *invocation, Buffer *output) {
    Bytes bytes = buffer_bytes(output);
    bool shown = buffer_check(output, &invocation->diagnostics) &&
                 ((fwrite(bytes.data, 1, bytes.size, stdout) == bytes.size && fflush(stdout) == 0) ||
                  diagnose_system(&invocation->diagnostics, "write to", "standard output", errno));
    buffer_free(output);
    return shown;
}

const char *command_operand(const Invocation *invocation, size_t index) {
    const StringList *operands = &invocation->arguments.operands;
    return index < operands->count ? operands->items[index] : NULL;
}

static ExitStatus show_help(const Invocation *invocation) {
    const Command *command = invocation->command;
    Buffer help = {0};
    buffer_append_text(&help, "usage: ");
    command_write_usage(&help, command);
    buffer_append_text(&help, "\n\n");
    help_write_wrapped(&help, command->description ? command->description : command->summary, 0);
    buffer_append_text(&help, "\nOptions:\n");
    options_write_help(&help, command_options(command).tables);
    return command_result(invocation, command_output(invocation, &help));
}

static ExitStatus run_parsed(Invocation *invocation) {
    const Command *command = invocation->command;
    int count = (int)invocation->arguments.operands.count;
    if (arguments_has(&invocation->arguments, "help")) {
        return show_help(invocation);
    }
    if (count < command->least_operands) {
        return command_wrong_usage(invocation, "expected %s", command->operands);
    }
    if (command->most_operands != ANY_OPERANDS && count > command->most_operands) {
        return command_wrong_usage(invocation, "unexpected '%s'",
                                   command_operand(invocation, (size_t)command->most_operands));
    }
    ExitStatus status = command->run(invocation);
    return status == EXIT_DONE ? reporter_exit_status(invocation->reporter) : status;
}

ExitStatus command_run(const Command *command, int word_count, char *const *words) {
    Arena arena = {0};
    Reporter reporter;
    Invocation invocation = {.command = command, .reporter = &reporter, .arena = &arena};
    const char *complaint = NULL;
    bool parsed = arguments_parse(&arena, command_options(command).tables, word_count, words,
                                  &invocation.arguments, &complaint);
    reporter_open(&reporter, (ReporterStreams){stdin, stdout, stderr}, &invocation.arguments);
    /* A fault that no file's reader gives a code is a fault of the project. */
    invocation.diagnostics = reporter_scope(&reporter, CODE_D2);
    arena.sink = &reporter.sink;
    ExitStatus status = EXIT_DONE;
    if (parsed) {
        status = run_parsed(&invocation);
    } else if (complaint) {
        status = command_wrong_usage(&invocation, "%s", complaint);
    } else {
        status = command_result(&invocation, diagnose_out_of_memory(&invocation.diagnostics));
    }
    reporter_close(&reporter);
    arena_free(&arena);
    return status;
}
