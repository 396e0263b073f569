/* The project's folder, outside which the editor opens nothing. A file's "name" is its path from there. */
#ifndef EDITOR_FOLDER_H
#define EDITOR_FOLDER_H

#include "base/hash.h"
#include "base/platform/os.h"

typedef struct {
    const char *path;         /* absolute, with symlinks resolved */
    const char *project_name; /* of the TPF */
} ProjectFolder;

/* The file's absolute path. NULL unless the name is normalized and, with every symlink followed, leads to a
 * place inside the folder. The file need not exist. */
const char *folder_resolve(const ProjectFolder *folder, Arena *arena, const char *name);

typedef struct {
    StringList names;
    Hash stamp; /* changes when any of the files does */
} FolderListing;

/* False for hidden names, packs, exports and logs. */
bool folder_shows(const char *name);
/* Every file but those, and what lies behind a symlink to a folder or to the outside. */
bool folder_list(const ProjectFolder *folder, Arena *arena, FolderListing *listing);

#endif
