/* Paths as text; nothing here looks at the disk. Results use "/", and are NULL if memory ran out or an
 * argument was NULL. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* How much of it is its root: "/" or, on Windows, "C:/" or "//server/share/". 0 for a relative path. */
size_t path_root_length(const char *path);
bool path_is_absolute(const char *path);
bool path_is_root(const char *path);
/* Whether `path` is `folder` or lies within it. Both are normalized. */
bool path_lies_within(const char *folder, const char *path);
/* Why not every system can have a file of this name, or NULL if all can. */
const char *path_name_problem(const char *name);
/* Whether Windows takes the name, with any extension, for a device such as CON. */
bool path_names_device(const char *name);

/* Drops "." parts, doubled and final slashes, and ".." where a part precedes it. Nothing left gives ".". */
char *path_normalize(Arena *arena, const char *path);
/* Normalized. An absolute `path` ignores the folder. */
char *path_join(Arena *arena, const char *folder, const char *path);
/* A path as `file` wrote it ("\" is read as "/"), taken from that file's folder. */
char *path_beside(Arena *arena, const char *file, const char *written);
char *path_folder(Arena *arena, const char *path); /* "." if there is none */
char *path_stem(Arena *arena, const char *path);   /* the name without its last extension */
/* The way from `folder` to `path`; both must be absolute. To another drive it is `path` itself. */
char *path_relative(Arena *arena, const char *folder, const char *path);
const char *path_name(const char *path);
/* `extension` has no dot; letter case is ignored. */
bool path_has_extension(const char *path, const char *extension);
/* Whether joining the path to a folder stays inside it: no "/" at its start, and no ".." part. The answer is
 * the same on every system, as it must be for the names in a pack. */
bool path_stays_inside(const char *path);
/* For a path that will be opened: nor has it anything that this system reads as a drive, a stream or a
 * device. */
bool path_stays_inside_on_disk(const char *path);

#endif
