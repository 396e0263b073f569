/* trogc new: writes a small playable project from the files in trogc/new-project/. */
#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "formats/schema/project.h"
#include "trogc/cli/command.h"
#include "trogc/script/definitions.h"

#define NAME_MARK "@NAME@"
/* The template's hidden files are named "dot.x", so that they have no effect on our own repository. */
#define HIDDEN_MARK "dot."

enum {
    LONGEST_NAME = 60
};

typedef struct {
    const char *path;
    Bytes bytes;
} NewFile;
typedef LIST_OF(NewFile) NewFileList;

/* A project's name becomes part of file names on every system, so it keeps only the plainest characters. */
static const char *project_name_for(Arena *arena, const char *folder) {
    const char *absolute = os_absolute_path(arena, folder);
    char *name = absolute ? arena_format(arena, "%.*s", LONGEST_NAME, path_name(absolute)) : NULL;
    if (!name) {
        return NULL;
    }
    size_t length = 0;
    for (const char *next = name; *next; next++) {
        if (char_is_letter(*next) || char_is_digit(*next) || (length > 0 && strchr("_-", *next))) {
            name[length++] = *next;
        }
    }
    name[length] = 0;
    return project_name_problem(name) ? "Game" : name;
}

static NewFile fill_in(Arena *arena, const EmbeddedFile *file, const char *name) {
    const char *text = (const char *)file->bytes.data;
    if (!path_has_extension(file->path, "TPF")) {
        size_t dropped = string_starts_with(file->path, HIDDEN_MARK) ? strlen(HIDDEN_MARK) - 1 : 0;
        return (NewFile){file->path + dropped, file->bytes};
    }
    const char *mark = strstr(text, NAME_MARK);
    const char *named =
        arena_format(arena, "%.*s%s%s", (int)(mark - text), text, name, mark + strlen(NAME_MARK));
    return (NewFile){arena_format(arena, "%s.TPF", name), bytes_of_text(named ? named : "")};
}

/* Asks about every file before writing the first, so that a refusal changes nothing. */
static bool write_files(Invocation *invocation, NewFileList files) {
    for (size_t index = 0; index < files.count; index++) {
        if (!reporter_may_overwrite(invocation->reporter, files.items[index].path)) {
            return false;
        }
    }
    for (size_t index = 0; index < files.count; index++) {
        if (!file_write(files.items[index].path, files.items[index].bytes, &invocation->diagnostics)) {
            return false;
        }
    }
    return true;
}

static bool write_project(Invocation *invocation, const char *folder, const char *name) {
    Arena *arena = invocation->arena;
    NewFileList files = {0};
    for (const EmbeddedFile *file = embedded_new_project; file->path; file++) {
        LIST_ADD(arena, &files, fill_in(arena, file, name));
    }
    Buffer definitions = {0};
    script_write_definitions(&definitions);
    LIST_ADD(arena, &files, (NewFile){".luals/troglodyte.lua", buffer_bytes(&definitions)});
    for (size_t index = 0; index < files.count; index++) {
        files.items[index].path = path_join(arena, folder, files.items[index].path);
    }
    bool written = buffer_check(&definitions, &invocation->diagnostics) && !arena->failed &&
                   write_files(invocation, files);
    buffer_free(&definitions);
    return written;
}

static ExitStatus run(Invocation *invocation) {
    const char *folder = path_normalize(invocation->arena, command_operand(invocation, 0));
    const char *name = project_name_for(invocation->arena, folder);
    if (!name || !write_project(invocation, folder, name)) {
        return command_result(invocation, false);
    }
    command_say(invocation, "Made the project '%s'. To play it:", name);
    command_say_how_to_play(invocation, folder, name, 1, 0);
    return EXIT_DONE;
}

const Command command_new = {
    .name = "new",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make a small playable project",
    .description =
        "Makes a small playable project in DIR, named after that folder, with a playthrough test and "
        "the definitions that give editors completion in Lua scripts.",
    .creates_files = true,
    .run = run,
};
