/* An image, sound or video lies in a pack as parts, which are made and read one at a time. */
#ifndef FORMATS_MEDIA_PARTS_H
#define FORMATS_MEDIA_PARTS_H

#include "base/buffer.h"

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
