/* Subcommands. Each file trogc/cli/commands/NAME.c defines `const Command command_NAME`, and the Makefile
 * lists them for main, so adding a command is adding a file. */
#ifndef TROGC_CLI_COMMAND_H
#define TROGC_CLI_COMMAND_H

#include "formats/report/reporter.h"

typedef struct {
    const struct Command *command;
    Arguments arguments;
    Reporter *reporter;
    Diagnostics diagnostics; /* reports to the reporter */
    Arena *arena;            /* lives as long as the command */
} Invocation;

#define ANY_OPERANDS (-1)

typedef struct Command {
    const char *name;
    const char *operands; /* for the usage line: "[PROJECT]" */
    int least_operands;
    int most_operands;   /* or ANY_OPERANDS */
    const char *summary; /* a short phrase */
    const char *description;
    const Option *options; /* its own; may be NULL. All also take --help and reporter_options. */
    bool creates_files;    /* adds --force */
    /* main exits with this or, if it is EXIT_DONE, with what the reporter has seen. */
    ExitStatus (*run)(Invocation *invocation);
} Command;

/* The option tables that a command takes, ending with NULL. */
typedef struct {
    const Option *tables[5];
} CommandOptions;

CommandOptions command_options(const Command *command);
void command_write_usage(Buffer *text, const Command *command);
/* Parses the words after the command's name, and runs it. */
ExitStatus command_run(const Command *command, int word_count, char *const *words);

/* Prints the complaint and the usage line, and returns EXIT_WRONG_USAGE. */
ExitStatus command_wrong_usage(const Invocation *invocation, const char *format, ...) PRINTF_LIKE(2);
/* For `return command_result(invocation, succeeded)`, once any failure has been reported. */
ExitStatus command_result(const Invocation *invocation, bool succeeded);
/* Prints one line about the work done, with controls escaped. It goes to stdout, or to stderr where stdout
 * carries records. */
void command_say(const Invocation *invocation, const char *format, ...) PRINTF_LIKE(2);
/* Prints the two commands that build a project and play it, for pasting into a shell. A `scene_id` of 0 is
 * left out. */
void command_say_how_to_play(const Invocation *invocation, const char *folder, const char *project_name,
                             size_t level_number, int scene_id);
/* Prints a command's result to stdout as it is, and reports a failure to build or write it. Frees it. */
bool command_output(const Invocation *invocation, Buffer *output);
/* The operand at `index`, or NULL. */
const char *command_operand(const Invocation *invocation, size_t index);

#endif
