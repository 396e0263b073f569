/* Finding projects and files on the disk. */
#ifndef TROGC_PROJECT_LOCATE_H
#define TROGC_PROJECT_LOCATE_H

#include "base/arena.h"

/* The TPF that a PROJECT operand means: a TPF, its folder, or with NULL the nearest one upward. */
const char *locate_project(Arena *arena, const char *operand, const Diagnostics *diagnostics);
bool locate_folder_has_project(Arena *arena, const char *folder);
/* The nearest TPF upward from a file, or NULL. */
const char *locate_project_of(Arena *arena, const char *file);
/* The path as the disk has it. One that differs only in letter case or Unicode form resolves, with a warning
 * at `named_at`; a missing one is reported, with the closest name in its folder, and gives NULL. */
const char *locate_file(Arena *arena, const char *path, Span named_at, const Diagnostics *diagnostics);
/* The same without a report. Gives `path` itself if the disk has it as it is written. */
const char *locate_quietly(Arena *arena, const char *path);

#endif
