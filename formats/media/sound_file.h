/* libsndfile over bytes that are in memory or in a pack's pieces. */
#ifndef FORMATS_MEDIA_SOUND_FILE_H
#define FORMATS_MEDIA_SOUND_FILE_H

#include <sndfile.h>

#include "base/buffer.h"

/* Fill in `size`, and `bytes` or `fetch`. It may not move while it is open. */
typedef struct {
    uint64_t size;
    Bytes bytes;
    /* Gives some bytes that start at `offset`, or none after reporting a failure. */
    Bytes (*fetch)(void *context, uint64_t offset);
    void *context;
    uint64_t position;
    bool fetch_failed;
    SF_INFO format; /* set it before opening only for samples without a header */
    SNDFILE *handle;
} SoundFile;

/* Reports nothing. */
bool sound_file_open(SoundFile *file);
void sound_file_close(SoundFile *file); /* accepts one that is not open */

#endif
