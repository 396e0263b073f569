/* trogc schema: prints the field tables. */
#include "formats/document/convert/schema.h"

#include "trogc/cli/command.h"

static ExitStatus run(Invocation *invocation) {
    Buffer output = {0};
    if (arguments_has(&invocation->arguments, "markdown")) {
        schema_write_markdown(invocation->arena, &output);
    } else {
        schema_write_json(invocation->arena, &output);
    }
    bool shown = !invocation->arena->failed && command_output(invocation, &output);
    buffer_free(&output);
    return command_result(invocation, shown);
}

static const Option options[] = {
    {.name = "markdown", .help = "print the manual's reference page instead"},
    {0},
};

const Command command_schema = {
    .name = "schema",
    .operands = "",
    .summary = "print every key of the source files, as JSON",
    .description = "Prints the field tables: each key with its type, range, step, default, choices, group "
                   "and help, and its id in packs.",
    .options = options,
    .run = run,
};
