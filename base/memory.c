#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *memory_allocate(size_t size) {
    return malloc(size ? size : 1);
}

void *memory_allocate_zeroed(size_t count, size_t size) {
    return calloc(count ? count : 1, size ? size : 1);
}

void *memory_resize(void *block, size_t size) {
    return realloc(block, size ? size : 1);
}

void memory_free(void *block) {
    free(block);
}

char *memory_copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = memory_allocate(size);
    if (copy) {
        memcpy(copy, text, size);
    }
    return copy;
}

bool memory_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) {
        return true;
    }
    if (needed > SIZE_MAX / 2 / item_size) {
        return false;
    }
    size_t grown = *capacity ? *capacity * 2 : 8;
    if (grown < needed) {
        grown = needed;
    }
    /* Copied, not cast, because the caller's pointer is not a void pointer. */
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = memory_resize(items, grown * item_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
