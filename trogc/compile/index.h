/* The reference index: which file uses which, and every object type, in .trog/index.db. */
#ifndef TROGC_COMPILE_INDEX_H
#define TROGC_COMPILE_INDEX_H

#include "base/arena.h"

typedef struct ProjectIndex ProjectIndex;

/* Files are named by their paths from the project's folder. */
typedef struct {
    const char *file;
    const char *kind;  /* "object", "scene", "script", ... */
    const char *title; /* its `name`, or its file's name */
    int line;          /* 0 for a map or sprite sheet that it links to */
    int column;
    bool in_build; /* the project leads to it */
} IndexedUser;
typedef LIST_OF(IndexedUser) IndexedUserList;

typedef struct {
    const char *file;
    const char *name;
    const char *category; /* NULL if it has none */
    bool in_build;
} IndexedType;
typedef LIST_OF(IndexedType) IndexedTypeList;

/* Brings the index up to date with the disk, through the build cache. It takes in the TOFs and TSFs of the
 * project's folders that nothing uses. Faults in the sources are not reported: a file gives what can be read
 * of it. Only a project file that cannot be read at all is a failure. */
ProjectIndex *project_index_open(const char *project_path, const Diagnostics *diagnostics);
void project_index_close(ProjectIndex *index); /* accepts NULL */

/* The files that name this one, which need not exist, each with the first place where it does. */
bool project_index_users(ProjectIndex *index, Arena *arena, const char *file, IndexedUserList *users,
                         const Diagnostics *diagnostics);
/* By category and name. With `search`, only those whose name, category or file holds it, in any letter case.
 */
bool project_index_types(ProjectIndex *index, Arena *arena, const char *search, IndexedTypeList *types,
                         const Diagnostics *diagnostics);

#endif
