/* Finding the packs of a game's other levels, which lie beside the first. Any thread may call these. */
#ifndef HML_LEVELS_H
#define HML_LEVELS_H

#include "hml/cache.h"

/* 0 if the project has no level of that name. */
int32_t level_number_of(const LevelPack *known, const char *name);
/* Holds the pack of a level that `known` lists, after checking that it is that level of the same project. */
LevelPack *level_open_sibling(LevelPack *known, int32_t number, const Diagnostics *diagnostics);

#endif
