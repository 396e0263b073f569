/* Sounds: WAV, Ogg Vorbis, FLAC and MP3 in; pieces that can be read while they play, in a pack. */
#ifndef FORMATS_MEDIA_SOUND_H
#define FORMATS_MEDIA_SOUND_H

#include "formats/pack/pack.h"

typedef struct {
    uint32_t sample_rate;
    uint32_t channels;
    uint64_t frame_count;
} SoundInfo;

/* Checks that the player could play it. `path` names the file in messages. */
bool sound_cook(Bytes file, const char *path, PartSink sink, SoundInfo *info, const Diagnostics *diagnostics);
/* The same check on a packed sound. */
bool sound_verify(PartSource parts, const Diagnostics *diagnostics);
/* Makes a sound file of a packed sound again, and gives that file's extension ("wav", "ogg", ...). */
bool sound_extract(PartSource parts, Buffer *file, const char **extension, const Diagnostics *diagnostics);

#endif
