/* A pack's table of contents, checked and indexed. For the reader alone. */
#ifndef FORMATS_PACK_CONTENTS_H
#define FORMATS_PACK_CONTENTS_H

#include "base/hash.h"
#include "formats/pack/reader.h"

typedef struct {
    PackEntry *entries;
    size_t entry_count;
    uint32_t *parts; /* the chunk of each part */
    size_t part_count;
    PackChunk *chunks;
    size_t chunk_count;
    StringMap by_name[ENTRY_KIND_END]; /* entries */
} Contents;

/* Borrows `bytes` for the names. The chunks must fill the file from `start` to `end` exactly. */
bool contents_decode(Arena *arena, Bytes bytes, uint64_t start, uint64_t end, const char *path,
                     Contents *contents, const Diagnostics *diagnostics);

#endif
