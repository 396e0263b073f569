/* Saved games that last for one trial, and never reach the disk. */
#ifndef RUNTIME_PLAYER_EXPLORE_MEMORY_SAVES_H
#define RUNTIME_PLAYER_EXPLORE_MEMORY_SAVES_H

#include "base/array.h"
#include "hml/saves.h"

typedef struct {
    Buffer name;
    Buffer record;
} MemorySlot;

/* All zero is empty. */
typedef struct {
    ARRAY_OF(MemorySlot); /* the last written comes last */
    size_t save_count;    /* of games; stored values do not count */
} MemorySaves;

SaveStore memory_saves_store(MemorySaves *saves);
/* Adds all that another store holds. */
bool memory_saves_copy(MemorySaves *saves, const SaveStore *from, const Diagnostics *diagnostics);
void memory_saves_free(MemorySaves *saves);

#endif
