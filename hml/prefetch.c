/* The prefetching thread. It takes the newest plan and regions, and looks for newer ones between loads. */
#include "hml/prefetch.h"

#include "base/memory.h"
#include "base/platform/threads.h"
#include "formats/pack/region.h"

/* About how much more memory an entry takes when decoded: an image with a palette, and a record. */
#define IMAGE_GROWTH 4
#define RECORD_GROWTH 8

typedef struct {
    LevelPack *level; /* held; NULL: there is no plan */
    const ManifestScene *scene;
    bool with_images;
} Plan;

struct Prefetcher {
    Thread thread;
    Mutex lock;
    Condition changed;
    Plan plan;                /* not begun yet */
    LevelPack *regions_level; /* held; NULL: none are wanted */
    RegionList regions;
    bool busy;
    bool closing;
    LevelPack *next_level; /* the thread's own; held, or what was loaded from it would go */
};

typedef struct {
    LevelPack *level;
    ResourceKey key;
} Job;

typedef LIST_OF(Job) JobList;

/* The carrying out of one plan. */
typedef struct {
    Prefetcher *prefetcher;
    Arena arena;
    bool *queued; /* by entry index, in the pack being walked */
    JobList records;
    JobList images;
    size_t room; /* bytes that it may still load */
    bool abandoned;
} Walk;

static void load_wanted_regions(Prefetcher *prefetcher) {
    mutex_lock(&prefetcher->lock);
    LevelPack *level = prefetcher->regions_level;
    prefetcher->regions_level = NULL;
    RegionList regions;
    if (level) {
        regions = prefetcher->regions;
    }
    mutex_unlock(&prefetcher->lock);
    /* Any more would be evicted before they were used, and then be read again. */
    size_t most = level ? cache_room_for_regions(level_pack_cache(level)) / (REGION_CELLS * sizeof(Cell)) : 0;
    for (size_t index = 0; index < most && index < regions.count; index++) {
        ResourceKey key = {.entry = regions.entry, .part = regions.parts[index]};
        cache_release(cache_acquire(level, key, FOR_PREFETCH, UNHEARD));
    }
    level_pack_release(level);
}

static bool walk_goes_on(Walk *walk) {
    Prefetcher *prefetcher = walk->prefetcher;
    load_wanted_regions(prefetcher);
    mutex_lock(&prefetcher->lock);
    walk->abandoned |= prefetcher->closing || prefetcher->plan.level != NULL;
    mutex_unlock(&prefetcher->lock);
    return !walk->abandoned;
}

static void queue(Walk *walk, JobList *list, LevelPack *level, ResourceKey key) {
    if (!walk->queued[key.entry->index] && LIST_ADD(&walk->arena, list, (Job){level, key})) {
        walk->queued[key.entry->index] = true;
    }
}

static void queue_needs(Walk *walk, LevelPack *level, const Needs *needs) {
    for (size_t index = 0; index < needs->objects.count; index++) {
        queue(walk, &walk->records, level, (ResourceKey){.entry = needs->objects.items[index]});
    }
    for (size_t index = 0; index < needs->scripts.count; index++) {
        queue(walk, &walk->records, level, (ResourceKey){.entry = needs->scripts.items[index]});
    }
    for (size_t index = 0; index < needs->images.count; index++) {
        ImageNeed need = needs->images.items[index];
        queue(walk, &walk->images, level, resource_key_of_image(need.entry, need.transparent));
    }
}

static void run_job(Walk *walk, Job job) {
    EntryKind kind = job.key.entry->kind;
    if (job.key.entry->size * (kind == ENTRY_IMAGE ? IMAGE_GROWTH : RECORD_GROWTH) > walk->room) {
        return;
    }
    const Resource *resource = cache_acquire(job.level, job.key, FOR_PREFETCH, UNHEARD);
    if (!resource) {
        return;
    }
    walk->room -= resource->bytes < walk->room ? resource->bytes : walk->room;
    if (kind == ENTRY_SCENE || kind == ENTRY_OBJECT) {
        queue_needs(walk, job.level,
                    kind == ENTRY_SCENE ? &resource->scene->needs : &resource->object->needs);
    }
    cache_release(resource);
}

/* The list may grow meanwhile. */
static void run_jobs(Walk *walk, JobList *jobs) {
    for (size_t index = 0; index < jobs->count && walk_goes_on(walk); index++) {
        run_job(walk, jobs->items[index]);
    }
    *jobs = (JobList){0};
}

static void walk_scene(Walk *walk, LevelPack *level, const ManifestScene *scene) {
    if (scene && walk->queued) {
        const PackEntry *entry = pack_find(level_pack_contents(level), ENTRY_SCENE, scene->file);
        queue(walk, &walk->records, level, (ResourceKey){.entry = entry});
        run_jobs(walk, &walk->records);
    }
}

static const Pack *enter_pack(Walk *walk, const LevelPack *level) {
    const Pack *pack = level_pack_contents(level);
    walk->queued = arena_allocate(&walk->arena, pack_entry_count(pack), sizeof *walk->queued);
    return pack;
}

