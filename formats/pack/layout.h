/* The header of a pack and the bounds on its entries, for the writer and the reader alone. */
#ifndef FORMATS_PACK_LAYOUT_H
#define FORMATS_PACK_LAYOUT_H

#include "base/limits.h"
#include "formats/pack/pack.h"

/* As in PNG, these bytes show a transfer that changed line ends or dropped the high bit. */
#define PACK_MAGIC "\x89TBF\r\n\x1a\n"
#define PACK_MAGIC_SIZE 8
#define PACK_HEADER_SIZE 36
#define PACK_MAX_CONTENTS_BYTES (64 * TROG_MIB)

typedef struct {
    uint32_t version;
    uint32_t contents_stored_size;
    uint32_t contents_size;
    uint32_t contents_checksum;
    uint64_t file_size;
} PackHeader;

void pack_header_encode(Buffer *bytes, const PackHeader *header);
/* `start` is the file's first PACK_HEADER_SIZE bytes, or all of a shorter file. */
bool pack_header_decode(Bytes start, uint64_t file_size, const char *path, PackHeader *header,
                        const Diagnostics *diagnostics);

uint32_t pack_checksum(Bytes bytes);
/* Whether deflate could give `size` bytes from `stored_size`, and the limit allows it. */
bool chunk_sizes_are_possible(uint64_t stored_size, uint64_t size);
/* What is wrong with an entry, as the end of a sentence, or NULL. `size` is the sum of its inflated parts. */
const char *entry_fault(EntryKind kind, const char *name, uint64_t part_count, uint64_t size);

#endif
