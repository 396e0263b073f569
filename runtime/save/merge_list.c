/* Merging a list that both play and an edit have changed. Its items are known by what they are, since either
 * may have shifted them. The result has play's order. */
#include "runtime/save/matching.h"
#include "runtime/save/merge.h"

static bool has_nodes(const Entries *list) {
    for (size_t index = 0; index < list->count; index++) {
        if (list->items[index].value.kind == DATUM_NODE) {
            return true;
        }
    }
    return false;
}

static void link_common_ends(Matching *matching, const Entries *old, const Entries *new) {
    size_t shorter = old->count < new->count ? old->count : new->count;
    size_t start = 0;
    for (; start < shorter && datum_same(old->items[start].value, new->items[start].value); start++) {
        matching_link(matching, start, start);
    }
    for (size_t back = 1; start + back <= shorter && datum_same(old->items[old->count - back].value,
                                                                new->items[new->count - back].value);
         back++) {
        matching_link(matching, old->count - back, new->count - back);
    }
}

/* An item has been replaced where two that are left over follow the same matched neighbour. */
static void link_replaced(Matching *matching, const Entries *old, const Entries *new) {
    for (size_t index = 0; index < old->count; index++) {
        size_t before = index > 0 ? matching->links[SIDE_OLD][index - 1] : 0;
        size_t place = index > 0 ? before + 1 : 0;
        if (before != UNMATCHED && place < new->count && matching->links[SIDE_OLD][index] == UNMATCHED &&
            matching->links[SIDE_NEW][place] == UNMATCHED &&
            old->items[index].value.kind != DATUM_NODE &&new->items[place].value.kind != DATUM_NODE) {
            matching_link(matching, index, place);
        }
    }
}

/* Whether it is a list of names: strings, of which none comes twice. */
static bool names_things(SaveWork *work, const Entries *list) {
    Entries sorted = {work_allocate(work, list->count, sizeof(Entry)), list->count};
    for (size_t index = 0; index < list->count; index++) {
        sorted.items[index].key = list->items[index].value;
    }
    entries_sort(&sorted);
    for (size_t index = 0; index < sorted.count; index++) {
        if (sorted.items[index].key.kind != DATUM_STRING ||
            (index > 0 && datum_same(sorted.items[index - 1].key, sorted.items[index].key))) {
            return false;
        }
    }
    return true;
}

/* Whether the items differ in place, as in a row of a grid, and have not just moved. */
static bool has_kept_places(SaveWork *work, const Entries *old, const Entries *new) {
    return old->count == new->count && !has_nodes(old) && !has_nodes(new) && !names_things(work, old);
}

static Matching align(SaveWork *work, const Entries *old, const Entries *new) {
    Matching matching = matching_begin(work, old->count, new->count);
    if (has_kept_places(work, old, new)) {
        for (size_t index = 0; index < old->count; index++) {
            matching_link(&matching, index, index);
        }
        return matching;
    }
    link_common_ends(&matching, old, new);
    const Entries *lists[] = {old, new};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (size_t index = 0; index < lists[side]->count; index++) {
            matching.keys[side][index] = datum_hash(lists[side]->items[index].value);
        }
    }
    matching_pass(&matching, false);
    link_replaced(&matching, old, new);
    return matching;
}

typedef struct {
    SaveWork *work;
    const Entries *new_first;
    Matching played; /* from `first` to `now` */
    Matching edited; /* from `first` to `new_first` */
    Entries *merged;
    int64_t length;
} ListMerge;

static void append(ListMerge *merge, Datum value) {
    WORK_ADD(merge->work, merge->merged, (Entry){{DATUM_INTEGER, .integer = ++merge->length}, value});
}

/* Appends what the edit has added from `place` on, up to the next item that is still in play's list. */
static void append_added(ListMerge *merge, size_t place) {
    for (; place < merge->new_first->count; place++) {
        size_t origin = merge->edited.links[SIDE_NEW][place];
        if (origin == UNMATCHED) {
            append(merge, merge->new_first->items[place].value);
        } else if (merge->played.links[SIDE_OLD][origin] != UNMATCHED) {
            return;
        }
    }
}

void merge_list(SaveWork *work, const Entries *first, const Entries *now, const Entries *new_first,
                Entries *merged) {
    ListMerge merge = {work, new_first, align(work, first, now), align(work, first, new_first), merged, 0};
    append_added(&merge, 0);
    for (size_t index = 0; index < now->count; index++) {
        size_t origin = merge.played.links[SIDE_NEW][index];
        size_t place = origin == UNMATCHED ? UNMATCHED : merge.edited.links[SIDE_OLD][origin];
        if (origin == UNMATCHED || !datum_same(now->items[index].value, first->items[origin].value)) {
            append(&merge, now->items[index].value);
        } else if (place != UNMATCHED) {
            append(&merge, new_first->items[place].value);
        }
        if (place != UNMATCHED) {
            append_added(&merge, place + 1);
        }
    }
}
