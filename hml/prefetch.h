/* The thread that loads ahead. It only warms the cache and reports nothing, so play gives the same result
 * whether it is early, late, or cannot be started at all. Every function accepts a NULL prefetcher. */
#ifndef HML_PREFETCH_H
#define HML_PREFETCH_H

#include "hml/cache.h"

typedef struct Prefetcher Prefetcher;

Prefetcher *prefetcher_open(void); /* NULL if there is no memory or thread for it */
void prefetcher_close(Prefetcher *prefetcher);

/* Replaces the plan: load what the scene and those that it leads to need, then drop what they do not. */
void prefetcher_plan(Prefetcher *prefetcher, LevelPack *level, const ManifestScene *scene, bool with_images);

#define MOST_PREFETCHED_REGIONS 512

typedef struct {
    const PackEntry *entry;
    uint32_t parts[MOST_PREFETCHED_REGIONS];
    size_t count;
} RegionList;

/* Replaces the regions wanted, which come before the plan. */
void prefetcher_want_regions(Prefetcher *prefetcher, LevelPack *level, const RegionList *regions);
void prefetcher_wait(Prefetcher *prefetcher);

#endif
