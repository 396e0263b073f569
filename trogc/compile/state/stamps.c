/* Knowing a file's content hash without reading it again. */
#include "trogc/compile/state/stamps.h"

#include <errno.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#define SECOND_NS INT64_C(1000000000)
/* Linux stamps files from a clock that ticks every 10 ms at worst; FAT keeps only every other second. */
#define FINE_TICK_NS (SECOND_NS / 20)
#define COARSE_TICK_NS (3 * SECOND_NS)

enum {
    PIECE_SIZE = 64 * 1024
};

/* Stamps are found by device and inode, so they serve whichever way a run spells the path. */
static uint64_t stamp_key(const OsFileInfo *info) {
    const uint64_t both[] = {info->device, info->inode};
    return hash_bytes((Bytes){(const uint8_t *)both, sizeof both}).low;
}

static bool stamps_equal(const OsFileInfo *first, const OsFileInfo *second) {
    return first->size == second->size && first->modified_ns == second->modified_ns &&
           first->changed_ns == second->changed_ns && first->inode == second->inode &&
           first->device == second->device;
}

bool file_state_settled_by(const FileState *state, int64_t wall_clock_ns) {
    const OsFileInfo *info = &state->info;
    int64_t tick_ns = info->changed_ns % SECOND_NS == 0 ? COARSE_TICK_NS : FINE_TICK_NS;
    return info->changed_ns < wall_clock_ns - tick_ns && info->modified_ns < wall_clock_ns - tick_ns;
}

FileState file_state_take(const Stamps *stamps, const char *path) {
    FileState state = {.path = path};
    int64_t now_ns = os_wall_clock_ns();
    if (os_file_info(path, &state.info) != 0) {
        return (FileState){.path = path};
    }
    state.exists = true;
    state.settled = file_state_settled_by(&state, now_ns);
    const FileState *known = stamps ? int_map_get(&stamps->states, stamp_key(&state.info)) : NULL;
    if (known && stamps_equal(&known->info, &state.info)) {
        state.hash = known->hash;
        state.hashed = true;
        state.remembered = true;
    }
    return state;
}

/* Gives what hash_bytes would, without holding the whole file. */
static int hash_open_file(OsFile file, uint64_t size, Hash *hash) {
    uint8_t piece[PIECE_SIZE];
    XXH3_state_t hasher;
    XXH3_INITSTATE(&hasher);
    XXH3_128bits_reset(&hasher);
    for (uint64_t offset = 0; offset < size; offset += PIECE_SIZE) {
        size_t length = size - offset < PIECE_SIZE ? (size_t)(size - offset) : PIECE_SIZE;
        int error = os_read_at(file, offset, piece, length);
        if (error != 0) {
            return error;
        }
        XXH3_128bits_update(&hasher, piece, length);
    }
    XXH128_hash_t digest = XXH3_128bits_digest(&hasher);
    *hash = (Hash){.low = digest.low64, .high = digest.high64};
    return 0;
}

int file_state_hash(FileState *state) {
    if (state->hashed) {
        return 0;
    }
    OsFile file;
    OsFileInfo info;
    int error = state->exists ? os_open_for_reading(state->path, &file, &info) : ENOENT;
    if (error == 0) {
        error = hash_open_file(file, info.size, &state->hash);
        (void)os_close(&file);
    }
    state->hashed = error == 0;
    return error;
}

FileState file_state_take_written(OsFile file, const char *path) {
    FileState written = file_state_take(NULL, path);
    /* Where times are whole seconds, a later build's file could get the same inode and the same times. */
    bool is_coarse = written.info.modified_ns % SECOND_NS == 0;
    if (!written.exists || is_coarse || os_set_modified(file, written.info.modified_ns - 1) != 0) {
        return written;
    }
    FileState state = file_state_take(NULL, path);
    state.settled = state.exists && state.info.modified_ns < written.info.modified_ns;
    return state;
}

FileState file_state_follow_rename(FileState state, const char *path) {
    FileState renamed = file_state_take(NULL, path);
    state.path = path;
    state.info.changed_ns = renamed.info.changed_ns;
    return renamed.exists && stamps_equal(&state.info, &renamed.info) ? state : renamed;
}

bool file_state_changed(FileState *state) {
    FileState now = file_state_take(NULL, state->path);
    if (now.exists != state->exists || !stamps_equal(&now.info, &state->info)) {
        return true;
    }
    if (state->settled || !state->hashed) {
        return false;
    }
    state->settled = now.settled;
    return file_state_hash(&now) != 0 || !hash_equal(now.hash, state->hash);
}

void stamps_encode(Buffer *bytes, const FileState *state) {
    if (!state->exists || !state->settled || !state->hashed) {
        return;
    }
    buffer_write_u64(bytes, state->info.device);
    buffer_write_u64(bytes, state->info.inode);
    buffer_write_u64(bytes, state->info.size);
    buffer_write_signed(bytes, state->info.modified_ns);
    buffer_write_signed(bytes, state->info.changed_ns);
    buffer_write_u64(bytes, state->hash.low);
    buffer_write_u64(bytes, state->hash.high);
}

void stamps_decode(Stamps *stamps, Bytes bytes) {
    Cursor cursor = {.bytes = bytes};
    while (cursor_left(&cursor) > 0) {
        FileState *state = arena_allocate(&stamps->arena, 1, sizeof *state);
        if (!state) {
            return;
        }
        state->info.device = cursor_read_u64(&cursor);
        state->info.inode = cursor_read_u64(&cursor);
        state->info.size = cursor_read_u64(&cursor);
        state->info.modified_ns = cursor_read_signed(&cursor);
        state->info.changed_ns = cursor_read_signed(&cursor);
        state->hash.low = cursor_read_u64(&cursor);
        state->hash.high = cursor_read_u64(&cursor);
        if (cursor.failed || !int_map_put(&stamps->states, stamp_key(&state->info), state)) {
            return;
        }
    }
}

void stamps_free(Stamps *stamps) {
    int_map_free(&stamps->states);
    arena_free(&stamps->arena);
    *stamps = (Stamps){0};
}
