/* A merge sort. Where there is no memory for half of the items, it merges in place, which is far slower. */
#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

#define STACK_BYTES 2048

typedef struct {
    size_t size;
    Comparison *compare;
    char *spare; /* may be NULL */
} Sort;

/* Most items are pointers, which a copy of known size moves without a call. */
static void copy_item(const Sort *sort, char *to, const char *from) {
    if (sort->size == sizeof(void *)) {
        memcpy(to, from, sizeof(void *));
    } else {
        memcpy(to, from, sort->size);
    }
}

static void merge(const Sort *sort, char *first, const char *middle, const char *end) {
    const char *left = memcpy(sort->spare, first, (size_t)(middle - first));
    const char *left_end = left + (middle - first);
    for (const char *right = middle; left < left_end && right < end; first += sort->size) {
        const char **taken = sort->compare(left, right) > 0 ? &right : &left;
        copy_item(sort, first, *taken);
        *taken += sort->size;
    }
    memcpy(first, left, (size_t)(left_end - left));
}

static void merge_in_place(const Sort *sort, const char *first, char *middle, const char *end) {
    for (; middle < end; middle += sort->size) {
        for (char *item = middle; item > first && sort->compare(item - sort->size, item) > 0;
             item -= sort->size) {
            for (char *byte = item; byte < item + sort->size; byte++) {
                char kept = *byte;
                *byte = *(byte - sort->size);
                *(byte - sort->size) = kept;
            }
        }
    }
}

static void sort_run(const Sort *sort, char *first, size_t count) {
    if (count < 2) {
        return;
    }
    char *middle = first + count / 2 * sort->size;
    sort_run(sort, first, count / 2);
    sort_run(sort, middle, count - count / 2);
    if (sort->compare(middle - sort->size, middle) <= 0) {
        return;
    }
    if (sort->spare) {
        merge(sort, first, middle, first + count * sort->size);
    } else {
        merge_in_place(sort, first, middle, first + count * sort->size);
    }
}

void sort_stably(void *items, size_t count, size_t size, Comparison *compare) {
    max_align_t nearby[STACK_BYTES / sizeof(max_align_t)];
    bool is_small = count / 2 * size <= sizeof nearby;
    void *allocated = is_small ? NULL : memory_allocate(count / 2 * size);
    sort_run(&(Sort){size, compare, is_small ? (void *)nearby : allocated}, items, count);
    memory_free(allocated);
}
