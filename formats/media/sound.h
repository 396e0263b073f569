/* Sounds: WAV, AIFF, Ogg, FLAC and MP3 in; pieces that can be read while they play, in a pack.
 * sound_encoding.h gives the bytes. */
#ifndef FORMATS_MEDIA_SOUND_H
#define FORMATS_MEDIA_SOUND_H

#include "formats/media/parts.h"

/* The frames that repeat, `end` being the first after them. All zero: no loop is stated. */
typedef struct {
    uint64_t start;
    uint64_t end;
} SoundLoop;

typedef struct {
    uint32_t sample_rate;
    uint32_t channels;
    uint64_t frame_count;
    SoundLoop loop;
} SoundInfo;

typedef struct {
    SoundInfo info;
    uint8_t pack_version; /* the first whose player plays it rightly; 0 for version 1 */
} CookedSound;

/* Checks that the player could play it. `path` names the file in messages. */
bool sound_cook(Bytes file, const char *path, PartSink sink, CookedSound *sound,
                const Diagnostics *diagnostics);
/* The same check on a packed sound. */
bool sound_verify(PartSource parts, const Diagnostics *diagnostics);
/* Makes a sound file of a packed sound again, and gives that file's extension ("wav", "ogg", ...). */
bool sound_extract(PartSource parts, Buffer *file, const char **extension, const Diagnostics *diagnostics);
/* Reads only the first part. */
bool sound_measure(PartSource parts, SoundInfo *info, const Diagnostics *diagnostics);

/* Decodes a packed sound, holding one piece of it at a time. */
typedef struct SoundReader SoundReader;

/* Borrows the parts, and keeps a copy of the scope to report to. */
SoundReader *sound_reader_open(PartSource parts, const Diagnostics *diagnostics);
void sound_reader_close(SoundReader *reader); /* accepts NULL */
/* Gives `frame_count` left and right pairs, from -1 to 1, all of which must lie within the sound. Reading on
 * from where the last call ended is fastest. */
bool sound_reader_read(SoundReader *reader, uint64_t first_frame, size_t frame_count, float *stereo);

/* Puts interleaved frames from Vorbis's order of channels into WAV's. */
void sound_reorder_vorbis_channels(float *samples, size_t frame_count, uint32_t channels);
/* Mixes interleaved frames of any number of channels, in WAV's order, to left and right. */
void sound_mix_to_stereo(const float *samples, size_t frame_count, uint32_t channels, float *stereo);

/* The header of a WAV file that holds these frames as plain samples of `sample_bytes` each. */
void sound_write_wav_header(Buffer *file, const SoundInfo *info, uint32_t sample_bytes);

#endif
