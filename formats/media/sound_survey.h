/* Walks a sound file's container. libsndfile plays what it can of a cut-off or damaged file without a word,
 * so the damage has to be found first. */
#ifndef FORMATS_MEDIA_SOUND_SURVEY_H
#define FORMATS_MEDIA_SOUND_SURVEY_H

#include "formats/media/sound_encoding.h"

typedef struct {
    bool recognised;
    SoundEncoding encoding; /* SOUND_PCM_16 for any WAV */
    const char *damage;     /* NULL: none found */
    bool several_streams;
    bool out_of_memory;
    Bytes contents; /* what to decode: the file, an MP3 from within a WAV, or raw samples */
    /* Not 0 for a WAV that libsndfile cannot read: 4 if it keeps 24 bits in four bytes without saying so, or
     * more for integers of more than 32 bits. */
    uint32_t raw_sample_bytes;
    SoundInfo raw_format;
} SoundSurvey;

SoundSurvey sound_survey(Bytes file);

#endif