static void walk_next_level(Walk *walk, LevelPack *level) {
    Prefetcher *prefetcher = walk->prefetcher;
    const Manifest *manifest = pack_manifest(level_pack_contents(level));
    LevelPack *next = (size_t)manifest->level_number < manifest->level_names.count
                          ? level_open_sibling(level, manifest->level_number + 1, UNHEARD)
                          : NULL;
    level_pack_release(prefetcher->next_level);
    prefetcher->next_level = next;
    if (next) {
        walk_scene(walk, next, &pack_manifest(enter_pack(walk, next))->scenes.items[0]);
    }
}

/* Records come before images: they are small, and a swap cannot do without them. */
static void carry_out(Prefetcher *prefetcher, Plan plan) {
    Cache *cache = level_pack_cache(plan.level);
    /* A quarter of the budget is left for regions and for what no plan foresees. */
    Walk walk = {.prefetcher = prefetcher, .room = cache_budget(cache) / 4 * 3};
    cache_mark_stale(cache);
    const Pack *pack = enter_pack(&walk, plan.level);
    walk_scene(&walk, plan.level, plan.scene);
    for (size_t index = 0; index < plan.scene->leads_to.count; index++) {
        walk_scene(&walk, plan.level, pack_find_scene(pack, plan.scene->leads_to.items[index]));
    }
    if (walk_goes_on(&walk)) {
        walk_next_level(&walk, plan.level);
    }
    if (plan.with_images) {
        run_jobs(&walk, &walk.images);
    }
    if (walk_goes_on(&walk)) {
        cache_drop_stale(cache);
    }
    arena_free(&walk.arena);
}

static bool has_work(const Prefetcher *prefetcher) {
    return prefetcher->plan.level || prefetcher->regions_level;
}

static void work(void *context) {
    Prefetcher *prefetcher = context;
    mutex_lock(&prefetcher->lock);
    while (!prefetcher->closing) {
        if (!has_work(prefetcher)) {
            prefetcher->busy = false;
            condition_wake_all(&prefetcher->changed);
            condition_wait(&prefetcher->changed, &prefetcher->lock);
            continue;
        }
        Plan plan = prefetcher->plan;
        prefetcher->plan = (Plan){0};
        prefetcher->busy = true;
        mutex_unlock(&prefetcher->lock);
        if (plan.level) {
            carry_out(prefetcher, plan);
            level_pack_release(plan.level);
        }
        load_wanted_regions(prefetcher);
        mutex_lock(&prefetcher->lock);
    }
    mutex_unlock(&prefetcher->lock);
}

static void prefetcher_free(Prefetcher *prefetcher) {
    condition_destroy(&prefetcher->changed);
    mutex_destroy(&prefetcher->lock);
    memory_free(prefetcher);
}

Prefetcher *prefetcher_open(void) {
    Prefetcher *prefetcher = memory_allocate_zeroed(1, sizeof *prefetcher);
    if (!prefetcher) {
        return NULL;
    }
    mutex_init(&prefetcher->lock);
    condition_init(&prefetcher->changed);
    if (thread_start(&prefetcher->thread, work, prefetcher) != 0) {
        prefetcher_free(prefetcher);
        return NULL;
    }
    return prefetcher;
}

void prefetcher_close(Prefetcher *prefetcher) {
    if (!prefetcher) {
        return;
    }
    mutex_lock(&prefetcher->lock);
    prefetcher->closing = true;
    condition_wake_all(&prefetcher->changed);
    mutex_unlock(&prefetcher->lock);
    thread_join(&prefetcher->thread);
    level_pack_release(prefetcher->plan.level);
    level_pack_release(prefetcher->regions_level);
    level_pack_release(prefetcher->next_level);
    prefetcher_free(prefetcher);
}

void prefetcher_plan(Prefetcher *prefetcher, LevelPack *level, const ManifestScene *scene, bool with_images) {
    if (!prefetcher) {
        return;
    }
    Plan plan = {level_pack_hold(level), scene, with_images};
    mutex_lock(&prefetcher->lock);
    LevelPack *replaced = prefetcher->plan.level;
    prefetcher->plan = plan;
    condition_wake_all(&prefetcher->changed);
    mutex_unlock(&prefetcher->lock);
    level_pack_release(replaced);
}

void prefetcher_want_regions(Prefetcher *prefetcher, LevelPack *level, const RegionList *regions) {
    if (!prefetcher || regions->count == 0) {
        return;
    }
    level_pack_hold(level);
    mutex_lock(&prefetcher->lock);
    LevelPack *replaced = prefetcher->regions_level;
    prefetcher->regions_level = level;
    prefetcher->regions = *regions;
    condition_wake_all(&prefetcher->changed);
    mutex_unlock(&prefetcher->lock);
    level_pack_release(replaced);
}

void prefetcher_wait(Prefetcher *prefetcher) {
    if (!prefetcher) {
        return;
    }
    mutex_lock(&prefetcher->lock);
    while (prefetcher->busy || has_work(prefetcher)) {
        condition_wait(&prefetcher->changed, &prefetcher->lock);
    }
    mutex_unlock(&prefetcher->lock);
}
