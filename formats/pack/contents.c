/* Decoding the table of contents. Offsets are not stored but summed, so chunks cannot overlap or leave a byte
 * that no checksum covers. */
#include "formats/pack/contents.h"

#include <string.h>

#include "base/hash.h"
#include "formats/pack/layout.h"
#include "formats/rules/pack.h"

/* A kind, a name of one byte with its NUL, and a count. */
#define SMALLEST_ENTRY_BYTES 4

typedef struct {
    Cursor cursor;
    Contents *contents;
    size_t parts_read;
    uint64_t offset; /* of the next new chunk */
} Decoder;

static const char *read_name(Cursor *cursor) {
    const uint8_t *start = cursor->bytes.data + cursor->position;
    const uint8_t *end = cursor->failed ? NULL : memchr(start, '\0', cursor_left(cursor));
    if (!end) {
        cursor->position = cursor->bytes.size;
        cursor->failed = true;
        return "";
    }
    return (const char *)cursor_read_bytes(cursor, (size_t)(end - start) + 1).data;
}

static bool read_new_chunk(Decoder *decoder) {
    uint64_t stored_size = cursor_read_varint(&decoder->cursor);
    uint64_t size = cursor_read_varint(&decoder->cursor);
    decoder->contents->chunks[decoder->contents->chunk_count++] = (PackChunk){
        .offset = decoder->offset,
        .stored_size = (uint32_t)stored_size,
        .size = (uint32_t)size,
        .checksum = cursor_read_u32(&decoder->cursor),
    };
    decoder->offset += stored_size;
    return chunk_sizes_are_possible(stored_size, size);
}

/* Gives what is wrong, or NULL. */
static const char *read_entry(Decoder *decoder, PackEntry *entry) {
    Contents *contents = decoder->contents;
    entry->kind = (EntryKind)cursor_read_u8(&decoder->cursor);
    entry->name = read_name(&decoder->cursor);
    uint64_t part_count = cursor_read_varint(&decoder->cursor);
    if (part_count > contents->part_count - decoder->parts_read) {
        return "has more parts than the pack";
    }
    entry->first_part = (uint32_t)decoder->parts_read;
    entry->part_count = (uint32_t)part_count;
    for (uint32_t part = 0; part < entry->part_count; part++) {
        uint64_t distance = cursor_read_varint(&decoder->cursor);
        if (distance > contents->chunk_count) {
            return "names a chunk that does not exist";
        }
        uint32_t number = (uint32_t)(contents->chunk_count - distance);
        if (distance == 0 && !read_new_chunk(decoder)) {
            return "has a chunk of a false size";
        }
        contents->parts[decoder->parts_read++] = number;
        entry->size += contents->chunks[number].size;
    }
    return decoder->cursor.failed ? "is cut short"
                                  : entry_fault(entry->kind, entry->name, entry->part_count, entry->size);
}

static bool allocate_tables(Arena *arena, Contents *contents) {
    contents->entries = arena_allocate(arena, contents->entry_count + 1, sizeof *contents->entries);
    contents->parts = arena_allocate(arena, contents->part_count + 1, sizeof *contents->parts);
    contents->chunks = arena_allocate(arena, contents->part_count + 1, sizeof *contents->chunks);
    return contents->entries && contents->parts && contents->chunks;
}

bool contents_decode(Arena *arena, Bytes bytes, uint64_t start, uint64_t end, const char *path,
                     Contents *contents, const Diagnostics *diagnostics) {
    Decoder decoder = {.cursor = {.bytes = bytes}, .contents = contents, .offset = start};
    uint64_t entry_count = cursor_read_varint(&decoder.cursor);
    uint64_t part_count = cursor_read_varint(&decoder.cursor);
    if (decoder.cursor.failed || entry_count > bytes.size / SMALLEST_ENTRY_BYTES || part_count > bytes.size) {
        return diagnose_file(diagnostics, &rule_pack_invalid, path, "the table of contents has false counts");
    }
    *contents = (Contents){.entry_count = entry_count, .part_count = part_count};
    if (!allocate_tables(arena, contents)) {
        return false;
    }
    for (uint32_t index = 0; index < entry_count; index++) {
        PackEntry *entry = &contents->entries[index];
        entry->index = index;
        const char *fault = read_entry(&decoder, entry);
        if (fault || string_map_get(&contents->by_name[entry->kind], entry->name)) {
            return diagnose_file(diagnostics, &rule_pack_invalid, path, "the entry '%.200s' %s", entry->name,
                                 fault ? fault : "is listed twice");
        }
        if (!string_map_put(arena, &contents->by_name[entry->kind], entry->name, entry)) {
            return false;
        }
    }
    if (cursor_left(&decoder.cursor) > 0 || decoder.parts_read != part_count || decoder.offset != end) {
        return diagnose_file(diagnostics, &rule_pack_invalid, path,
                             "the table of contents does not add up to the file");
    }
    return true;
}
