/* The build cache. An item is a row whose id is half of its key, and whose seal is a hash of the whole key
 * and the data: so a damaged row, or one of another key, is never believed. One bit of the id keeps large
 * items apart, so that the small ones, which every build reads, share few pages. */
#include "trogc/compile/cache/cache.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/platform/threads.h"
#include "base/sort.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/cache/slabs.h"

enum {
    BUSY_TIMEOUT_MS = 2000,
    ROW_OVERHEAD_BYTES = 32,
    MOST_BYTES_OF_SMALL_ITEM = 2048
};

#define LARGE_ITEM_BIT (INT64_C(1) << 62)

/* The journal survives a kill. Flushing would add only safety from a power cut, which the seals give. */
static const char SETUP[] = "PRAGMA page_size = 16384; PRAGMA synchronous = OFF;";
static const char SCHEMA[] = "PRAGMA auto_vacuum = FULL;"
                             "CREATE TABLE IF NOT EXISTS items (id INTEGER PRIMARY KEY, made INTEGER,"
                             " seal INTEGER, data BLOB);";
static const char GET[] = "SELECT seal, data FROM items WHERE id = ?";
static const char GET_SEAL[] = "SELECT seal FROM items WHERE id = ?";
static const char DROP[] = "DELETE FROM items WHERE id = ?";
static const char PUT[] = "INSERT OR REPLACE INTO items (id, made, seal, data) VALUES (?, ?, ?, ?)";
static const char LIST_NEWEST_FIRST[] = "SELECT id, length(data) FROM items ORDER BY made DESC";

struct BuildCache {
    Arena arena;
    const char *path;
    Mutex mutex; /* guards all below */
    sqlite3 *database;
    sqlite3_stmt *get;
    sqlite3_stmt *get_seal;
    sqlite3_stmt *put;
    sqlite3_stmt *drop;
    LIST_OF(int64_t) in_use; /* as small ids */
    Slabs lent;
    bool writing;
    bool refused; /* busy, full or read-only: put nothing more */
    bool damaged;
};

const char *build_cache_file_path(Arena *arena, const char *project_folder, const char *name) {
    const char *folder = path_join(arena, project_folder, ".trog");
    const char *ignore_file = path_join(arena, folder, ".gitignore");
    if (!ignore_file) {
        return NULL;
    }
    if (!os_exists(ignore_file)) {
        (void)file_write(ignore_file, bytes_of_text("*\n"), UNHEARD);
    }
    /* SQLite would take a relative path that starts with "file:" for a URI. */
    return os_is_folder(folder) ? os_library_path(arena, path_join(arena, folder, name)) : NULL;
}

static bool went_well(BuildCache *cache, int status) {
    bool well = status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE;
    cache->damaged |= status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR ||
                      status == SQLITE_CONSTRAINT;
    /* A damaged header can say that the file is read-only. */
    cache->damaged |= status == SQLITE_READONLY;
    return well;
}

static bool execute(BuildCache *cache, const char *sql) {
    return went_well(cache, sqlite3_exec(cache->database, sql, NULL, NULL, NULL));
}

static bool prepare(BuildCache *cache, const char *sql, sqlite3_stmt **statement) {
    return went_well(cache, sqlite3_prepare_v2(cache->database, sql, -1, statement, NULL));
}

static bool connect_database(BuildCache *cache) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (!went_well(cache, sqlite3_open_v2(cache->path, &cache->database, flags, NULL))) {
        return false;
    }
    sqlite3_busy_timeout(cache->database, BUSY_TIMEOUT_MS);
    if (!execute(cache, SETUP)) {
        return false;
    }
    bool has_table = sqlite3_prepare_v2(cache->database, GET, -1, &cache->get, NULL) == SQLITE_OK;
    if (!has_table && !(execute(cache, SCHEMA) && prepare(cache, GET, &cache->get))) {
        return false;
    }
    /* One transaction for all reads spares each of them the file's locks. */
    return prepare(cache, GET_SEAL, &cache->get_seal) && prepare(cache, PUT, &cache->put) &&
           prepare(cache, DROP, &cache->drop) && execute(cache, "BEGIN");
}

