/* The sound files in use. A short one is decoded once, as it is first heard, for everyone who plays it; a
 * long one is read from the pack by each playback. */
#ifndef RUNTIME_AUDIO_CLIPS_H
#define RUNTIME_AUDIO_CLIPS_H

#include "formats/media/sound.h"
#include "hml/hml.h"
#include "runtime/audio/resample.h"

typedef struct Clip {
    struct Clip *next;
    char *file;
    uint64_t file_hash;
    size_t users;
    HmlStream *stream;
    SoundInfo info; /* all zero until clip_measure */
    float *decoded;
    size_t decoded_count;
    SoundReader *reader; /* until all is decoded */
} Clip;

typedef struct {
    Hml *hml;
    Diagnostics diagnostics;
    Clip *first;
    size_t decoded_bytes;
} Clips;

/* Adds a user, whom the caller takes off `users` again. Reads nothing. */
Clip *clips_use(Clips *clips, const char *file);
void clips_drop_unused(Clips *clips);
bool clip_measure(Clips *clips, Clip *clip);

#define AS_THE_FILE_SAYS (-1)

/* A sound's own keys. */
typedef struct {
    int32_t start;
    int32_t end;
} LoopPoints;

/* What repeats of a measured clip. A point of the file's that does not go with a given one is dropped. */
SoundLoop clip_loop(const Clip *clip, LoopPoints points);

/* What a voice holds while it is heard. All zero is empty. */
typedef struct {
    SoundReader *reader;
    float *frames;
    size_t capacity;
    FrameRange range;
    float *short_loop; /* all of it, if the clip is not decoded */
} Playback;

/* Puts the range of a measured clip in `frames`. Outside the sound lies silence, and after a loop that is not
 * all zero its repeats. It may not be given two different loops. */
bool playback_load(Playback *playback, Clips *clips, Clip *clip, FrameRange range, SoundLoop loop);
void playback_free(Playback *playback); /* leaves it empty */

#endif
