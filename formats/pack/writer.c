/* Compressing chunks, and laying them out behind a header and a table of contents. */
#include "formats/pack/writer.h"

#include <assert.h>
#include <libdeflate.h>
#include <string.h>

#include "base/int_map.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/system_rules.h"
#include "base/version.h"
#include "formats/pack/layout.h"

/* Level 6 makes packs 3% smaller and a cold build a third slower. */
#define USUAL_LEVEL 3
#define RELEASE_LEVEL 12
#define STORED_BLOCK_LIMIT 65535
/* Small chunks are gathered into writes of about this size. */
#define BATCH_BYTES ((size_t)256 * 1024)

struct Compressor {
    struct libdeflate_compressor *deflate;
    Buffer scratch;
};

Compressor *compressor_open(bool release, const Diagnostics *diagnostics) {
    Compressor *compressor = memory_allocate_zeroed(1, sizeof *compressor);
    if (compressor) {
        compressor->deflate = libdeflate_alloc_compressor(release ? RELEASE_LEVEL : USUAL_LEVEL);
    }
    if (!compressor || !compressor->deflate) {
        compressor_close(compressor);
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    return compressor;
}

void compressor_close(Compressor *compressor) {
    if (compressor) {
        libdeflate_free_compressor(compressor->deflate);
        buffer_free(&compressor->scratch);
        memory_free(compressor);
    }
}

/* Deflate's "stored" blocks, so that a reader needs no second way to read a chunk. */
static void write_stored_blocks(Buffer *stream, Bytes part) {
    Cursor cursor = {.bytes = part};
    do {
        size_t left = cursor_left(&cursor);
        uint16_t size = left < STORED_BLOCK_LIMIT ? (uint16_t)left : STORED_BLOCK_LIMIT;
        buffer_write_u8(stream, size == left);
        buffer_write_u16(stream, size);
        buffer_write_u16(stream, (uint16_t)~size);
        if (size > 0) {
            buffer_append(stream, cursor_read_bytes(&cursor, size).data, size);
        }
    } while (cursor_left(&cursor) > 0);
}

/* Leaves the stream empty if deflate would not make the part smaller. */
static void write_deflated(Compressor *compressor, Buffer *stream, Bytes part) {
    uint8_t *room = buffer_extend(stream, part.size);
    if (room) {
        stream->size =
            libdeflate_deflate_compress(compressor->deflate, part.data, part.size, room, part.size);
    }
}

bool chunk_compress(Compressor *compressor, Arena *arena, Bytes part, bool compressible, Chunk *chunk,
                    const Diagnostics *diagnostics) {
    if (part.size > TROG_MAX_INFLATED_BYTES) {
        return diagnose_file(diagnostics, &rule_file_too_large, NULL,
                             "%zu MiB is too much for one chunk of a pack; the limit is %zu MiB",
                             part.size / TROG_MIB, TROG_MAX_INFLATED_BYTES / TROG_MIB);
    }
    Buffer *stream = &compressor->scratch;
    stream->size = 0;
    if (compressible && part.size > 0) {
        write_deflated(compressor, stream, part);
    }
    if (stream->size == 0) {
        write_stored_blocks(stream, part);
    }
    if (!buffer_check(stream, diagnostics)) {
        buffer_free(stream);
        return false;
    }
    Bytes stored = {arena_copy(arena, stream->data, stream->size), stream->size};
    if (!stored.data) {
        return false;
    }
    *chunk = (Chunk){.stored = stored, .size = (uint32_t)part.size, .checksum = pack_checksum(stored)};
    return true;
}

/* The distinct chunks, in the order of their first use. */
typedef struct {
    const Chunk **items;
    uint32_t count;
    IntMap by_checksum; /* to places in `items`; the key's upper half counts those that had the checksum
                           before */
    uint64_t stored_bytes;
} ChunkSet;

static uint32_t chunk_set_add(ChunkSet *set, const Chunk *chunk) {
    uint64_t key = chunk->checksum;
    for (const Chunk **known; (known = (const Chunk **)int_map_get(&set->by_checksum, key));
         key += (uint64_t)1 << 32) {
        if (bytes_equal((*known)->stored, chunk->stored)) {
            return (uint32_t)(known - set->items);
        }
    }
    set->items[set->count] = chunk;
    int_map_put(&set->by_checksum, key, (void *)&set->items[set->count]);
    set->stored_bytes += chunk->stored.size;
    return set->count++;
}

/* A pack that the reader would refuse is never written. */
static bool check_entries(const NewEntry *entries, size_t entry_count, size_t *part_count,
                          const Diagnostics *diagnostics) {
    for (size_t index = 0; index < entry_count; index++) {
        const NewEntry *entry = &entries[index];
        uint64_t size = 0;
        for (size_t part = 0; part < entry->part_count; part++) {
            size += entry->parts[part].size;
        }
        const char *fault = entry_fault(entry->kind, entry->name, entry->part_count, size);
        if (fault) {
            return diagnose_file(diagnostics, &rule_file_too_large, NULL, "'%s' cannot be packed: it %s",
                                 entry->name, fault);
        }
        *part_count += entry->part_count;
    }
    return true;
}

/* A part names its chunk by counting back from the next new one, so nearly all these numbers are 0. */
static void encode_entry(Buffer *contents, const NewEntry *entry, ChunkSet *chunks) {
    buffer_write_u8(contents, (uint8_t)entry->kind);
    buffer_append(contents, entry->name, strlen(entry->name) + 1);
    buffer_write_varint(contents, entry->part_count);
    for (size_t part = 0; part < entry->part_count; part++) {
        const Chunk *chunk = &entry->parts[part];
        uint32_t next_new = chunks->count;
        uint32_t number = chunk_set_add(chunks, chunk);
        buffer_write_varint(contents, next_new - number);
        if (number == next_new) {
            buffer_write_varint(contents, chunk->stored.size);
            buffer_write_varint(contents, chunk->size);
            buffer_write_u32(contents, chunk->checksum);
        }
    }
}

static bool compress_contents(Arena *arena, const Buffer *contents, Chunk *chunk,
                              const Diagnostics *diagnostics) {
    if (!buffer_check(contents, diagnostics)) {
        return false;
    }
    if (contents->size > PACK_MAX_CONTENTS_BYTES) {
        return diagnose_file(diagnostics, &rule_file_too_large, NULL,
                             "the level has too many files for one pack; split it into several levels");
    }
    Compressor *compressor = compressor_open(false, diagnostics);
    bool done =
        compressor && chunk_compress(compressor, arena, buffer_bytes(contents), true, chunk, diagnostics);
    compressor_close(compressor);
    return done;
}

static bool make_contents(Arena *arena, const NewEntry *entries, size_t entry_count, ChunkSet *chunks,
                          Chunk *stored, const Diagnostics *diagnostics) {
    size_t part_count = 0;
    if (!check_entries(entries, entry_count, &part_count, diagnostics)) {
        return false;
    }
    chunks->items = (const Chunk **)arena_allocate(arena, part_count + 1, sizeof(const Chunk *));
    if (!chunks->items || !int_map_reserve(&chunks->by_checksum, part_count)) {
        return chunks->items && diagnose_out_of_memory(diagnostics);
    }
    Buffer contents = {0};
    buffer_write_varint(&contents, entry_count);
    buffer_write_varint(&contents, part_count);
    for (size_t index = 0; index < entry_count; index++) {
        encode_entry(&contents, &entries[index], chunks);
    }
    bool done = compress_contents(arena, &contents, stored, diagnostics);
    buffer_free(&contents);
    return done;
}

static bool flush_batch(FileWriter *file, Buffer *batch, const Diagnostics *diagnostics) {
    bool done = buffer_check(batch, diagnostics) &&
                (batch->size == 0 || file_writer_write(file, buffer_bytes(batch), diagnostics));
    batch->size = 0;
    return done;
}

static bool write_batched(FileWriter *file, Buffer *batch, Bytes bytes, const Diagnostics *diagnostics) {
    if (bytes.size >= BATCH_BYTES / 4) {
        return flush_batch(file, batch, diagnostics) && file_writer_write(file, bytes, diagnostics);
    }
    buffer_append(batch, bytes.data, bytes.size);
    return batch->size < BATCH_BYTES || flush_batch(file, batch, diagnostics);
}

/* An older player takes what it does not know for damage, unless the version tells it to update. A pack with
 * nothing new keeps the old version, so that such a player still plays it. */
static uint32_t version_needed(const NewEntry *entries, size_t entry_count) {
    uint32_t version = 1;
    for (const NewEntry *entry = entries; entry < entries + entry_count; entry++) {
        for (size_t part = 0; part < entry->part_count; part++) {
            version = entry->parts[part].pack_version > version ? entry->parts[part].pack_version : version;
        }
    }
    assert(version <= TROG_PACK_VERSION);
    return version;
}

bool pack_write(FileWriter *file, const NewEntry *entries, size_t entry_count, uint64_t *size,
                const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    ChunkSet chunks = {0};
    Chunk contents = {0};
    Buffer batch = {0};
    bool done = make_contents(&arena, entries, entry_count, &chunks, &contents, diagnostics);
    if (done) {
        *size = PACK_HEADER_SIZE + contents.stored.size + chunks.stored_bytes;
        pack_header_encode(&batch, &(PackHeader){.version = version_needed(entries, entry_count),
                                                 .contents_stored_size = (uint32_t)contents.stored.size,
                                                 .contents_size = contents.size,
                                                 .contents_checksum = contents.checksum,
                                                 .file_size = *size});
        done = write_batched(file, &batch, contents.stored, diagnostics);
    }
    for (uint32_t number = 0; done && number < chunks.count; number++) {
        done = write_batched(file, &batch, chunks.items[number]->stored, diagnostics);
    }
    done = done && flush_batch(file, &batch, diagnostics);
    buffer_free(&batch);
    int_map_free(&chunks.by_checksum);
    arena_free(&arena);
    return done;
}

char *pack_path(Arena *arena, const char *folder, const char *project_name, int level_number) {
    return path_join(arena, folder, arena_format(arena, "%s_L%d.TBF", project_name, level_number));
}
