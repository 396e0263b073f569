/* Which colliders meet, by their `group` and `meets`.
 *
 * Colliders with the same two lists share a number, their filter, and a table says which filters meet. Filter
 * 0 has neither list. The last stands for all that found no room: the table lets it meet everything, and the
 * names are compared for each pair. */
#include "base/strings.h"
#include "runtime/physics/internal.h"

#define LAST_FILTER (MAX_FILTERS - 1)

static bool admits(const Collider *collider, const Collider *other) {
    for (size_t met = 0; met < collider->meets.count; met++) {
        for (size_t group = 0; group < other->groups.count; group++) {
            if (string_equal(collider->meets.items[met], other->groups.items[group])) {
                return true;
            }
        }
    }
    return collider->meets.count == 0;
}

static bool colliders_meet(const Collider *first, const Collider *second) {
    return admits(first, second) && admits(second, first);
}

static bool are_same(StringList first, StringList second) {
    bool same = first.count == second.count;
    for (size_t index = 0; same && first.items != second.items && index < first.count; index++) {
        same = string_equal(first.items[index], second.items[index]);
    }
    return same;
}

static void add_filter(Filters *filters, const Collider *collider) {
    uint8_t added = filters->count++;
    filters->examples[added] = collider;
    filters->meets[added] = UINT64_C(1) << LAST_FILTER;
    for (uint8_t filter = 0; filter <= added; filter++) {
        if (colliders_meet(collider, filters->examples[filter])) {
            filters->meets[added] |= UINT64_C(1) << filter;
            filters->meets[filter] |= UINT64_C(1) << added;
        }
    }
}

void filters_open(Filters *filters) {
    static const Collider plain = {0};
    add_filter(filters, &plain);
    filters->meets[LAST_FILTER] = UINT64_MAX;
}

/* A collider's record lasts as long as the scene, so it can stand for its filter. */
uint8_t filter_of(Filters *filters, const Collider *collider) {
    uint8_t filter = 0;
    while (filter < filters->count && !(are_same(filters->examples[filter]->groups, collider->groups) &&
                                        are_same(filters->examples[filter]->meets, collider->meets))) {
        filter++;
    }
    if (filter == filters->count && filter < LAST_FILTER) {
        add_filter(filters, collider);
    }
    return filter;
}

bool bodies_meet(const Physics *physics, const Body *first, const Body *second) {
    if (first->filter == LAST_FILTER || second->filter == LAST_FILTER) {
        return colliders_meet(first->entity->collider, second->entity->collider);
    }
    return filters_may_meet(&physics->filters, first->filter, second->filter);
}
