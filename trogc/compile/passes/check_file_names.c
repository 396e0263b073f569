/* Finding the files and folders of a project that Windows could not check out. */
#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "base/strings.h"
#include "formats/rules/project.h"
#include "trogc/compile/passes/passes.h"

typedef struct {
    Compilation *compilation;
    Arena arena;
    StringMap spellings; /* from a folded name to the first name that gave it */
    StringMap seen;
} Survey;

static void warn(Survey *survey, const char *name, const char *problem) {
    const Compilation *compilation = survey->compilation;
    Report report = {.rule = &rule_unportable_file,
                     .path = path_join(&survey->arena, compilation->folder, name),
                     .hint = "rename it"};
    if (problem && report.path) {
        diagnose_report(&compilation->diagnostics, &report, "Windows could not check this out: %s", problem);
    }
}

/* `name` leads from the project's folder. The folders on its way come first. */
static void check_name(Survey *survey, const char *name) {
    Arena *arena = &survey->arena;
    if (!name || string_equal(name, ".") || string_equal(path_name(name), "..") || path_is_root(name) ||
        string_map_get(&survey->seen, name) || !string_map_put(arena, &survey->seen, name, survey)) {
        return;
    }
    const char *folder = path_folder(arena, name);
    check_name(survey, folder);
    warn(survey, name, path_name_problem(path_name(name)));

    const char *folded = locate_fold_name(arena, path_name(name));
    const char *key = folder && folded ? arena_format(arena, "%s/%s", folder, folded) : NULL;
    const char *twin = key ? string_map_get(&survey->spellings, key) : NULL;
    if (twin) {
        warn(survey, name,
             arena_format(arena, "its name differs from '%s' only in letter case or Unicode form",
                          path_name(twin)));
    } else if (key) {
        string_map_put(arena, &survey->spellings, key, (void *)name);
    }
}

static bool visit(void *context, const FolderEntry *entry) {
    bool is_output =
        entry->depth == 0 && (string_equal(entry->name, "Bin") || string_equal(entry->name, "Export") ||
                              string_equal(entry->name, "Error Logs"));
    if (!is_output) {
        check_name(context, entry->name);
    }
    return !is_output;
}

void check_file_names(Compilation *compilation) {
    if (compilation->diagnostics.edition < rule_unportable_file.since || !compilation_is_whole(compilation)) {
        return;
    }
    Survey survey = {.compilation = compilation, .arena = {.sink = &compilation->sink}};
    /* Walking the whole folder would slow the builds that are made while editing. */
    if (compilation->options->strict || compilation->options->release) {
        folder_walk(&survey.arena, compilation->folder, visit, &survey, NULL);
    }
    for (size_t index = 0; index < compilation->units.count; index++) {
        const Unit *unit = compilation->units.items[index];
        if (unit->file.exists) {
            /* A script keeps its name as it was written, which need not be the disk's. */
            bool is_as_named = string_ends_with(unit->path, unit->name);
            check_name(&survey, is_as_named ? unit->name
                                            : compilation_name_of(compilation, &survey.arena, unit->path));
        }
    }
    arena_free(&survey.arena);
}
