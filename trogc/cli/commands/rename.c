/* trogc rename: gives something of the project another name, everywhere. */
#include "formats/rules/refactor.h"
#include "trogc/cli/refactoring.h"
#include "trogc/project/locate.h"

#define KINDS                                                                                              \
    "project, level, scene, type, placement, var, action, sound, animation, state, message, font, video, " \
    "emitter, tiles or data"

static bool make_plan(const Invocation *invocation, Plan *plan, const void *context) {
    Occurrence symbol = *(const Occurrence *)context;
    const char *owner = arguments_text(&invocation->arguments, "in");
    if (owner) {
        const char *path = locate_file(plan->arena, owner, (Span){0}, &invocation->diagnostics);
        if (!path) {
            return false;
        }
        path = os_absolute_path(plan->arena, path);
        symbol.scope = symbols_file(plan->symbols, path);
        if (!symbol.scope) {
            return diagnose_file(&invocation->diagnostics, &rule_nothing_to_change, owner,
                                 "this is not a source file of the project");
        }
    }
    return plan_rename(plan, &symbol, command_operand(invocation, 2));
}

static ExitStatus run(Invocation *invocation) {
    const char *word = command_operand(invocation, 0);
    Occurrence symbol = {SYMBOL_PROJECT, .name = command_operand(invocation, 1)};
    while (symbol_is_of_project(symbol.kind) &&
           !string_equal_ignoring_case(word, symbol_kind_word(symbol.kind))) {
        symbol.kind++;
    }
    if (!symbol_is_of_project(symbol.kind)) {
        return command_wrong_usage(invocation, "KIND is " KINDS ", not '%s'", word);
    }
    if (arguments_has(&invocation->arguments, "in") && symbol.kind != SYMBOL_VAR &&
        symbol.kind != SYMBOL_SOUND && symbol.kind != SYMBOL_ANIMATION) {
        return command_wrong_usage(invocation, "--in is for a var, a sound or an animation");
    }
    const char *project =
        locate_project(invocation->arena, command_operand(invocation, 3), &invocation->diagnostics);
    return refactoring_run(invocation, (SymbolOptions){.path = project}, make_plan, &symbol);
}

static const Option options[] = {
    REFACTORING_OPTIONS,
    {.name = "in",
     .values = "FILE",
     .help = "only the var, sound or animation of this object, scene or project"},
    {0},
};

const Command command_rename = {
    .name = "rename",
    .operands = "KIND OLD NEW [PROJECT]",
    .least_operands = 3,
    .most_operands = 4,
    .summary = "change a name in every source file, script and playthrough",
    .description = "KIND is " KINDS ". Comments and layout are kept, `was` is written where saved games need "
                   "it, and each place that could not be followed gets a warning. All files change, or none.",
    .options = options,
    .run = run,
};
