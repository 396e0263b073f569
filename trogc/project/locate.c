/* Finding projects and files on the disk. */
#include "trogc/project/locate.h"

#include <errno.h>
#include <string.h>
#include <utf8proc.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/rules/project.h"

/* A file that we may not look at counts as present, so that reading it reports the real cause. */
static bool is_present(const char *path) {
    OsFileInfo info;
    int error = os_file_info(path, &info);
    return error == 0 || error == EACCES || error == EIO;
}

/* Leaves out hidden files, such as the "._Game.TPF" that macOS adds to archives. */
static StringList projects_in(Arena *arena, const char *folder) {
    StringList names = {0};
    StringList projects = {0};
    if (os_list_folder(arena, folder, &names) != 0) {
        return projects;
    }
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        if (name[0] != '.' && path_has_extension(name, "TPF") &&
            !string_list_push(arena, &projects, path_join(arena, folder, name))) {
            return (StringList){0};
        }
    }
    return projects;
}

static StringList projects_upward(Arena *arena, const char *folder) {
    const char *absolute = folder == NULL ? NULL : os_absolute_path(arena, folder);
    while (absolute != NULL && folder != NULL) {
        StringList projects = projects_in(arena, folder);
        if (projects.count > 0 || string_equal(absolute, "/")) {
            return projects;
        }
        folder = path_join(arena, folder, "..");
        absolute = path_folder(arena, absolute);
    }
    return (StringList){0};
}

bool locate_folder_has_project(Arena *arena, const char *folder) {
    return projects_in(arena, folder).count > 0;
}

const char *locate_project(Arena *arena, const char *operand, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.code = CODE_D2;
    if (operand != NULL && !os_is_folder(operand)) {
        const char *path = path_normalize(arena, operand);
        return path == NULL ? NULL : locate_file(arena, path, (Span){0}, &scope);
    }
    StringList projects = operand == NULL ? projects_upward(arena, ".") : projects_in(arena, operand);
    if (arena->failed) {
        return NULL;
    }
    if (projects.count == 1) {
        return projects.items[0];
    }
    Report report = {.rule = &rule_no_project,
                     .path = operand,
                     .hint = "name a TPF or its folder, or start a project with `trogc new DIR`"};
    if (projects.count > 1) {
        report.hint = "name the one that you mean";
        diagnose_report(&scope, &report, "there is more than one project file: '%s' and '%s'",
                        projects.items[0], projects.items[1]);
    } else {
        diagnose_report(&scope, &report, "there is no project file (TPF) in this folder%s",
                        operand == NULL ? " or above it" : "");
    }
    return NULL;
}

const char *locate_project_of(Arena *arena, const char *file) {
    StringList projects = projects_upward(arena, path_folder(arena, file));
    return projects.count > 0 ? projects.items[0] : NULL;
}

/* Longer than any name that a file system allows, once decomposed. */
enum {
    FOLDED_LENGTH = 1024
};

/* Compares names in their decomposed form. A name that is not UTF-8 matches nothing. */
static bool names_match(const char *first, const char *second, bool ignore_case) {
    utf8proc_option_t options =
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | (ignore_case ? UTF8PROC_CASEFOLD : 0);
    utf8proc_int32_t one[FOLDED_LENGTH];
    utf8proc_int32_t other[FOLDED_LENGTH];
    utf8proc_ssize_t length = utf8proc_decompose((const uint8_t *)first, 0, one, FOLDED_LENGTH, options);
    return length >= 0 && length <= FOLDED_LENGTH &&
           length == utf8proc_decompose((const uint8_t *)second, 0, other, FOLDED_LENGTH, options) &&
           memcmp(one, other, (size_t)length * sizeof(one[0])) == 0;
}

typedef struct {
    const char *path;       /* NULL if nothing matches, or if several files do */
    const char *rivals[2];  /* two files that match equally well */
    const char *suggestion; /* for the part of the path that matches nothing */
} Search;

static const char *match_in_folder(Arena *arena, const char *folder, const char *wanted, Search *search) {
    const char *exact = path_join(arena, folder, wanted);
    if (exact == NULL || is_present(exact)) {
        return exact;
    }
    Arena listing = {.sink = arena->sink};
    StringList names = {0};
    Suggester suggester = {.wanted = wanted};
    size_t match_count = 0;
    if (os_list_folder(&listing, folder, &names) != 0) {
        names.count = 0;
    }
    for (size_t index = 0; index < names.count && match_count < 2; index++) {
        suggester_offer(&suggester, names.items[index]);
        if (names_match(wanted, names.items[index], true)) {
            search->rivals[match_count++] = path_join(arena, folder, names.items[index]);
        }
    }
    if (match_count == 0) {
        search->suggestion = arena_string(arena, suggester.best);
    }
    arena->failed |= listing.failed;
    arena_free(&listing);
    return match_count == 1 ? search->rivals[0] : NULL;
}

static Search search_for(Arena *arena, const char *path) {
    Search search = {.path = path};
    if (is_present(path)) {
        return search;
    }
    search.path = path[0] == '/' ? "/" : ".";
    const char *rest = path + strspn(path, "/");
    while (*rest != '\0' && search.path != NULL) {
        size_t length = strcspn(rest, "/");
        const char *part = arena_substring(arena, rest, length);
        search.path = part == NULL ? NULL : match_in_folder(arena, search.path, part, &search);
        rest += length + strspn(rest + length, "/");
    }
    /* A symlink that leads nowhere is in its folder's listing, but is not a file. */
    if (search.path != NULL && (path[0] == '\0' || !is_present(search.path))) {
        search.path = NULL;
    }
    return search;
}

const char *locate_quietly(Arena *arena, const char *path) {
    return search_for(arena, path).path;
}

const char *locate_file(Arena *arena, const char *path, Span named_at, const Diagnostics *diagnostics) {
    Search search = search_for(arena, path);
    if (search.path == path) {
        return path;
    }
    if (arena->failed) {
        return NULL;
    }
    Report report = {.span = named_at, .path = named_at.file == NULL ? path : NULL};
    if (search.path != NULL) {
        report.rule = &rule_path_spelling;
        report.hint = "write the path as the disk has it, or rename the file";
        diagnose_report(diagnostics, &report, "'%s' is '%s' on the disk: the %s differs", path, search.path,
                        names_match(path, search.path, false) ? "Unicode form" : "letter case");
    } else if (search.rivals[1] != NULL) {
        report.rule = &rule_ambiguous_path;
        report.hint = "write the path exactly as the disk has it";
        diagnose_report(diagnostics, &report, "'%s' could mean '%s' or '%s'", path, search.rivals[0],
                        search.rivals[1]);
    } else {
        report.rule = &rule_missing_file;
        report.suggestion = search.suggestion;
        report.hint = named_at.file == NULL ? NULL : "a path is relative to the file that holds it";
        diagnose_report(diagnostics, &report, "'%s' does not exist", path);
    }
    return search.path;
}