static void disconnect_database(BuildCache *cache) {
    sqlite3_stmt **statements[] = {&cache->get, &cache->get_seal, &cache->put, &cache->drop};
    for (size_t index = 0; index < COUNT_OF(statements); index++) {
        sqlite3_finalize(*statements[index]);
        *statements[index] = NULL;
    }
    sqlite3_close(cache->database);
    cache->database = NULL;
    if (cache->damaged) {
        (void)os_remove(cache->path);
    }
}

BuildCache *build_cache_open(const char *project_folder) {
    BuildCache *cache = memory_allocate_zeroed(1, sizeof *cache);
    if (!cache) {
        return NULL;
    }
    cache->path = build_cache_file_path(&cache->arena, project_folder, "cache.db");
    bool connected = cache->path && connect_database(cache);
    if (!connected && cache->damaged) {
        disconnect_database(cache);
        cache->damaged = false;
        connected = connect_database(cache);
    }
    if (connected) {
        mutex_init(&cache->mutex);
        return cache;
    }
    disconnect_database(cache);
    arena_free(&cache->arena);
    memory_free(cache);
    return NULL;
}

static int64_t seal_of(Hash key, Bytes data) {
    return (int64_t)key_with_hash(key, hash_bytes(data)).low;
}

static int64_t small_id(Hash key) {
    return (int64_t)(key.low % (uint64_t)LARGE_ITEM_BIT);
}

static int64_t large_id(Hash key) {
    return small_id(key) + LARGE_ITEM_BIT;
}

void build_cache_keep(BuildCache *cache, Hash key) {
    if (!cache) {
        return;
    }
    mutex_lock(&cache->mutex);
    LIST_ADD(&cache->arena, &cache->in_use, small_id(key));
    mutex_unlock(&cache->mutex);
}

/* Runs a statement that takes an id, and says whether it gave a row. The caller resets it. */
static bool step_with_id(BuildCache *cache, sqlite3_stmt *statement, int64_t id) {
    sqlite3_bind_int64(statement, 1, id);
    int status = sqlite3_step(statement);
    return went_well(cache, status) && status == SQLITE_ROW;
}

static void drop(BuildCache *cache, int64_t id) {
    step_with_id(cache, cache->drop, id);
    sqlite3_reset(cache->drop);
}

/* An item as it is being read. */
typedef struct {
    Hash key;
    Buffer *buffer; /* takes the data; if NULL, the cache's slabs do */
    Bytes data;
    int64_t seal;
} Item;

static uint8_t *make_room(BuildCache *cache, Item *item, int size) {
    uint8_t *room =
        item->buffer ? buffer_extend(item->buffer, (size_t)size) : slabs_take(&cache->lent, (size_t)size);
    item->data = (Bytes){room, room ? (size_t)size : 0};
    return room;
}

static bool read_small(BuildCache *cache, Item *item) {
    bool found = step_with_id(cache, cache->get, small_id(item->key));
    if (found) {
        item->seal = sqlite3_column_int64(cache->get, 0);
        const void *data = sqlite3_column_blob(cache->get, 1);
        uint8_t *room = data ? make_room(cache, item, sqlite3_column_bytes(cache->get, 1)) : NULL;
        if (room) {
            memcpy(room, data, item->data.size);
        }
    }
    sqlite3_reset(cache->get);
    return found;
}

/* A query would first gather the data in memory of its own. */
static bool read_large(BuildCache *cache, Item *item) {
    int64_t id = large_id(item->key);
    bool found = step_with_id(cache, cache->get_seal, id);
    item->seal = found ? sqlite3_column_int64(cache->get_seal, 0) : 0;
    sqlite3_reset(cache->get_seal);
    sqlite3_blob *blob = NULL;
    if (!found ||
        !went_well(cache, sqlite3_blob_open(cache->database, "main", "items", "data", id, 0, &blob))) {
        return false;
    }
    int size = sqlite3_blob_bytes(blob);
    uint8_t *room = make_room(cache, item, size);
    found = room && went_well(cache, sqlite3_blob_read(blob, room, size, 0));
    sqlite3_blob_close(blob);
    return found;
}

