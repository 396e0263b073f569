/* One lock guards the tables and lists here. Reading and decoding happen outside it. */
#include "hml/cache.h"

#include <assert.h>

#include "base/memory.h"
#include "base/platform/threads.h"
#include "base/strings.h"

/* A region is read again in microseconds, so idle ones get only this fraction of the budget. */
#define REGION_SHARE 16

typedef struct Item {
    Resource resource; /* first, so that a resource leads back to its item */
    LevelPack *level;
    struct Item *next_in_slot;
    struct Item *older; /* its neighbours, while it is in an idle list */
    struct Item *newer;
    size_t holders;
    uint64_t generation;
    bool loading;
    bool awaits_first_use; /* it was prefetched */
} Item;

typedef struct {
    Item *oldest;
    Item *newest;
    size_t bytes;
} IdleList;

struct LevelPack {
    Cache *cache;
    Pack *pack;
    Item **slots; /* by the part's index in the pack; one more for an entry without parts */
    size_t holders;
    LevelPack *next;
};

struct Cache {
    Mutex lock;
    Condition load_ended;
    size_t budget;
    LevelPack *packs; /* the newest first */
    IdleList idle_regions;
    IdleList idle_others;
    uint64_t generation;
    HmlStats stats; /* its reads are those of packs that have been closed */
};

Cache *cache_open(size_t budget, const Diagnostics *diagnostics) {
    Cache *cache = memory_allocate(sizeof *cache);
    if (!cache) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    *cache = (Cache){.budget = budget};
    mutex_init(&cache->lock);
    condition_init(&cache->load_ended);
    return cache;
}

void cache_close(Cache *cache) {
    if (cache) {
        assert(!cache->packs);
        condition_destroy(&cache->load_ended);
        mutex_destroy(&cache->lock);
        memory_free(cache);
    }
}

size_t cache_budget(const Cache *cache) {
    return cache->budget;
}

bool cache_is_over_budget(Cache *cache) {
    mutex_lock(&cache->lock);
    bool is_over = cache->stats.cache_bytes > cache->budget;
    mutex_unlock(&cache->lock);
    return is_over;
}

size_t cache_room_for_regions(Cache *cache) {
    mutex_lock(&cache->lock);
    size_t others = cache->stats.cache_bytes - cache->idle_regions.bytes;
    mutex_unlock(&cache->lock);
    size_t room = others < cache->budget ? cache->budget - others : 0;
    return room < cache->budget / REGION_SHARE ? room : cache->budget / REGION_SHARE;
}

static void add_reads(HmlStats *stats, const Pack *pack) {
    PackReads reads = pack_reads(pack);
    stats->chunks_read += reads.chunks;
    stats->bytes_read += reads.bytes;
}

HmlStats cache_stats(Cache *cache) {
    mutex_lock(&cache->lock);
    HmlStats stats = cache->stats;
    for (LevelPack *level = cache->packs; level; level = level->next) {
        add_reads(&stats, level->pack);
    }
    mutex_unlock(&cache->lock);
    return stats;
}

/* The pointer that leads to the item, or the NULL at the end of its slot. */
static Item **find_place(LevelPack *level, ResourceKey key) {
    Item **place = &level->slots[key.entry->first_part + key.part];
    while (*place && ((*place)->resource.key.entry != key.entry ||
                      (*place)->resource.key.transparent != key.transparent)) {
        place = &(*place)->next_in_slot;
    }
    return place;
}

static IdleList *idle_list_of(Cache *cache, const Item *item) {
    return item->resource.key.entry->kind == ENTRY_TILES ? &cache->idle_regions : &cache->idle_others;
}

static void join_idle_list(IdleList *list, Item *item) {
    item->older = list->newest;
    item->newer = NULL;
    *(list->newest ? &list->newest->newer : &list->oldest) = item;
    list->newest = item;
    list->bytes += item->resource.bytes;
}

static void leave_idle_list(IdleList *list, Item *item) {
    *(item->older ? &item->older->newer : &list->oldest) = item->newer;
    *(item->newer ? &item->newer->older : &list->newest) = item->older;
    list->bytes -= item->resource.bytes;
}

static void destroy(Item *item) {
    *find_place(item->level, item->resource.key) = item->next_in_slot;
    resource_free(&item->resource);
    memory_free(item);
}

static void evict(Cache *cache, IdleList *list, Item *item) {
    leave_idle_list(list, item);
    cache->stats.cache_bytes -= item->resource.bytes;
    cache->stats.evictions++;
    destroy(item);
}

static void trim_list(Cache *cache, IdleList *list, size_t most_idle_bytes) {
    Item *item = list->oldest;
    while (item && (cache->stats.cache_bytes > cache->budget || list->bytes > most_idle_bytes)) {
        Item *next = item->newer;
        evict(cache, list, item);
        item = next;
    }
}

static void trim(Cache *cache) {
    trim_list(cache, &cache->idle_regions, cache->budget / REGION_SHARE);
    trim_list(cache, &cache->idle_others, cache->budget);
}

/* Evicts the idle items of one pack or, given NULL, the stale ones of all. */
static void evict_idle(Cache *cache, const LevelPack *level) {
    IdleList *lists[] = {&cache->idle_regions, &cache->idle_others};
    for (size_t index = 0; index < COUNT_OF(lists); index++) {
        Item *item = lists[index]->oldest;
        while (item) {
            Item *next = item->newer;
            if (level ? item->level == level : item->generation != cache->generation) {
                evict(cache, lists[index], item);
            }
            item = next;
        }
    }
}

