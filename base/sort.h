/* Sorting with one result. qsort leaves equal items in an order that differs between C libraries. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <stddef.h>

typedef int Comparison(const void *first, const void *second);

/* As qsort, but equal items keep their order. It cannot fail, and accepts NULL for no items. */
void sort_stably(void *items, size_t count, size_t size, Comparison *compare);

#endif
