/* Finding the pairs of bodies whose bounds meet, where one or both have changed.
 *
 * Searching the index for each body in turn leaps about in memory. So when many have changed, the index is
 * first copied with its entries in the order of their cells, and the search then reads memory in order. */
#include <string.h>

#include "runtime/physics/internal.h"

/* The copy pays for itself when at least this many bodies have changed, and this share of all. */
#define FEWEST_FOR_A_COPY 1024
#define LEAST_SHARE_FOR_A_COPY 0.125
#define BATCH_SIZE 32

/* Pairs wait in a batch so that the memory for all of them is fetched at once. */
typedef struct {
    Physics *physics;
    NeighbourVisitor *visit;
    Body *seeker;
    uint32_t seeker_path;
    size_t count;
    Body *bodies[2 * BATCH_SIZE];
} Batch;

static void visit_batch(Batch *batch) {
    Physics *physics = batch->physics;
    for (size_t index = 0; index < batch->count; index++) {
        entity_prefetch(batch->bodies[index]->entity);
        __builtin_prefetch(path_of(physics, batch->bodies[index]));
    }
    for (size_t index = 0; index < batch->count && !physics->failed; index += 2) {
        batch->visit(physics, batch->bodies[index], batch->bodies[index + 1]);
    }
    batch->count = 0;
}

static void meet(Batch *batch, Body *body, uint32_t path) {
    /* Two changed bodies find each other; the later one acts. */
    if (path >= batch->seeker_path) {
        return;
    }
    __builtin_prefetch(&batch->seeker->entity);
    __builtin_prefetch(&body->entity);
    batch->bodies[batch->count++] = batch->seeker;
    batch->bodies[batch->count++] = body;
    if (batch->count == 2 * (size_t)BATCH_SIZE) {
        visit_batch(batch);
    }
}

static void meet_body(void *context, IndexEntry *entry) {
    Body *body = (Body *)entry;
    meet(context, body, body->path);
}

static void meet_copy(void *context, IndexEntry *entry) {
    const BodyCopy *copy = (const BodyCopy *)entry;
    meet(context, copy->body, copy->path);
}

static void search_index(Physics *physics, Batch *batch) {
    for (size_t index = 0; index < physics->paths.count && !physics->failed; index++) {
        batch->seeker = physics->paths.items[index].body;
        batch->seeker_path = batch->seeker->path;
        const IndexEntry *entry = &batch->seeker->entry;
        spatial_index_visit(&physics->index, entry->layer, index_entry_bounds(entry), meet_body, batch);
    }
}

/* A counting sort by bucket. */
static bool copy_bodies(Physics *physics) {
    const SpatialIndex *original = &physics->index;
    if (!PHYSICS_RESERVE(physics, &physics->copies, physics->bodies.count) ||
        !PHYSICS_RESERVE(physics, &physics->copy_places, original->bucket_count)) {
        return false;
    }
    uint32_t *places = physics->copy_places.items;
    memset(places, 0, original->bucket_count * sizeof *places);
    for (size_t index = 0; index < physics->bodies.count; index++) {
        const IndexEntry *entry = &physics->bodies.items[index]->entry;
        places[spatial_index_bucket(original, entry)] += entry->layer != 0;
    }
    uint32_t total = 0;
    for (size_t bucket = 0; bucket < original->bucket_count; bucket++) {
        total += places[bucket];
        places[bucket] = total;
    }
    for (size_t index = 0; index < physics->bodies.count; index++) {
        Body *body = physics->bodies.items[index];
        if (body->entry.layer != 0) {
            uint32_t place = --places[spatial_index_bucket(original, &body->entry)];
            physics->copies.items[place] = (BodyCopy){body->entry, body, body->path};
        }
    }
    physics->copies.count = total;
    return true;
}

static void search_copy(Physics *physics, Batch *batch) {
    if (!copy_bodies(physics)) {
        return;
    }
    if (!spatial_index_copy(&physics->copied_index, &physics->index, physics->copies.items,
                            physics->copies.count, sizeof(BodyCopy))) {
        physics_run_out_of_memory(physics);
        return;
    }
    for (size_t index = 0; index < physics->copies.count && !physics->failed; index++) {
        const BodyCopy *copy = &physics->copies.items[index];
        if (copy->path != 0) {
            batch->seeker = copy->body;
            batch->seeker_path = copy->path;
            spatial_index_visit(&physics->copied_index, copy->entry.layer, index_entry_bounds(&copy->entry),
                                meet_copy, batch);
        }
    }
}

void neighbours_visit(Physics *physics, NeighbourVisitor *visit) {
    Batch batch = {.physics = physics, .visit = visit};
    size_t changed = physics->paths.count;
    if (changed >= FEWEST_FOR_A_COPY &&
        (double)changed >= LEAST_SHARE_FOR_A_COPY * (double)physics->bodies.count) {
        search_copy(physics, &batch);
    } else {
        search_index(physics, &batch);
    }
    visit_batch(&batch);
}
