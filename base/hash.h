/* Content hashes, and a table from strings to pointers. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/arena.h"
#include "base/buffer.h"

/* XXH3, 128 bits. */
typedef struct {
    uint64_t low;
    uint64_t high;
} Hash;

Hash hash_bytes(Bytes bytes);
bool hash_equal(Hash first, Hash second);

/* All zero is empty. It cannot be walked, so its order never reaches any output: keep a list beside it. */
typedef struct {
    struct StringMapSlot *slots;
    size_t capacity;
    size_t count;
} StringMap;

void *string_map_get(const StringMap *map, const char *key); /* NULL if absent */
/* Borrows the key, and replaces an earlier value. */
bool string_map_put(Arena *arena, StringMap *map, const char *key, void *value);

#endif
