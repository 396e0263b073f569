/* Keys for the cache: a hash of everything that a product depends on. */
#ifndef TROGC_COMPILE_CACHE_KEY_H
#define TROGC_COMPILE_CACHE_KEY_H

#include "base/hash.h"

/* Each gives the key that also depends on the value. None can fail. */
Hash key_with_hash(Hash key, Hash hash);
Hash key_with_number(Hash key, uint64_t number);
Hash key_with_text(Hash key, const char *text); /* accepts NULL */

#endif
