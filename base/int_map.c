/* Open addressing with linear probing. A removal shifts later keys back, so there are no tombstones and a map
 * whose keys come and go stays as quick as a new one. */
#include "base/int_map.h"

#include <assert.h>

#include "base/memory.h"

#define SMALLEST_CAPACITY 16

/* Fibonacci hashing: the product's top bits depend on every bit of the key. */
static size_t home_of(const IntMap *map, uint64_t key) {
    return (size_t)((key * 0x9e3779b97f4a7c15U) >> (64 - __builtin_ctzll(map->capacity)));
}

/* The key's slot, or the free one where it would go. */
static IntMapSlot *slot_for(const IntMap *map, uint64_t key) {
    assert(map->count < map->capacity);
    size_t index = home_of(map, key);
    while (map->slots[index].value && map->slots[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

void *int_map_get(const IntMap *map, uint64_t key) {
    return map->count > 0 ? slot_for(map, key)->value : NULL;
}

bool int_map_reserve(IntMap *map, size_t count) {
    if (count <= map->capacity / 2) {
        return true;
    }
    if (count > SIZE_MAX / 4 / sizeof(IntMapSlot)) {
        return false;
    }
    IntMap grown = {.capacity = SMALLEST_CAPACITY, .count = map->count};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }
    grown.slots = memory_allocate_zeroed(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (size_t index = 0; index < map->capacity; index++) {
        if (map->slots[index].value) {
            *slot_for(&grown, map->slots[index].key) = map->slots[index];
        }
    }
    memory_free(map->slots);
    *map = grown;
    return true;
}

bool int_map_put(IntMap *map, uint64_t key, void *value) {
    assert(value);
    if (map->count == map->capacity / 2 && !int_map_get(map, key) && !int_map_reserve(map, map->count + 1)) {
        return false;
    }
    IntMapSlot *slot = slot_for(map, key);
    map->count += !slot->value;
    *slot = (IntMapSlot){key, value};
    return true;
}

void int_map_remove(IntMap *map, uint64_t key) {
    IntMapSlot *slot = map->count > 0 ? slot_for(map, key) : NULL;
    if (!slot || !slot->value) {
        return;
    }
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(slot - map->slots);
    for (size_t index = (gap + 1) & mask; map->slots[index].value; index = (index + 1) & mask) {
        bool probed_past_gap =
            ((index - home_of(map, map->slots[index].key)) & mask) >= ((index - gap) & mask);
        if (probed_past_gap) {
            map->slots[gap] = map->slots[index];
            gap = index;
        }
    }
    map->slots[gap].value = NULL;
    map->count--;
}

void int_map_free(IntMap *map) {
    memory_free(map->slots);
    *map = (IntMap){0};
}
