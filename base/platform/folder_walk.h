/* Visiting all that lies within a folder, depth first and in byte order. Hidden names are left out, and a
 * symlink to a folder is visited but never entered, so a walk always ends. */
#ifndef BASE_PLATFORM_FOLDER_WALK_H
#define BASE_PLATFORM_FOLDER_WALK_H

#include "base/platform/os.h"

/* Its strings are in the walk's arena. */
typedef struct {
    const char *path;
    const char *name; /* the path from the folder where the walk began */
    int depth;        /* 0 directly within that folder */
    OsFileInfo info;  /* OS_OTHER if it cannot be had */
} FolderEntry;

/* For a folder, gives whether to enter it. */
typedef bool FolderVisitor(void *context, const FolderEntry *entry);

/* Goes on past a folder that cannot be listed, but then gives false. With NULL for `diagnostics` it passes
 * over such a folder, and fails only for want of memory. */
bool folder_walk(Arena *arena, const char *folder, FolderVisitor *visit, void *context,
                 const Diagnostics *diagnostics);

#endif
