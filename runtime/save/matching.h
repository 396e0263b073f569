/* Matching the items of an old list with those of a new one, in passes from sure signs to weak ones. */
#ifndef RUNTIME_SAVE_MATCHING_H
#define RUNTIME_SAVE_MATCHING_H

#include "runtime/save/work.h"

#define UNMATCHED SIZE_MAX

typedef enum {
    SIDE_OLD,
    SIDE_NEW,
    SIDE_COUNT
} Side;

typedef struct {
    size_t counts[SIDE_COUNT];
    size_t *links[SIDE_COUNT];  /* for each item, its match on the other side, or UNMATCHED */
    uint64_t *keys[SIDE_COUNT]; /* fill these in before each pass; 0 leaves an item out of it */
    struct Ranked *ranked[SIDE_COUNT];
} Matching;

Matching matching_begin(SaveWork *work, size_t old_count, size_t new_count);
void matching_link(Matching *matching, size_t old, size_t new);
/* Links unmatched items that have equal keys: in their order, or only where a key has one item on each side.
 */
void matching_pass(Matching *matching, bool only_unique);

#endif
