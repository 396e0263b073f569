/* trogc lsp: serves a text editor. */
#include "base/platform/interrupts.h"
#include "trogc/cli/command.h"
#include "trogc/lsp/server.h"

static ExitStatus run(Invocation *invocation) {
    interrupts_ignore_closed_pipes();
    return command_result(invocation, lsp_serve(stdin, stdout, &invocation->diagnostics));
}

static const Option options[] = {
    {.name = "stdio", .help = "does nothing; some clients pass it"},
    {0},
};

const Command command_lsp = {
    .name = "lsp",
    .operands = "",
    .summary = "be a language server for a text editor",
    .description = "Speaks the Language Server Protocol on stdin and stdout, for scripts and source files: "
                   "errors as you type, completion, hover, definitions, references, renaming, formatting and "
                   "quick fixes. Each file belongs to the nearest project upward.",
    .options = options,
    .run = run,
};
