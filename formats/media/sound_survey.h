/* Finds what a decoder should be given of a sound file, and what the decoders would pass over without a word:
 * that the file is cut off, and the loop points in its tags. */
#ifndef FORMATS_MEDIA_SOUND_SURVEY_H
#define FORMATS_MEDIA_SOUND_SURVEY_H

#include "formats/media/sound_encoding.h"
#include "formats/media/tags.h"

typedef struct {
    SoundEncoding encoding; /* SOUND_PCM_16 for any WAV or AIFF; SOUND_MP3 for all that has no signature */
    const char *damage;     /* NULL: none found */
    const char *oddity;     /* a fault that leaves the samples whole */
    bool chained;           /* one Ogg stream follows another */
    bool out_of_memory;
    Bytes contents;   /* what to decode; within the file or `mended` */
    Buffer mended;    /* the caller frees it */
    Bytes wav_format; /* the bodies of those chunks, in a little-endian WAV */
    Bytes wav_samples;
    Bytes flac_frames;
    LoopTags loop;
} SoundSurvey;

SoundSurvey sound_survey(Bytes file);

#endif
