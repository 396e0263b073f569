/* trogc why: what uses a file, and what uses that, up to the project. */
#include "base/hash.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/cli/command.h"
#include "trogc/compile/index.h"
#include "trogc/project/locate.h"

typedef struct {
    Invocation *invocation;
    ProjectIndex *index;
    const char *folder; /* the project's, absolute */
    StringMap explained;
    Buffer output;
} Inquiry;

static const char *name_of(const Inquiry *inquiry, const char *path) {
    Arena *arena = inquiry->invocation->arena;
    return path ? path_relative(arena, inquiry->folder, os_absolute_path(arena, path)) : NULL;
}

static bool find_users(const Inquiry *inquiry, const char *name, IndexedUserList *users) {
    return name && project_index_users(inquiry->index, inquiry->invocation->arena, name, users,
                                       &inquiry->invocation->diagnostics);
}

static void write_user(Buffer *output, const IndexedUser *user, size_t depth, bool is_repeat) {
    buffer_append_repeated(output, ' ', 2 * depth);
    escape_for_terminal(output, user->file);
    if (user->line > 0) {
        buffer_format(output, ":%d:%d", user->line, user->column);
    }
    buffer_format(output, ": %s '", user->kind);
    escape_for_terminal(output, user->title);
    buffer_format(output, "'%s\n", is_repeat ? " (see above)" : user->in_build ? "" : " (not in the build)");
}

static bool write_users(Inquiry *inquiry, IndexedUserList users, size_t depth) {
    for (size_t index = 0; index < users.count; index++) {
        const IndexedUser *user = &users.items[index];
        bool is_repeat = string_map_get(&inquiry->explained, user->file) != NULL;
        write_user(&inquiry->output, user, depth, is_repeat);
        if (is_repeat || depth == TROG_MAX_NESTING) {
            continue;
        }
        IndexedUserList outer;
        if (!string_map_put(inquiry->invocation->arena, &inquiry->explained, user->file, inquiry) ||
            !find_users(inquiry, user->file, &outer) || !write_users(inquiry, outer, depth + 1)) {
            return false;
        }
    }
    return true;
}

/* The operand is taken from the working folder, or else from the project's. It may name a file that is gone.
 */
static const char *find_subject(const Inquiry *inquiry, const char *project, IndexedUserList *users) {
    Arena *arena = inquiry->invocation->arena;
    const char *operand = command_operand(inquiry->invocation, 1);
    const char *paths[] = {path_beside(arena, "here", operand), path_beside(arena, project, operand)};
    const char *unused = NULL;
    for (size_t index = 0; index < 2 && paths[index]; index++) {
        const char *found = locate_quietly(arena, paths[index]);
        const char *name = name_of(inquiry, found ? found : paths[index]);
        if (!find_users(inquiry, name, users)) {
            return NULL;
        }
        if (users->count > 0) {
            return name;
        }
        unused = found && !unused ? name : unused;
    }
    if (!unused && !arena->failed) {
        Diagnostics scope = inquiry->invocation->diagnostics;
        scope.code = CODE_D2;
        locate_file(arena, paths[1], (Span){0}, &scope);
    }
    return unused;
}

static bool explain(Inquiry *inquiry, const char *project) {
    IndexedUserList users = {0};
    const char *name = find_subject(inquiry, project, &users);
    if (!name) {
        return false;
    }
    escape_for_terminal(&inquiry->output, name);
    buffer_append_text(&inquiry->output, users.count > 0 ? " is used by:\n" : " is not used by anything\n");
    return write_users(inquiry, users, 1) && command_output(inquiry->invocation, &inquiry->output);
}

static ExitStatus run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    const char *project = locate_project(arena, command_operand(invocation, 0), &invocation->diagnostics);
    Inquiry inquiry = {.invocation = invocation};
    inquiry.index = project ? project_index_open(project, &invocation->diagnostics) : NULL;
    inquiry.folder = inquiry.index ? path_folder(arena, os_absolute_path(arena, project)) : NULL;
    bool explained = inquiry.folder && explain(&inquiry, project);
    project_index_close(inquiry.index);
    buffer_free(&inquiry.output);
    return command_result(invocation, explained);
}

const Command command_why = {
    .name = "why",
    .operands = "PROJECT FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "show what uses a file",
    .description =
        "Shows each place that names FILE, then what uses that file in turn, up to the project. FILE "
        "is taken from the working folder or from the project's, and need not exist any more.",
    .run = run,
};
