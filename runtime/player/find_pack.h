/* From the PACK operand to the pack to start with. */
#ifndef RUNTIME_PLAYER_FIND_PACK_H
#define RUNTIME_PLAYER_FIND_PACK_H

#include "base/arena.h"

/* A file stands for itself. A folder or a project file means the first level's pack there, or in Bin there.
 */
const char *find_pack(Arena *arena, const char *operand, const Diagnostics *diagnostics);
/* The folder of an exported game's packs, beside the program; NULL if there is none. */
const char *find_exported_packs(Arena *arena);
/* "Quest" for "Bin/Quest_L2.TBF"; NULL if the path is not named as packs are. */
const char *find_project_name(Arena *arena, const char *pack_path);

#endif
