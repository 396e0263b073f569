/* What the writer and the reader of packs (TBF) share. docs/reference/pack-format.md gives the bytes.
 *
 * A pack is a set of entries. An entry has a kind, a name (its source's path from the project's folder) and
 * one or more parts. Each part is a chunk, compressed on its own; parts with equal content share a chunk.
 * Records refer to entries by name, never by a place in the pack, so that a chunk can be cached. */
#ifndef FORMATS_PACK_PACK_H
#define FORMATS_PACK_PACK_H

#include "base/buffer.h"
#include "formats/media/parts.h"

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
    ENTRY_FONT = 9,     /* one part: the font file */
    ENTRY_CATALOG = 10, /* one part: formats/translation/catalog.h */
    ENTRY_DATA = 11     /* one part: formats/data/packed.h */
} EntryKind;
#define ENTRY_KIND_END (ENTRY_DATA + 1)

const char *entry_kind_name(EntryKind kind); /* "image" */

#define MANIFEST_NAME "manifest"

/* A compressed part. */
typedef struct {
    Bytes stored;
    uint32_t size;        /* once inflated */
    uint32_t checksum;    /* CRC-32 of the stored bytes */
    uint8_t pack_version; /* for the writer: the first that can hold it; 0 for version 1 */
} Chunk;

#endif
