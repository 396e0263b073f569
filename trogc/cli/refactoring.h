/* What `trogc rename` and `trogc move` share. */
#ifndef TROGC_CLI_REFACTORING_H
#define TROGC_CLI_REFACTORING_H

#include "trogc/cli/command.h"
#include "trogc/refactor/plan.h"

#define REFACTORING_OPTIONS                                                                            \
    {.name = "dry-run", .help = "change nothing, and show each line that would change"}, {             \
        .name = "force", .help = "go on even if a reference cannot be changed, or errors would result" \
    }

typedef bool Planner(const Invocation *invocation, Plan *plan, const void *context);

/* Reads the project, makes the plan, and shows it or carries it out. */
ExitStatus refactoring_run(const Invocation *invocation, SymbolOptions options, Planner *make_plan,
                           const void *context);

#endif
