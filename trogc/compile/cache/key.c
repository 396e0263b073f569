/* Keys for the cache. */
#include "trogc/compile/cache/key.h"

#include "base/strings.h"

Hash key_with_hash(Hash key, Hash hash) {
    const Hash both[] = {key, hash};
    return hash_bytes((Bytes){(const uint8_t *)both, sizeof both});
}

Hash key_with_number(Hash key, uint64_t number) {
    return key_with_hash(key, (Hash){.low = number});
}

Hash key_with_text(Hash key, const char *text) {
    return key_with_hash(key, text ? hash_bytes(bytes_of_text(text)) : (Hash){0});
}
