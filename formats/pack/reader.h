/* Reading packs. Nothing is trusted before it is checked, and damage is reported as D3. An open pack does not
 * change, so threads may share it. */
#ifndef FORMATS_PACK_READER_H
#define FORMATS_PACK_READER_H

#include "formats/model/manifest.h"
#include "formats/model/record.h"
#include "formats/pack/pack.h"

typedef struct Pack Pack;

typedef struct {
    EntryKind kind;
    const char *name;
    uint32_t part_count;
    uint32_t first_part;
} PackEntry;

/* Reads the header, the table of contents and the manifest; no other chunk. */
Pack *pack_open(const char *path, const Diagnostics *diagnostics);
void pack_close(Pack *pack); /* accepts NULL */

const Manifest *pack_manifest(const Pack *pack);
size_t pack_entry_count(const Pack *pack);
const PackEntry *pack_entry_at(const Pack *pack, size_t index);
const PackEntry *pack_find(const Pack *pack, EntryKind kind, const char *name); /* NULL if there is none */

/* Replaces the buffer's contents with the checked, inflated part. */
bool pack_read(const Pack *pack, const PackEntry *entry, uint32_t part, Buffer *bytes,
               const Diagnostics *diagnostics);
PartSource pack_parts(const Pack *pack, const PackEntry *entry);
/* Decodes an entry that holds a record. */
bool pack_read_record(const Pack *pack, const PackEntry *entry, Arena *arena, const RecordType *type,
                      void *record, const Diagnostics *diagnostics);

#endif
