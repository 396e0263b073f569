/* Old paths: relative to the project's folder, and written on a system that ignores letter case. */
#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/document/legacy/steps.h"
#include "formats/schema/project_search.h"

bool old_file_find_folders(OldFile *file) {
    Arena *arena = file->arena;
    const char *path = os_absolute_path(arena, file->source->path);
    if (!path) {
        return !arena->failed &&
               diagnose_system(file->diagnostics, "find the folder of", file->source->path, ENOENT);
    }
    file->own_folder = path_folder(arena, path);
    StringList projects =
        file->kind == FILE_PROJECT ? (StringList){0} : projects_upward(arena, file->own_folder);
    file->project_folder = projects.count > 0 ? path_folder(arena, projects.items[0]) : file->own_folder;
    return !arena->failed;
}

static char *with_slashes(Arena *arena, const char *written) {
    char *path = arena_string(arena, written);
    for (char *at = path; at && (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return path;
}

/* An object that was copied into a project along with its art still finds that art beside it. */
static char *start_from_folder(const OldFile *file, const char *path) {
    char *in_project = path_join(file->arena, file->project_folder, path);
    char *beside = path_join(file->arena, file->own_folder, path);
    return in_project && beside && !os_exists(in_project) && os_exists(beside) ? beside : in_project;
}

static bool has_drive(const char *path) {
    return char_is_letter(path[0]) && path[1] == ':';
}

/* A path from a drive led into the project as it lay then, so its longest tail that exists here is meant. */
static const char *local_path(const OldFile *file, const char *written) {
    const char *path = with_slashes(file->arena, written);
    if (!path || !has_drive(path) || strlen(path) > TROG_MAX_PATH_BYTES) {
        return path;
    }
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *found = slash[1] && slash[1] != '/' ? start_from_folder(file, slash + 1) : NULL;
        if (found && os_exists(found)) {
            return slash + 1;
        }
    }
    return path;
}

const char *old_path_rewritten(const OldFile *file, const char *written) {
    const char *path = local_path(file, written);
    if (!path || !path[0] || path[0] == '/' || has_drive(path)) {
        return path;
    }
    return path_relative(file->arena, file->own_folder, start_from_folder(file, path));
}

static const char *find_in_folder(Arena *arena, const char *folder, const char *name) {
    const char *path = path_join(arena, folder, name);
    StringList names = {0};
    if (!path || os_exists(path) || os_list_folder(arena, folder, &names) != 0) {
        return path;
    }
    for (size_t index = 0; index < names.count; index++) {
        if (string_equal_ignoring_case(names.items[index], name)) {
            return path_join(arena, folder, names.items[index]);
        }
    }
    return path;
}

const char *old_path_on_disk(const OldFile *file, const char *written) {
    char *rest = start_from_folder(file, local_path(file, written));
    if (!rest || os_exists(rest) || strlen(rest) > TROG_MAX_PATH_BYTES) {
        return rest;
    }
    const char *path = arena_substring(file->arena, rest, path_root_length(rest));
    rest += path_root_length(rest);
    for (const char *part; path && (part = string_split(&rest, "/"));) {
        path = part[0] ? find_in_folder(file->arena, path, part) : path;
    }
    return path;
}
