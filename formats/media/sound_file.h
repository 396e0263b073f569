/* A decoder over bytes that are in memory or in a pack's pieces: libsndfile, or mpg123 for an MP3. libsndfile
 * would end an MP3 that does not state its length at a guess from its first frame. */
#ifndef FORMATS_MEDIA_SOUND_FILE_H
#define FORMATS_MEDIA_SOUND_FILE_H

#include <mpg123.h>
#include <sndfile.h>

#include "base/buffer.h"

/* Fill in `size`, `is_mp3`, and `bytes` or `fetch`. It may not move while it is open. */
typedef struct {
    uint64_t size;
    bool is_mp3;
    bool only_counts; /* an MP3's samples go unused, so the fastest decoder will do */
    Bytes bytes;
    /* Gives some bytes that start at `offset`, or none after reporting a failure. */
    Bytes (*fetch)(void *context, uint64_t offset);
    void *context;
    uint64_t position;
    bool fetch_failed;
    bool decoder_failed;
    SF_INFO format; /* all zero while closed; set it before opening only for samples without a header */
    SNDFILE *handle;
    mpg123_handle *mp3;
} SoundFile;

/* Reports nothing. */
bool sound_file_open(SoundFile *file);
void sound_file_close(SoundFile *file); /* accepts one that is not open */
/* Decodes up to `frame_count` interleaved frames, and gives their number. */
size_t sound_file_read(SoundFile *file, float *samples, size_t frame_count);

typedef struct {
    uint64_t start;   /* of the first frame */
    uint64_t end;     /* of the last whole one before any gap */
    bool has_gap;     /* more frames follow after bytes that are none */
    bool ends_early;  /* before the count of frames that it states */
    bool is_complete; /* it states a count, and has that many */
    uint32_t frame_count;
    uint32_t first_header;
    bool needs_count;  /* it is Layer III, its bit rate varies, and it states no count */
    uint64_t estimate; /* the length that it states, or else that its first frame suggests */
} Mp3Extent;

/* Goes through a newly opened MP3 without decoding it, and leaves it at its end. */
Mp3Extent sound_file_walk_mp3(SoundFile *file);
/* Copies the frames of such a file, after a silent one that counts them (a Xing header). */
void sound_file_write_counted_mp3(const SoundFile *file, const Mp3Extent *extent, Buffer *counted);
int64_t sound_file_seek(SoundFile *file, uint64_t frame); /* the frame reached; negative on failure */

#endif