static bool read_item(BuildCache *cache, Item *item) {
    if (!cache) {
        return false;
    }
    mutex_lock(&cache->mutex);
    bool found = read_small(cache, item) || read_large(cache, item);
    if (found) {
        LIST_ADD(&cache->arena, &cache->in_use, small_id(item->key));
    }
    mutex_unlock(&cache->mutex);
    return found && item->seal == seal_of(item->key, item->data);
}

bool build_cache_get(BuildCache *cache, Hash key, Buffer *bytes) {
    if (bytes->failed) {
        buffer_free(bytes);
    }
    bytes->size = 0;
    return read_item(cache, &(Item){.key = key, .buffer = bytes});
}

bool build_cache_lend(BuildCache *cache, Hash key, Bytes *bytes) {
    Item item = {.key = key};
    bool found = read_item(cache, &item);
    *bytes = item.data;
    return found;
}

static bool insert(BuildCache *cache, Hash key, Bytes data) {
    /* Two readers that each waited to become the writer would wait for ever, so the reading ends first. */
    if (!cache->writing && !execute(cache, "COMMIT; BEGIN IMMEDIATE")) {
        return false;
    }
    cache->writing = true;
    bool is_large = data.size > MOST_BYTES_OF_SMALL_ITEM;
    drop(cache, is_large ? small_id(key) : large_id(key));
    sqlite3_bind_int64(cache->put, 1, is_large ? large_id(key) : small_id(key));
    sqlite3_bind_int64(cache->put, 2, os_wall_clock_ns());
    sqlite3_bind_int64(cache->put, 3, seal_of(key, data));
    int status = sqlite3_bind_blob64(cache->put, 4, data.data, data.size, SQLITE_STATIC);
    if (status == SQLITE_OK) {
        status = sqlite3_step(cache->put);
    }
    sqlite3_reset(cache->put);
    sqlite3_clear_bindings(cache->put);
    return status == SQLITE_TOOBIG || went_well(cache, status);
}

void build_cache_put(BuildCache *cache, Hash key, const Buffer *bytes) {
    if (!cache || bytes->failed) {
        return;
    }
    build_cache_keep(cache, key);
    mutex_lock(&cache->mutex);
    cache->refused = cache->refused || !insert(cache, key, buffer_bytes(bytes));
    mutex_unlock(&cache->mutex);
}

static int compare_ids(const void *first, const void *second) {
    int64_t one = *(const int64_t *)first;
    int64_t other = *(const int64_t *)second;
    return (one > other) - (one < other);
}

static void evict(BuildCache *cache, uint64_t spare_bytes) {
    sqlite3_stmt *list = NULL;
    if (cache->arena.failed || !prepare(cache, LIST_NEWEST_FIRST, &list)) {
        return;
    }
    sort_stably(cache->in_use.items, cache->in_use.count, sizeof(int64_t), compare_ids);
    uint64_t unused_bytes = 0;
    int status = sqlite3_step(list);
    for (; status == SQLITE_ROW; status = sqlite3_step(list)) {
        int64_t id = sqlite3_column_int64(list, 0);
        int64_t small = id & ~LARGE_ITEM_BIT;
        if (bsearch(&small, cache->in_use.items, cache->in_use.count, sizeof id, compare_ids)) {
            continue;
        }
        unused_bytes += (uint64_t)sqlite3_column_int64(list, 1) + ROW_OVERHEAD_BYTES;
        if (unused_bytes > spare_bytes) {
            drop(cache, id);
        }
    }
    went_well(cache, status);
    sqlite3_finalize(list);
}

void build_cache_close(BuildCache *cache, uint64_t spare_bytes) {
    if (!cache) {
        return;
    }
    if (cache->writing && !cache->refused) {
        OsFileInfo info;
        if (os_file_info(cache->path, &info) == 0 && info.size > spare_bytes) {
            evict(cache, spare_bytes);
        }
        execute(cache, "COMMIT");
    }
    disconnect_database(cache);
    mutex_destroy(&cache->mutex);
    slabs_free(&cache->lent);
    arena_free(&cache->arena);
    memory_free(cache);
}
