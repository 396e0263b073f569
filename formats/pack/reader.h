/* Reading packs. Nothing is trusted before it is checked, and damage is reported as D3. An open pack does not
 * change, so threads may share it. */
#ifndef FORMATS_PACK_READER_H
#define FORMATS_PACK_READER_H

#include "formats/fields/record.h"
#include "formats/media/image.h"
#include "formats/pack/pack.h"
#include "formats/schema/manifest.h"

typedef struct Pack Pack;

typedef struct {
    EntryKind kind;
    const char *name;
    uint32_t part_count;
    uint32_t first_part;
    uint32_t index; /* for pack_entry_at */
    uint64_t size;  /* of all its parts, inflated */
} PackEntry;

typedef struct {
    uint64_t offset;
    uint32_t stored_size;
    uint32_t size;
    uint32_t checksum;
} PackChunk;

typedef struct {
    uint64_t chunks;
    uint64_t bytes; /* as stored */
} PackReads;

/* Where packs come from. All zero is the file system. */
typedef struct {
    int64_t (*size)(void *context, const char *path); /* negative if there is no such pack */
    bool (*read)(void *context, const char *path, uint64_t offset, void *bytes, size_t size);
    void *context;
} PackSource;

bool pack_exists(PackSource source, const char *path);
/* Reads and checks the header, the table of contents and the manifest; no other chunk. */
Pack *pack_open(const char *path, const Diagnostics *diagnostics);
Pack *pack_open_from(PackSource source, const char *path, const Diagnostics *diagnostics);
void pack_close(Pack *pack); /* accepts NULL */

PackSource pack_source(const Pack *pack);
const char *pack_file_path(const Pack *pack);
uint64_t pack_file_size(const Pack *pack);
uint32_t pack_version(const Pack *pack);
uint32_t pack_contents_checksum(const Pack *pack); /* which covers those of all its chunks */
const Manifest *pack_manifest(const Pack *pack);
const char *pack_level_name(const Pack *pack);
const ManifestScene *pack_find_scene(const Pack *pack, const char *name); /* NULL if there is none */
size_t pack_part_count(const Pack *pack);                                 /* of all entries */
size_t pack_entry_count(const Pack *pack);
const PackEntry *pack_entry_at(const Pack *pack, size_t index);
const PackEntry *pack_find(const Pack *pack, EntryKind kind, const char *name); /* NULL if there is none */

size_t pack_chunk_count(const Pack *pack);
const PackChunk *pack_chunk_at(const Pack *pack, size_t number);
/* The number of the chunk that holds a part, which must exist. */
uint32_t pack_part_chunk(const Pack *pack, const PackEntry *entry, uint32_t part);
/* What has been read so far, by all threads, the table of contents included. */
PackReads pack_reads(const Pack *pack);

/* Replaces the buffer's contents with the checked, inflated part. */
bool pack_read(const Pack *pack, const PackEntry *entry, uint32_t part, Buffer *bytes,
               const Diagnostics *diagnostics);
PartSource pack_parts(const Pack *pack, const PackEntry *entry);
/* The game's icon, which only the first level's pack holds. Without one, the image stays as it is. */
bool pack_load_icon(const Pack *pack, Image *icon, const Diagnostics *diagnostics);
/* Decodes an entry that holds a record. */
bool pack_read_record(const Pack *pack, const PackEntry *entry, Arena *arena, const RecordType *type,
                      void *record, const Diagnostics *diagnostics);
bool pack_read_record_taking(const Pack *pack, const PackEntry *entry, Arena *arena, const RecordType *type,
                             void *record, RecordTaker taker, const Diagnostics *diagnostics);
/* Reports, as pack-invalid, "the <kind> '<name>' " and then the words given. Returns false. */
bool pack_report_invalid(const Pack *pack, const PackEntry *entry, const Diagnostics *diagnostics,
                         const char *format, ...) PRINTF_LIKE(4);

#endif
