/* The build cache: bytes by key, in an SQLite file in the project's .trog folder.
 *
 * It can only save time, so nothing here reports a failure: what is missing or damaged is a miss, and a
 * damaged file is started afresh. Every function accepts a NULL cache, and threads may share one. */
#ifndef TROGC_COMPILE_CACHE_CACHE_H
#define TROGC_COMPILE_CACHE_CACHE_H

#include "base/hash.h"

typedef struct BuildCache BuildCache;

/* The path of a file in the project's .trog folder, which is made if need be. NULL if it cannot be. */
const char *build_cache_file_path(Arena *arena, const char *project_folder, const char *name);

BuildCache *build_cache_open(const char *project_folder); /* NULL if there can be none */
/* Replaces the buffer's contents. */
bool build_cache_get(BuildCache *cache, Hash key, Buffer *bytes);
/* The same for bulky data, which stays in memory until the cache is closed. */
bool build_cache_lend(BuildCache *cache, Hash key, Bytes *bytes);
void build_cache_put(BuildCache *cache, Hash key, const Buffer *bytes); /* ignores a buffer that has failed */
/* Says that an item is in use, as getting or putting it does. */
void build_cache_keep(BuildCache *cache, Hash key);
/* Stores what was put. Of the items not in use it keeps the newest, up to `spare_bytes`. */
void build_cache_close(BuildCache *cache, uint64_t spare_bytes);

#endif
