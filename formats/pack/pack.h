/* What the writer and the reader of packs (TBF) share. docs/pack-format.md gives the bytes.
 *
 * A pack is a set of entries. An entry has a kind, a name (its source's path from the project's folder) and
 * one or more parts. Each part is a chunk, compressed on its own; parts with equal content share a chunk.
 * Records refer to entries by name, so a chunk depends on its own source alone and can be cached. */
#ifndef FORMATS_PACK_PACK_H
#define FORMATS_PACK_PACK_H

#include "base/buffer.h"

/* The numbers are stored. */
typedef enum {
    ENTRY_MANIFEST = 1, /* one part: a Manifest record; named MANIFEST_NAME */
    ENTRY_SCENE = 2,    /* one part: a Scene record */
    ENTRY_TILES = 3,    /* a part for each region (region.h); named as its scene; absent if there are none */
    ENTRY_OBJECT = 4,   /* one part: an Object record */
    ENTRY_SCRIPT = 5,   /* one part: clean Lua source */
    ENTRY_IMAGE = 6,    /* formats/media/image.h */
    ENTRY_SOUND = 7,    /* formats/media/sound.h */
    ENTRY_VIDEO = 8,    /* formats/media/video.h */
    ENTRY_FONT = 9      /* one part: the font file */
} EntryKind;
#define ENTRY_KIND_END (ENTRY_FONT + 1)

const char *entry_kind_name(EntryKind kind); /* "image" */

#define MANIFEST_NAME "manifest"

/* A compressed part. */
typedef struct {
    Bytes stored;
    uint32_t size;     /* once inflated */
    uint32_t checksum; /* CRC-32 of the stored bytes */
} Chunk;

/* Takes the parts of one entry, in order, as a cook makes them. */
typedef struct {
    /* Borrows the bytes. `compressible` is false for what is compressed already. Reports its own failure. */
    bool (*add)(void *context, Bytes part, bool compressible);
    void *context;
} PartSink;

/* Gives the parts of one entry, whether it lies in a pack or in memory. */
typedef struct {
    /* Replaces the buffer's contents. Reports its own failure, a part past the count included. */
    bool (*read)(const void *context, const void *entry, uint32_t part, Buffer *bytes,
                 const Diagnostics *diagnostics);
    const void *context;
    const void *entry;
    uint32_t part_count;
    const char *path; /* of the pack, and */
    const char *name; /* of the entry, for messages */
} PartSource;

#endif
