/* The pairs of a step. Only bodies that changed are searched; an overlap of two that did not is kept. */
#include <string.h>

#include "base/sort.h"
#include "formats/rules/geometry.h"
#include "runtime/physics/internal.h"

#define PAIRS_AHEAD 16

static void refuse_crowd(Physics *physics, const Entity *example) {
    Diagnostics scope = physics->diagnostics;
    scope.object_id = example->id;
    physics->failed = true;
    diagnose_report(&scope,
                    &(Report){.rule = &rule_too_many_contacts,
                              .hint = "spread the objects out, or drop the colliders that nothing needs"},
                    "more than %d pairs of objects overlap at once, some near %.0f %.0f (in scene '%s')",
                    TROG_MAX_CONTACTS, example->motion->x, example->motion->y, physics->world->scene->name);
}

static Pair pair_of(Body *one, Body *other, bool lasting) {
    bool in_order = one->entity->id < other->entity->id;
    Body *first = in_order ? one : other;
    Body *second = in_order ? other : one;
    return (Pair){first, second, first->entity->id, second->entity->id, lasting};
}

static void add_pair(Physics *physics, Body *one, Body *other, bool lasting) {
    if (physics->failed) {
        return;
    }
    if (physics->new_pairs.count + physics->pairs.count >= TROG_MAX_CONTACTS) {
        refuse_crowd(physics, one->entity);
        return;
    }
    PHYSICS_PUSH(physics, &physics->new_pairs, pair_of(one, other, lasting));
}

void contacts_add_stop(Physics *physics, Body *one, Body *other) {
    if (one->hears_contacts || other->hears_contacts) {
        add_pair(physics, one, other, false);
    } else if (physics->unheard_stops.count < TROG_MAX_CONTACTS) {
        PHYSICS_PUSH(physics, &physics->unheard_stops, (Contact){one->entity, other->entity});
    }
}

/* A body, with what is needed to test it. */
typedef struct {
    const Body *body;
    const Vector *points;
    size_t point_count;
    Hull hull;
} Traveller;

static void describe(Traveller *traveller, const Physics *physics, const Body *body) {
    traveller->body = body;
    traveller->point_count = path_length(physics, body);
    traveller->points = traveller->point_count > 0 ? &physics->points.items[body->first_point] : NULL;
    traveller->hull = hull_of_body(body);
}

static Vector point_at(const Traveller *traveller, size_t index) {
    return index < traveller->point_count ? traveller->points[index] : traveller->body->settled;
}

/* Whether two bodies that began apart met on the way. The second is taken to have moved evenly in a line. */
static bool met_on_the_way(const Traveller *winding, const Traveller *straight) {
    double length = 0;
    for (size_t index = 0; index < winding->point_count; index++) {
        length += length_of(subtract(point_at(winding, index + 1), point_at(winding, index)));
    }
    Vector other = point_at(straight, 0);
    Vector other_motion = subtract(straight->body->settled, other);
    for (size_t index = 0; index < winding->point_count && length > 0; index++) {
        Vector motion = subtract(point_at(winding, index + 1), point_at(winding, index));
        Vector share = scaled(other_motion, length_of(motion) / length);
        Passage passage = hull_pass(&winding->hull, point_at(winding, index), subtract(motion, share),
                                    &straight->hull, other);
        if (passage != PASSAGE_CLEAR) {
            return passage == PASSAGE_ENTERS || index > 0;
        }
        other = add(other, share);
    }
    return false;
}

/* The one that changed later is tested against the other, so that the order of the search does not matter. */
Meeting contacts_test(const Physics *physics, const Body *first, const Body *second) {
    if (!bodies_meet(physics, first, second)) {
        return MEETING_NONE;
    }
    const Body *later = first->sequence > second->sequence ? first : second;
    const Body *earlier = later == first ? second : first;
    Traveller one;
    Traveller other;
    describe(&one, physics, later);
    describe(&other, physics, earlier);
    if (hull_pass(&one.hull, later->settled, (Vector){0, 0}, &other.hull, earlier->settled) ==
        PASSAGE_STARTS_INSIDE) {
        return MEETING_LASTS;
    }
    bool met =
        one.point_count >= other.point_count ? met_on_the_way(&one, &other) : met_on_the_way(&other, &one);
    return met ? MEETING_PASSED : MEETING_NONE;
}

static void test_pair(Physics *physics, Body *first, Body *second) {
    Meeting meeting = contacts_test(physics, first, second);
    if (meeting != MEETING_NONE) {
        Body *later = first->sequence > second->sequence ? first : second;
        add_pair(physics, later, later == first ? second : first, meeting == MEETING_LASTS);
    }
}

