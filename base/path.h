/* Paths as text; nothing here looks at the disk. Results use "/", and are NULL if memory ran out or an
 * argument was NULL. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* Drops "." parts, doubled and final slashes, and ".." where a part precedes it. Nothing left gives ".". */
char *path_normalize(Arena *arena, const char *path);
/* Normalized. An absolute `path` ignores the folder. */
char *path_join(Arena *arena, const char *folder, const char *path);
/* A path as `file` wrote it ("\" is read as "/"), taken from that file's folder. */
char *path_beside(Arena *arena, const char *file, const char *written);
char *path_folder(Arena *arena, const char *path); /* "." if there is none */
char *path_stem(Arena *arena, const char *path);   /* the name without its last extension */
/* The way from `folder` to `path`; both must be absolute. */
char *path_relative(Arena *arena, const char *folder, const char *path);
const char *path_name(const char *path);
/* `extension` has no dot; letter case is ignored. */
bool path_has_extension(const char *path, const char *extension);
/* Whether joining the path to a folder stays inside it: not absolute, and no ".." part. */
bool path_stays_inside(const char *path);

#endif
