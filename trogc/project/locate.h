/* Finding projects and files on the disk. */
#ifndef TROGC_PROJECT_LOCATE_H
#define TROGC_PROJECT_LOCATE_H

#include "base/hash.h"

/* The TPF that a PROJECT operand means: a TPF, its folder, or with NULL the nearest one upward. */
const char *locate_project(Arena *arena, const char *operand, const Diagnostics *diagnostics);
size_t locate_count_projects(Arena *arena, const char *folder);
bool locate_folder_has_project(Arena *arena, const char *folder);
/* The nearest TPF upward from a file, or NULL. */
const char *locate_project_of(Arena *arena, const char *file);

/* In a project's folder while a rename or a move replaces files: see trogc/refactor/journal.h. */
#define PROJECT_JOURNAL ".trog-undo"
/* Warns if the folder has one. */
void locate_report_journal(Arena *arena, const char *folder, const Diagnostics *diagnostics);

/* The path as the disk has it. One that differs only in letter case or Unicode form resolves, with a warning
 * at `named_at`; a missing one is reported, with the closest name in its folder, and gives NULL. */
const char *locate_file(Arena *arena, const char *path, Span named_at, const Diagnostics *diagnostics);
/* The same without a report. Gives `path` itself if the disk has it as it is written. */
const char *locate_quietly(Arena *arena, const char *path);

/* The same for all names that differ only in letter case or Unicode form. */
const char *locate_fold_name(Arena *arena, const char *name);

/* For many searches: it reads each folder once. Set `arena`, which keeps the listings. */
typedef struct {
    Arena *arena;
    /* Optional: the file or folder from which paths lead, whose own spelling is not in doubt. */
    const char *origin;
    StringMap folders;
    size_t names_offered; /* for "did you mean" */
} Locator;

const char *locator_report(Locator *locator, Arena *arena, const char *path, Span named_at,
                           const Diagnostics *diagnostics);                 /* as locate_file */
const char *locator_find(Locator *locator, Arena *arena, const char *path); /* as locate_quietly */
/* Whether no file has the path in any spelling. */
bool locator_misses(Locator *locator, Arena *arena, const char *path);
/* For such a path: the name that comes closest to its first missing part, or NULL. */
const char *locator_suggest(Locator *locator, Arena *arena, const char *path);

#endif
