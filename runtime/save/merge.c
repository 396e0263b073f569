#include "runtime/save/merge.h"

Entries merge_entries(SaveWork *work, const Entries *first, const Entries *now, const Entries *new_first) {
    if (entries_same(first, new_first)) {
        return *now;
    }
    if (entries_same(first, now)) {
        return *new_first;
    }
    Entries merged = {0};
    Entries lists[3];
    bool are_lists = entries_get_list(first, &lists[0]) && entries_get_list(now, &lists[1]) &&
                     entries_get_list(new_first, &lists[2]);
    if (are_lists) {
        merge_list(work, &lists[0], &lists[1], &lists[2], &merged);
    }
    for (size_t index = 0; index < now->count; index++) {
        Entry entry = now->items[index];
        if (datum_same(entry.value, entries_get(first, entry.key))) {
            entry.value = entries_get(new_first, entry.key);
        }
        if (entry.value.kind != DATUM_ABSENT && !(are_lists && datum_is_index(entry.key))) {
            WORK_ADD(work, &merged, entry);
        }
    }
    for (size_t index = 0; index < new_first->count; index++) {
        Entry entry = new_first->items[index];
        if (entries_get(first, entry.key).kind == DATUM_ABSENT &&
            entries_get(now, entry.key).kind == DATUM_ABSENT && !(are_lists && datum_is_index(entry.key))) {
            WORK_ADD(work, &merged, entry);
        }
    }
    entries_sort(&merged);
    return merged;
}
