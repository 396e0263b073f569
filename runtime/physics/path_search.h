/* The shortest way between two nodes of a walk map. */
#ifndef RUNTIME_PHYSICS_PATH_SEARCH_H
#define RUNTIME_PHYSICS_PATH_SEARCH_H

#include "runtime/physics/walk_map.h"

/* Memory that is kept from search to search. All zero is empty. */
typedef ARRAY_OF(struct QueuedNode) SearchQueue;

typedef enum {
    SEARCH_FOUND,
    SEARCH_NO_WAY,
    SEARCH_GAVE_UP, /* only within path_search.c */
    SEARCH_OUT_OF_MEMORY
} SearchResult;

/* If there is a way, each node on it but the start has the direction of the step that leads to it as its
 * `arrival`. Which of several equal ways that is does not depend on earlier searches. */
SearchResult path_search(WalkMap *map, SearchQueue *queue, int32_t start, int32_t goal);
/* Call when the map's steps may have changed. */
void path_search_forget_islands(WalkMap *map);

#endif
