/* Finding the pairs of bodies whose bounds meet, without looking at those that nobody asks for.
 *
 * In each step the bodies are dealt into sets: by layer, filter and size, by whether they hear contacts, and
 * by whether they have changed. Two sets are held against each other, or one against itself, only if such a
 * pair could be a new contact. So a heap of bullets that ignore each other costs nothing. Each set has a flat
 * grid. Where the bodies that rest far outnumber a set of changed ones, they are found in the indexes
 * instead. */
#include "runtime/physics/internal.h"

/* The sizes in a set lie within a factor of this, or below the first limit. */
#define SIZE_FACTOR 4
#define FIRST_SIZE_LIMIT 24.0
/* A search of the indexes costs as much as putting this many bodies in a grid. */
#define INDEX_COST 4
#define BATCH_SIZE 32

void broad_phase_begin(Physics *physics) {
    for (size_t index = 0; index < physics->sets.count; index++) {
        flat_grid_clear(&physics->sets.items[index].grid);
    }
}

void broad_phase_close(Physics *physics) {
    for (size_t index = 0; index < physics->sets.count; index++) {
        flat_grid_free(&physics->sets.items[index].grid);
    }
    ARRAY_FREE(&physics->sets);
}

static bool find_set(Physics *physics, Body *body, uint32_t key) {
    body->set = 0;
    while (body->set < physics->sets.count && physics->sets.items[body->set].key != key) {
        body->set++;
    }
    BodySet set = {key, body->layer, body->filter, body->hears_contacts,
                   .changed = has_changed(physics, body)};
    return body->set < physics->sets.count || ARRAY_PUSH(&physics->sets, set) ||
           physics_run_out_of_memory(physics);
}

void broad_phase_add(Physics *physics, Body *body) {
    Bounds covered = covered_by(physics, body);
    if (bounds_are_empty(covered) || body->layer < 1 || body->layer > TROG_MAX_LAYERS) {
        return;
    }
    uint32_t key = (uint32_t)body->layer << 24 | (uint32_t)body->filter << 16 |
                   (uint32_t)body->hears_contacts << 9 | (uint32_t)has_changed(physics, body) << 8;
    double size = greater(covered.right - covered.left, covered.bottom - covered.top);
    for (; size > FIRST_SIZE_LIMIT; key++) {
        size /= SIZE_FACTOR;
    }
    if ((body->set < physics->sets.count && physics->sets.items[body->set].key == key) ||
        find_set(physics, body, key)) {
        PHYSICS_PUSH(physics, &physics->sets.items[body->set].grid.boxes, grid_box(covered, body));
    }
}

/* Pairs wait in a batch so that the memory for all of them is fetched at once. */
typedef struct {
    Physics *physics;
    PairVisitor *visit;
    Body *seeker; /* of the indexes */
    size_t count;
    Body *bodies[2 * BATCH_SIZE];
} Batch;

static void visit_batch(Batch *batch) {
    Physics *physics = batch->physics;
    for (size_t index = 0; index < batch->count; index++) {
        const Body *body = batch->bodies[index];
        __builtin_prefetch(body->entity);
        if (path_length(physics, body) > 0) {
            __builtin_prefetch(&physics->points.items[body->first_point]);
        }
    }
    for (size_t index = 0; index < batch->count && !physics->failed; index += 2) {
        batch->visit(physics, batch->bodies[index], batch->bodies[index + 1]);
    }
    batch->count = 0;
}

static void add_to_batch(Batch *batch, Body *body) {
    __builtin_prefetch(&body->entity);
    __builtin_prefetch(&body->updated);
    batch->bodies[batch->count++] = body;
}

static bool meet(void *context, Body *one, Body *other) {
    Batch *batch = context;
    if (one != other) {
        add_to_batch(batch, one);
        add_to_batch(batch, other);
    }
    if (batch->count == COUNT_OF(batch->bodies)) {
        visit_batch(batch);
    }
    return !batch->physics->failed;
}

static void meet_if_resting(void *context, IndexEntry *entry) {
    Batch *batch = context;
    Body *body = (Body *)entry;
    if (!has_changed(batch->physics, body) && (body->hears_contacts || batch->seeker->hears_contacts)) {
        meet(batch, batch->seeker, body);
    }
}

static void search_indexes(Batch *batch, const BodySet *set) {
    for (size_t index = 0; index < set->grid.boxes.count && !batch->physics->failed; index++) {
        batch->seeker = set->grid.boxes.items[index].body;
        physics_visit_bodies(batch->physics, set->layer, covered_by(batch->physics, batch->seeker),
                             meet_if_resting, batch);
    }
}

static bool is_wanted(const Physics *physics, const BodySet *one, const BodySet *other) {
    return other->grid.boxes.count > 0 && one->layer == other->layer &&
           (one->hears_contacts || other->hears_contacts) &&
           filters_may_meet(&physics->filters, one->filter, other->filter);
}

static bool join(Batch *batch, FlatGrid *one, FlatGrid *other) {
    if (one == other) {
        return flat_grid_visit_within(one, meet, batch);
    }
    FlatGrid *larger = one->boxes.count > other->boxes.count ? one : other;
    const FlatGrid *smaller = larger == one ? other : one;
    return flat_grid_visit_with(larger, smaller->boxes.items, smaller->boxes.count, meet, batch);
}

/* Of two changed sets, the first acts. */
static void search_from(Batch *batch, BodySet *set) {
    Physics *physics = batch->physics;
    BodySet *end = physics->sets.items + physics->sets.count;
    size_t resting_count = 0;
    for (const BodySet *other = physics->sets.items; other < end; other++) {
        resting_count += !other->changed && is_wanted(physics, set, other) ? other->grid.boxes.count : 0;
    }
    bool uses_indexes = resting_count > INDEX_COST * set->grid.boxes.count;
    if (uses_indexes) {
        search_indexes(batch, set);
    }
    for (BodySet *other = physics->sets.items; other < end && !physics->failed; other++) {
        if ((other->changed ? other >= set : !uses_indexes) && is_wanted(physics, set, other) &&
            !join(batch, &set->grid, &other->grid)) {
            physics_run_out_of_memory(physics);
        }
    }
}

void broad_phase_visit(Physics *physics, PairVisitor *visit) {
    Batch batch = {.physics = physics, .visit = visit};
    for (size_t index = 0; index < physics->sets.count && !physics->failed; index++) {
        BodySet *set = &physics->sets.items[index];
        if (set->changed && set->grid.boxes.count > 0) {
            search_from(&batch, set);
        }
    }
    visit_batch(&batch);
}

void broad_phase_visit_body(Physics *physics, Body *body, PairVisitor *visit) {
    Batch batch = {.physics = physics, .visit = visit};
    GridBox box = grid_box(covered_by(physics, body), body);
    for (size_t index = 0; index < physics->sets.count && !bounds_are_empty(body->bounds); index++) {
        BodySet *set = &physics->sets.items[index];
        if (set->layer == body->layer && set->grid.boxes.count > 0 && !set->hears_contacts &&
            filters_may_meet(&physics->filters, set->filter, body->filter) &&
            !flat_grid_visit_with(&set->grid, &box, 1, meet, &batch)) {
            physics_run_out_of_memory(physics);
        }
    }
    visit_batch(&batch);
}
