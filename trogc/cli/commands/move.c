/* trogc move: moves a file or folder, with every path that leads to or from it. */
#include "base/path.h"
#include "trogc/cli/refactoring.h"
#include "trogc/project/locate.h"

static bool make_plan(const Invocation *invocation, Plan *plan, const void *from) {
    const char *written = command_operand(invocation, 1);
    const char *to = os_absolute_path(plan->arena, written);
    if (to && !string_equal(to, from) && (os_is_folder(to) || string_ends_with(written, "/"))) {
        to = path_join(plan->arena, to, path_name(from));
    }
    MoveList moves = {0};
    return to && LIST_ADD(plan->arena, &moves, (Move){from, to}) && plan_move(plan, moves);
}

static ExitStatus run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    const char *from = os_absolute_path(arena, command_operand(invocation, 0));
    const char *operand = command_operand(invocation, 2);
    /* A project's own folder is not a part of whatever project lies above it. */
    operand = from && !operand && locate_folder_has_project(arena, from) ? from : operand;
    const char *project = from && !operand ? locate_project_of(arena, from) : NULL;
    project = project || !from ? project : locate_project(arena, operand, &invocation->diagnostics);
    return refactoring_run(invocation, (SymbolOptions){project, .lists_foreign_paths = true}, make_plan,
                           from);
}

static const Option options[] = {REFACTORING_OPTIONS, {0}};

const Command command_move = {
    .name = "move",
    .operands = "FROM TO [PROJECT]",
    .least_operands = 2,
    .most_operands = 3,
    .summary = "move a file or folder, with every path that leads to or from it",
    .description =
        "Changes the paths in source files, scripts and linked maps, and the names given to "
        "`require`. If TO is a folder, or ends in a slash, FROM goes into it. The project is the one "
        "that holds FROM. All files change, or none.",
    .options = options,
    .run = run,
};
