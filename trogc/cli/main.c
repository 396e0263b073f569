/* trogc: finds the subcommand and runs it. */
#include <stdio.h>
#include <string.h>

#include "base/platform/interrupts.h"
#include "base/strings.h"
#include "base/version.h"
#include "trogc/cli/command.h"

#define COMMAND(name) extern const Command command_##name;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &command_##name,
static const Command *const commands[] = {
#include "commands.inc"
    NULL,
};

static void print_overview(FILE *stream) {
    fputs("trogc, the Troglodyte project compiler\n\nusage: trogc COMMAND [OPERAND]... "
          "[OPTION]...\n\nCommands:\n",
          stream);
    for (const Command *const *command = commands; *command; command++) {
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\n'trogc COMMAND --help' describes a command, and 'trogc --version' gives the version.\n"
          "Exit status: 0 done, 1 faulty input or failed test, 2 wrong usage, 3 the system refused.\n",
          stream);
}

static ExitStatus run_named(const char *name, int word_count, char *const *words) {
    Suggester suggester = {.wanted = name};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return command_run(*command, word_count, words);
        }
        suggester_offer(&suggester, (*command)->name);
    }
    Buffer shown = {0};
    escape_for_terminal(&shown, name);
    fprintf(stderr, "trogc: unknown command '%s'", buffer_text(&shown));
    buffer_free(&shown);
    if (suggester.best) {
        fprintf(stderr, "; did you mean '%s'?", suggester.best);
    }
    fputs("\nSee 'trogc --help'.\n", stderr);
    return EXIT_WRONG_USAGE;
}

int main(int word_count, char **words) {
    /* A file size limit should be an error like a full disk, with the temporary file cleared away. */
    interrupts_ignore_file_size_limit();
    if (word_count < 2) {
        print_overview(stderr);
        return EXIT_WRONG_USAGE;
    }
    const char *name = words[1];
    if (strcmp(name, "--version") == 0) {
        puts("trogc " TROG_VERSION);
        return EXIT_DONE;
    }
    if (strcmp(name, "help") == 0 && word_count > 2) {
        return run_named(words[2], 1, (char *[]){"--help"});
    }
    if (strcmp(name, "help") == 0 || strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    return run_named(name, word_count - 2, words + 2);
}
