/* The one allocation point, so that tests can make any allocation fail. Each returns NULL on failure. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A size of 0 still gives a pointer, so NULL always means failure. */
void *memory_allocate(size_t size);
void *memory_allocate_zeroed(size_t count, size_t size);
/* On failure the old block is untouched. */
void *memory_resize(void *block, size_t size);
void memory_free(void *block); /* accepts NULL */
char *memory_copy_string(const char *text);

/* Grows the heap array whose pointer is at `items_address` until it holds `needed` items. New items are
 * not cleared. */
bool memory_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size);

#endif
