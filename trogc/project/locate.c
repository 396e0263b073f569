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
#include "formats/rules/refactor.h"
#include "formats/schema/project_search.h"

/* A file that we may not look at counts as present, so that reading it reports the real cause. */
static bool is_present(const char *path) {
    OsFileInfo info;
    int error = os_file_info(path, &info);
    return error == 0 || error == EACCES || error == EIO;
}

size_t locate_count_projects(Arena *arena, const char *folder) {
    return projects_in(arena, folder).count;
}

bool locate_folder_has_project(Arena *arena, const char *folder) {
    return locate_count_projects(arena, folder) > 0;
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

void locate_report_journal(Arena *arena, const char *folder, const Diagnostics *diagnostics) {
    Report report = {.rule = &rule_unfinished_change,
                     .path = path_join(arena, folder, PROJECT_JOURNAL),
                     .hint = "run that command again: it first puts the old texts back"};
    if (report.path && os_exists(report.path)) {
        diagnose_report(diagnostics, &report,
                        "a rename or move was cut short, and may have changed only some files");
    }
}

const char *locate_project_of(Arena *arena, const char *file) {
    StringList projects = projects_upward(arena, path_folder(arena, file));
    return projects.count > 0 ? projects.items[0] : NULL;
}

/* Longer than any name that a file system allows, once decomposed. */
enum {
    FOLDED_LENGTH = 1024
};

/* The name in its decomposed form. NULL if it is not UTF-8, and then it matches nothing. */
static const char *fold(Arena *arena, const char *name, bool ignore_case) {
    utf8proc_option_t options =
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | (ignore_case ? UTF8PROC_CASEFOLD : 0);
    utf8proc_int32_t characters[FOLDED_LENGTH + 1];
    utf8proc_ssize_t length =
        utf8proc_decompose((const uint8_t *)name, 0, characters, FOLDED_LENGTH, options);
    if (length < 0 || length > FOLDED_LENGTH || utf8proc_reencode(characters, length, 0) < 0) {
        return NULL;
    }
    return arena_string(arena, (const char *)characters);
}

const char *locate_fold_name(Arena *arena, const char *name) {
    char *folded = arena_string(arena, name);
    for (char *next = folded; next && *next; next++) {
        if ((uint8_t)*next >= 0x80) {
            const char *decomposed = fold(arena, name, true);
            return decomposed ? decomposed : folded;
        }
        *next = char_to_lower(*next);
    }
    return folded;
}

typedef struct {
    StringList names;
    StringMap by_folded_name; /* to a StringList */
} Listing;

static void index_names(Arena *arena, Listing *listing) {
    for (size_t index = 0; index < listing->names.count; index++) {
        const char *folded = fold(arena, listing->names.items[index], true);
        StringList *alike = folded ? string_map_get(&listing->by_folded_name, folded) : NULL;
        if (folded && !alike) {
            alike = arena_allocate(arena, 1, sizeof *alike);
            string_map_put(arena, &listing->by_folded_name, folded, alike);
        }
        if (alike) {
            string_list_push(arena, alike, listing->names.items[index]);
        }
    }
}

/* A folder that cannot be listed is empty. */
static const Listing *list_folder(Locator *locator, Arena *arena, const char *folder) {
    Listing *listing = string_map_get(&locator->folders, folder);
    if (listing) {
        return listing;
    }
    Arena *own = locator->arena;
    listing = arena_allocate(own, 1, sizeof *listing);
    const char *key = arena_string(own, folder);
    if (listing && key && string_map_put(own, &locator->folders, key, listing)) {
        if (os_list_folder(own, folder, &listing->names) != 0) {
            listing->names.count = 0;
        }
        index_names(own, listing);
    }
    arena->failed |= own->failed;
    return own->failed ? NULL : listing;
}

typedef struct {
    const char *path;      /* NULL if nothing matches, or if several files do */
    const char *rivals[2]; /* two files that match equally well */
    /* The part of the path that matches nothing, and what its folder holds. */
    const char *unmatched;
    StringList neighbours;
} Search;

/* Windows finds a file in any letter case. The disk's is looked up all the same, so that messages and packs
 * are those of any other system. */
static bool may_be_misspelt(const Locator *locator, const char *path) {
    return os_has_drives && locator->origin && !path_lies_within(path, locator->origin);
}

static const char *match_in_folder(Locator *locator, Arena *arena, const char *folder, const char *wanted,
                                   Search *search) {
    const char *exact = path_join(arena, folder, wanted);
    if (exact == NULL || (is_present(exact) && !may_be_misspelt(locator, exact))) {
        return exact;
    }
    const Listing *listing = list_folder(locator, arena, folder);
    const char *folded = listing ? fold(arena, wanted, true) : NULL;
    const StringList *alike = folded ? string_map_get(&listing->by_folded_name, folded) : NULL;
    if (os_has_drives && (!alike || alike->count > 1) && is_present(exact)) {
        return exact;
    }
    if (!alike) {
        search->unmatched = wanted;
        search->neighbours = listing ? listing->names : (StringList){0};
        return NULL;
    }
    for (size_t index = 0; index < alike->count && index < 2; index++) {
        search->rivals[index] = path_join(arena, folder, alike->items[index]);
    }
    return alike->count == 1 ? search->rivals[0] : NULL;
}

static Search search_for(Locator *locator, Arena *arena, const char *path) {
    Search search = {.path = path};
    if (!may_be_misspelt(locator, path) && is_present(path)) {
        return search;
    }
    size_t root = path_root_length(path);
    search.path = root > 0 ? arena_substring(arena, path, root) : ".";
    const char *rest = path + root + strspn(path + root, "/");
    while (*rest != '\0' && search.path != NULL) {
        size_t length = strcspn(rest, "/");
        const char *part = arena_substring(arena, rest, length);
        search.path = part == NULL ? NULL : match_in_folder(locator, arena, search.path, part, &search);
        rest += length + strspn(rest + length, "/");
    }
    /* A symlink that leads nowhere is in its folder's listing, but is not a file. */
    if (search.path != NULL && (path[0] == '\0' || !is_present(search.path))) {
        search.path = NULL;
    }
    if (os_has_drives && search.path != NULL && string_equal(search.path, path_normalize(arena, path))) {
        search.path = path;
    }
    return search;
}

const char *locator_find(Locator *locator, Arena *arena, const char *path) {
    return search_for(locator, arena, path).path;
}

static const char *suggest(Locator *locator, const Search *search) {
    Suggester suggester = {.wanted = search->unmatched};
    if (suggestions_go_on(&locator->names_offered, search->neighbours.count)) {
        for (size_t index = 0; index < search->neighbours.count; index++) {
            suggester_offer(&suggester, search->neighbours.items[index]);
        }
    }
    return suggester.best;
}

bool locator_misses(Locator *locator, Arena *arena, const char *path) {
    Search search = search_for(locator, arena, path);
    return !search.path && !search.rivals[1];
}

const char *locator_suggest(Locator *locator, Arena *arena, const char *path) {
    Search search = search_for(locator, arena, path);
    return suggest(locator, &search);
}

const char *locator_report(Locator *locator, Arena *arena, const char *path, Span named_at,
                           const Diagnostics *diagnostics) {
    Search search = search_for(locator, arena, path);
    if (search.path == path) {
        return path;
    }
    if (arena->failed) {
        return NULL;
    }
    Report report = {.span = named_at, .path = named_at.file == NULL ? path : NULL};
    if (search.path != NULL) {
        const char *decomposed = fold(arena, path, false);
        bool same_letters = decomposed && string_equal(decomposed, fold(arena, search.path, false));
        report.rule = &rule_path_spelling;
        report.hint = "write the path as the disk has it, or rename the file";
        diagnose_report(diagnostics, &report, "'%s' is '%s' on the disk: the %s differs", path, search.path,
                        same_letters ? "Unicode form" : "letter case");
    } else if (search.rivals[1] != NULL) {
        report.rule = &rule_ambiguous_path;
        report.hint = "write the path exactly as the disk has it";
        diagnose_report(diagnostics, &report, "'%s' could mean '%s' or '%s'", path, search.rivals[0],
                        search.rivals[1]);
    } else {
        report.rule = &rule_missing_file;
        report.suggestion = suggest(locator, &search);
        report.hint = named_at.file == NULL ? NULL : "a path is relative to the file that holds it";
        diagnose_report(diagnostics, &report, "'%s' does not exist", path);
    }
    return search.path;
}

const char *locate_quietly(Arena *arena, const char *path) {
    Arena listings = {.sink = arena->sink};
    Locator locator = {.arena = &listings};
    const char *found = locator_find(&locator, arena, path);
    arena_free(&listings);
    return found;
}

const char *locate_file(Arena *arena, const char *path, Span named_at, const Diagnostics *diagnostics) {
    Arena listings = {.sink = arena->sink};
    Locator locator = {.arena = &listings, .origin = named_at.file ? named_at.file->path : NULL};
    const char *found = locator_report(&locator, arena, path, named_at, diagnostics);
    arena_free(&listings);
    return found;
}
