#include "formats/pack/slot_file.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/path.h"
#include "base/platform/file_writer.h"

char *slot_file_path(Arena *arena, const char *folder, Bytes slot) {
    Hash hash = hash_bytes(slot);
    return path_join(arena, folder,
                     arena_format(arena, "%016" PRIx64 "%016" PRIx64 SLOT_FILE_ENDING, hash.high, hash.low));
}

bool slot_file_write(const char *folder, SlotFile file, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    const char *path = slot_file_path(&arena, folder, file.slot);
    Buffer bytes = {0};
    buffer_write_u8(&bytes, SLOT_FILE_VERSION);
    buffer_write_varint(&bytes, file.order);
    buffer_write_sized(&bytes, file.slot.data, file.slot.size);
    buffer_append(&bytes, file.record.data, file.record.size);
    bool written =
        path && buffer_check(&bytes, diagnostics) && file_write(path, buffer_bytes(&bytes), diagnostics);
    buffer_free(&bytes);
    arena_free(&arena);
    return written;
}

bool slot_file_decode(Bytes bytes, SlotFile *file) {
    Cursor cursor = {.bytes = bytes};
    file->version = cursor_read_u8(&cursor);
    file->order = cursor_read_varint(&cursor);
    file->slot = cursor_read_sized(&cursor);
    file->record = cursor_read_bytes(&cursor, cursor_left(&cursor));
    return !cursor.failed && file->version == SLOT_FILE_VERSION;
}