void cache_mark_stale(Cache *cache) {
    mutex_lock(&cache->lock);
    cache->generation++;
    mutex_unlock(&cache->lock);
}

void cache_drop_stale(Cache *cache) {
    mutex_lock(&cache->lock);
    evict_idle(cache, NULL);
    mutex_unlock(&cache->lock);
}

LevelPack *cache_add_pack(Cache *cache, Pack *pack, const Diagnostics *diagnostics) {
    LevelPack *level = memory_allocate(sizeof *level);
    Item **slots = memory_allocate_zeroed(pack_part_count(pack) + 1, sizeof(Item *));
    if (!level || !slots) {
        memory_free(level);
        memory_free(slots);
        pack_close(pack);
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    *level = (LevelPack){.cache = cache, .pack = pack, .slots = slots, .holders = 1};
    mutex_lock(&cache->lock);
    level->next = cache->packs;
    cache->packs = level;
    mutex_unlock(&cache->lock);
    return level;
}

LevelPack *cache_find_pack(Cache *cache, int32_t level_number, const char *level_name) {
    mutex_lock(&cache->lock);
    LevelPack *level = cache->packs;
    while (level && (pack_manifest(level->pack)->level_number != level_number ||
                     !string_equal(pack_level_name(level->pack), level_name))) {
        level = level->next;
    }
    if (level) {
        level->holders++;
    }
    mutex_unlock(&cache->lock);
    return level;
}

LevelPack *level_pack_hold(LevelPack *level) {
    mutex_lock(&level->cache->lock);
    level->holders++;
    mutex_unlock(&level->cache->lock);
    return level;
}

void level_pack_release(LevelPack *level) {
    if (!level) {
        return;
    }
    Cache *cache = level->cache;
    mutex_lock(&cache->lock);
    bool was_last = --level->holders == 0;
    if (was_last) {
        LevelPack **place = &cache->packs;
        while (*place != level) {
            place = &(*place)->next;
        }
        *place = level->next;
        add_reads(&cache->stats, level->pack);
        evict_idle(cache, level);
    }
    mutex_unlock(&cache->lock);
    if (was_last) {
        pack_close(level->pack);
        memory_free(level->slots);
        memory_free(level);
    }
}

const Pack *level_pack_contents(const LevelPack *level) {
    return level->pack;
}

Cache *level_pack_cache(const LevelPack *level) {
    return level->cache;
}

static void hold(Cache *cache, Item *item, Purpose purpose) {
    if (item->holders++ == 0) {
        leave_idle_list(idle_list_of(cache, item), item);
    }
    if (purpose == FOR_PLAY && item->awaits_first_use) {
        item->awaits_first_use = false;
        cache->stats.prefetch_hits++;
    }
}

static void count_load(Cache *cache, const Item *item, Purpose purpose) {
    HmlStats *stats = &cache->stats;
    stats->cache_bytes += item->resource.bytes;
    stats->loads += purpose == FOR_PLAY;
    stats->prefetches += purpose == FOR_PREFETCH;
    trim(cache);
    if (stats->cache_bytes > stats->peak_cache_bytes) {
        stats->peak_cache_bytes = stats->cache_bytes;
    }
}

/* Called with the lock, which it gives up while it loads. */
static bool load(Cache *cache, Item *item, Purpose purpose, const Diagnostics *diagnostics) {
    mutex_unlock(&cache->lock);
    bool loaded = resource_load(&item->resource, item->level->pack, diagnostics);
    mutex_lock(&cache->lock);
    condition_wake_all(&cache->load_ended);
    if (!loaded) {
        destroy(item);
        return false;
    }
    item->loading = false;
    item->awaits_first_use = purpose == FOR_PREFETCH;
    count_load(cache, item, purpose);
    return true;
}

const Resource *cache_acquire(LevelPack *level, ResourceKey key, Purpose purpose,
                              const Diagnostics *diagnostics) {
    Cache *cache = level->cache;
    mutex_lock(&cache->lock);
    Item **place = find_place(level, key);
    while (*place && (*place)->loading) {
        condition_wait(&cache->load_ended, &cache->lock);
        place = find_place(level, key);
    }
    Item *item = *place;
    bool is_held = item != NULL;
    if (is_held) {
        hold(cache, item, purpose);
    } else {
        item = memory_allocate_zeroed(1, sizeof *item);
        if (item) {
            item->resource.key = key;
            item->level = level;
            item->holders = 1;
            item->loading = true;
            *place = item;
            is_held = load(cache, item, purpose, diagnostics);
        }
    }
    mutex_unlock(&cache->lock);
    if (!item) {
        diagnose_out_of_memory(diagnostics);
    }
    return is_held ? &item->resource : NULL;
}

void cache_release(const Resource *resource) {
    if (!resource) {
        return;
    }
    Item *item = (Item *)resource;
    Cache *cache = item->level->cache;
    mutex_lock(&cache->lock);
    item->generation = cache->generation;
    assert(item->holders > 0);
    if (--item->holders == 0) {
        join_idle_list(idle_list_of(cache, item), item);
        trim(cache);
    }
    mutex_unlock(&cache->lock);
}
