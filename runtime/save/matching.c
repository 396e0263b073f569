#include "runtime/save/matching.h"

#include "base/sort.h"

typedef struct Ranked {
    uint64_t key;
    size_t index;
} Ranked;

Matching matching_begin(SaveWork *work, size_t old_count, size_t new_count) {
    Matching matching = {.counts = {old_count, new_count}};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        size_t count = matching.counts[side];
        matching.links[side] = work_allocate(work, count, sizeof(size_t));
        matching.keys[side] = work_allocate(work, count, sizeof(uint64_t));
        matching.ranked[side] = work_allocate(work, count, sizeof(Ranked));
        for (size_t index = 0; index < count; index++) {
            matching.links[side][index] = UNMATCHED;
        }
    }
    return matching;
}

void matching_link(Matching *matching, size_t old, size_t new) {
    assert(matching->links[SIDE_OLD][old] == UNMATCHED && matching->links[SIDE_NEW][new] == UNMATCHED);
    matching->links[SIDE_OLD][old] = new;
    matching->links[SIDE_NEW][new] = old;
}

static int compare_ranked(const void *first, const void *second) {
    const Ranked *one = first;
    const Ranked *other = second;
    return (one->key > other->key) - (one->key < other->key);
}

/* Sorts those that take part, and gives the end of them. */
static const Ranked *rank(const Matching *matching, Side side) {
    Ranked *ranked = matching->ranked[side];
    size_t count = 0;
    for (size_t index = 0; index < matching->counts[side]; index++) {
        if (matching->links[side][index] == UNMATCHED && matching->keys[side][index] != 0) {
            ranked[count++] = (Ranked){matching->keys[side][index], index};
        }
    }
    sort_stably(ranked, count, sizeof *ranked, compare_ranked);
    return ranked + count;
}

static size_t count_with_key(const Ranked *start, const Ranked *end, uint64_t key) {
    size_t count = 0;
    while (start + count < end && start[count].key == key) {
        count++;
    }
    return count;
}

void matching_pass(Matching *matching, bool only_unique) {
    const Ranked *old = matching->ranked[SIDE_OLD];
    const Ranked *new = matching->ranked[SIDE_NEW];
    const Ranked *old_end = rank(matching, SIDE_OLD);
    const Ranked *new_end = rank(matching, SIDE_NEW);
    while (old < old_end && new < new_end) {
        uint64_t key = old->key < new->key ? old->key : new->key;
        size_t old_count = count_with_key(old, old_end, key);
        size_t new_count = count_with_key(new, new_end, key);
        bool is_sure = !only_unique || (old_count == 1 && new_count == 1);
        for (size_t index = 0; is_sure && index < old_count && index < new_count; index++) {
            matching_link(matching, old[index].index, new[index].index);
        }
        old += old_count;
        new += new_count;
    }
}
