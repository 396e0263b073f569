/* The parts of one entry, kept in the scratch arena in place of a pack. */
#ifndef TESTS_FORMATS_MEDIA_MEMORY_PARTS_H
#define TESTS_FORMATS_MEDIA_MEMORY_PARTS_H

#include "formats/pack/pack.h"
#include "tests/support/scratch.h"

typedef LIST_OF(Bytes) MemoryParts;

static inline bool memory_parts_add(void *context, Bytes part, bool compressible) {
    (void)compressible;
    Bytes *kept = LIST_PUSH(scratch_arena(), (MemoryParts *)context);
    *kept = (Bytes){arena_copy(scratch_arena(), part.data, part.size), part.size};
    return true;
}

static inline bool memory_parts_read(const void *context, const void *entry, uint32_t part, Buffer *bytes,
                                     const Diagnostics *diagnostics) {
    (void)entry;
    const MemoryParts *parts = context;
    cr_assert_lt(part, parts->count);
    bytes->size = 0;
    buffer_append(bytes, parts->items[part].data, parts->items[part].size);
    return buffer_check(bytes, diagnostics);
}

static inline PartSink memory_parts_sink(MemoryParts *parts) {
    return (PartSink){memory_parts_add, parts};
}

static inline PartSource memory_parts_source(const MemoryParts *parts) {
    return (PartSource){memory_parts_read, parts, NULL, (uint32_t)parts->count, "Game.TBF", "entry"};
}

#endif
