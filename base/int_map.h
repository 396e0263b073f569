/* A hash table from 64-bit integers to pointers. */
#ifndef BASE_INT_MAP_H
#define BASE_INT_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value; /* NULL: the slot is free */
} IntMapSlot;

/* All zero is empty. It cannot be walked, so its order never reaches any output: keep a list beside it. */
typedef struct {
    IntMapSlot *slots;
    size_t capacity; /* 0, or a power of two that is at least twice the count */
    size_t count;
} IntMap;

void *int_map_get(const IntMap *map, uint64_t key); /* NULL if absent */
/* Replaces an earlier value. `value` is not NULL. False if memory runs out, which leaves the map as it was.
 */
bool int_map_put(IntMap *map, uint64_t key, void *value);
/* Makes room, so that no put can fail until the map holds `count` keys. */
bool int_map_reserve(IntMap *map, size_t count);
void int_map_remove(IntMap *map, uint64_t key); /* accepts an absent key */
void int_map_free(IntMap *map);                 /* leaves it empty and usable */

#endif
