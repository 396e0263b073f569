#include "base/hash.h"

#include <string.h>
#include <xxhash.h>

struct StringMapSlot {
    const char *key;
    void *value;
    uint64_t hash;
};

Hash hash_bytes(Bytes bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
    return (Hash){.low = hash.low64, .high = hash.high64};
}

bool hash_equal(Hash first, Hash second) {
    return first.low == second.low && first.high == second.high;
}

/* The key's slot, or the empty one where it belongs. */
static struct StringMapSlot *find_slot(const StringMap *map, const char *key, uint64_t hash) {
    size_t mask = map->capacity - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
        struct StringMapSlot *slot = &map->slots[index];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0)) {
            return slot;
        }
    }
}

void *string_map_get(const StringMap *map, const char *key) {
    return map->count ? find_slot(map, key, XXH3_64bits(key, strlen(key)))->value : NULL;
}

static bool grow(Arena *arena, StringMap *map) {
    StringMap grown = {.capacity = map->capacity ? map->capacity * 2 : 8, .count = map->count};
    grown.slots = arena_allocate(arena, grown.capacity, sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (size_t index = 0; index < map->capacity; index++) {
        const struct StringMapSlot *slot = &map->slots[index];
        if (slot->key) {
            *find_slot(&grown, slot->key, slot->hash) = *slot;
        }
    }
    *map = grown;
    return true;
}

bool string_map_put(Arena *arena, StringMap *map, const char *key, void *value) {
    if (!key || (map->count * 3 >= map->capacity * 2 && !grow(arena, map))) {
        return false;
    }
    uint64_t hash = XXH3_64bits(key, strlen(key));
    struct StringMapSlot *slot = find_slot(map, key, hash);
    map->count += slot->key == NULL;
    *slot = (struct StringMapSlot){key, value, hash};
    return true;
}