static int compare_ids(int64_t first, int64_t second) {
    return (first > second) - (first < second);
}

static int compare_pairs(const void *first, const void *second) {
    const Pair *one = first;
    const Pair *other = second;
    return one->first_id != other->first_id ? compare_ids(one->first_id, other->first_id)
                                            : compare_ids(one->second_id, other->second_id);
}

static bool rests(const Physics *physics, const Body *body) {
    return body->entity && !has_changed(physics, body);
}

static void forget_changed(Physics *physics) {
    size_t kept = 0;
    for (size_t index = 0; index < physics->pairs.count; index++) {
        if (index + PAIRS_AHEAD < physics->pairs.count) {
            __builtin_prefetch(&physics->pairs.items[index + PAIRS_AHEAD].first->entity);
            __builtin_prefetch(&physics->pairs.items[index + PAIRS_AHEAD].first->sequence);
        }
        Pair pair = physics->pairs.items[index];
        if (pair.lasting && rests(physics, pair.first) && rests(physics, pair.second)) {
            physics->pairs.items[kept++] = pair;
        }
    }
    physics->pairs.count = kept;
}

/* Deals them into about as many buckets by their first ids, which leaves little to compare. */
static bool sort_new_pairs(Physics *physics) {
    const Pair *pairs = physics->new_pairs.items;
    size_t count = physics->new_pairs.count;
    if (!PHYSICS_RESERVE(physics, &physics->sorted_pairs, count) ||
        !PHYSICS_RESERVE(physics, &physics->bucket_ends, count + 1)) {
        return false;
    }
    int64_t least = pairs[0].first_id;
    int64_t most = least;
    for (size_t index = 1; index < count; index++) {
        least = pairs[index].first_id < least ? pairs[index].first_id : least;
        most = pairs[index].first_id > most ? pairs[index].first_id : most;
    }
    int shift = 0;
    while ((uint64_t)(most - least) >> shift >= count) {
        shift++;
    }
    /* Each entry is its bucket's start, until the pairs have been dealt. */
    uint32_t *ends = memset(physics->bucket_ends.items, 0, (count + 1) * sizeof *ends);
    for (size_t index = 0; index < count; index++) {
        ends[((pairs[index].first_id - least) >> shift) + 1]++;
    }
    for (size_t bucket = 1; bucket < count; bucket++) {
        ends[bucket] += ends[bucket - 1];
    }
    Pair *sorted = physics->sorted_pairs.items;
    for (size_t index = 0; index < count; index++) {
        sorted[ends[(pairs[index].first_id - least) >> shift]++] = pairs[index];
    }
    for (size_t bucket = 0, start = 0; start < count; start = ends[bucket++]) {
        if (ends[bucket] - start > 1) {
            sort_stably(sorted + start, ends[bucket] - start, sizeof *sorted, compare_pairs);
        }
    }
    return true;
}

/* From the back, so that it needs no second array. */
static void merge_new_pairs(Physics *physics) {
    size_t old_left = physics->pairs.count;
    size_t new_left = physics->new_pairs.count;
    if (new_left == 0 || !PHYSICS_RESERVE(physics, &physics->pairs, old_left + new_left) ||
        !sort_new_pairs(physics)) {
        return;
    }
    Pair *pairs = physics->pairs.items;
    const Pair *added = physics->sorted_pairs.items;
    physics->pairs.count += new_left;
    while (new_left > 0) {
        Pair *place = &pairs[old_left + new_left - 1];
        bool take_old = old_left > 0 && compare_pairs(&pairs[old_left - 1], &added[new_left - 1]) > 0;
        *place = take_old ? pairs[--old_left] : added[--new_left];
    }
}

static void list_contacts(Physics *physics) {
    if (!PHYSICS_RESERVE(physics, &physics->contacts, physics->pairs.count)) {
        return;
    }
    for (size_t index = 0; index < physics->pairs.count; index++) {
        const Pair *pair = &physics->pairs.items[index];
        if (index == 0 || pair->first != pair[-1].first || pair->second != pair[-1].second) {
            physics->contacts.items[physics->contacts.count++] =
                (Contact){pair->first->entity, pair->second->entity};
        }
    }
}

void contacts_finish(Physics *physics) {
    forget_changed(physics);
    broad_phase_visit(physics, test_pair);
    if (!physics->failed) {
        merge_new_pairs(physics);
        list_contacts(physics);
    }
}
