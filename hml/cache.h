/* The open packs and what has been loaded from them, shared by the stepping thread and the prefetcher.
 *
 * A resource is held from cache_acquire to cache_release, and does not change or move meanwhile. One that
 * nobody holds is idle: it stays until the budget, cache_drop_stale or the closing of its pack takes it. */
#ifndef HML_CACHE_H
#define HML_CACHE_H

#include "hml/hml.h"
#include "hml/resource.h"

typedef struct Cache Cache;

/* An open pack. It closes when its last holder releases it, and its resources must all be idle by then. */
typedef struct LevelPack LevelPack;

typedef enum {
    FOR_PLAY,
    FOR_PREFETCH
} Purpose;

Cache *cache_open(size_t budget, const Diagnostics *diagnostics);
void cache_close(Cache *cache); /* accepts NULL; release every pack first */
size_t cache_budget(const Cache *cache);
bool cache_is_over_budget(Cache *cache);
/* How many bytes of regions that nothing holds can be kept. */
size_t cache_room_for_regions(Cache *cache);
HmlStats cache_stats(Cache *cache);

/* Takes the pack over, even if it fails. */
LevelPack *cache_add_pack(Cache *cache, Pack *pack, const Diagnostics *diagnostics);
/* Holds and gives the open pack of that level, or gives NULL. */
LevelPack *cache_find_pack(Cache *cache, int32_t level_number, const char *level_name);
LevelPack *level_pack_hold(LevelPack *level);
void level_pack_release(LevelPack *level); /* accepts NULL */
const Pack *level_pack_contents(const LevelPack *level);
Cache *level_pack_cache(const LevelPack *level);

/* levels.c: the packs of a game's other levels, which lie beside the first. */

/* 0 if the project has no level of that name. */
int32_t level_number_of(const LevelPack *known, const char *name);
/* Holds the pack of a level that `known` lists, after checking that it is that level of the same project. */
LevelPack *level_open_sibling(LevelPack *known, int32_t number, const Diagnostics *diagnostics);

/* Loads the resource if it is not there, or waits for the thread that is loading it. A failure is not
 * remembered, so whoever needs the resource next meets the fault and reports it. */
const Resource *cache_acquire(LevelPack *level, ResourceKey key, Purpose purpose,
                              const Diagnostics *diagnostics);
void cache_release(const Resource *resource); /* accepts NULL */

/* Marks every resource as stale until it is next released. */
void cache_mark_stale(Cache *cache);
void cache_drop_stale(Cache *cache);

#endif
