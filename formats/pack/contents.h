/* A pack's table of contents, checked and indexed. For the reader alone. */
#ifndef FORMATS_PACK_CONTENTS_H
#define FORMATS_PACK_CONTENTS_H

#include "formats/pack/reader.h"

typedef struct {
    PackEntry *entries;
    size_t entry_count;
    uint32_t *parts; /* the chunk of each part */
    size_t part_count;
    PackChunk *chunks;
    size_t chunk_count;
    uint32_t *slots; /* a hash table by kind and name, of entry indexes plus one */
    size_t slot_mask;
} Contents;

/* Borrows `bytes` for the names. The chunks must fill the file from `start` to `end` exactly. */
bool contents_decode(Arena *arena, Bytes bytes, uint64_t start, uint64_t end, const char *path,
                     Contents *contents, const Diagnostics *diagnostics);
const PackEntry *contents_find(const Contents *contents, EntryKind kind, const char *name);

#endif
