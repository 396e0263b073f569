/* Turning the entries of a pack back into the files of a project. */
#ifndef TROGC_UNPACK_UNPACK_H
#define TROGC_UNPACK_UNPACK_H

#include "formats/pack/reader.h"

/* Where each file goes, from the folder. Whatever the entries are named, these stay inside it and differ. */
typedef struct {
    const Pack *pack;
    const char **entry_paths; /* by entry index; NULL for tiles, which go into their scene */
    const char *level_path;   /* the manifest gives this file as well as the project's */
} UnpackPlan;

bool unpack_plan(Arena *arena, const Pack *pack, UnpackPlan *plan, const Diagnostics *diagnostics);
/* These append a file's contents. */
bool unpack_entry(const UnpackPlan *plan, const PackEntry *entry, Buffer *file,
                  const Diagnostics *diagnostics);
bool unpack_level(const UnpackPlan *plan, Buffer *file, const Diagnostics *diagnostics);

#endif
