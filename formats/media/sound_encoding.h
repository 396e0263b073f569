/* How a sound lies in a pack.
 *
 * Part 0 is a header of 25 bytes, or of 41 if the sound has loop points, little-endian:
 *
 *     u8  encoding       1: 16-bit PCM, 2: 8-bit PCM, 3: Ogg, 4: FLAC, 5: MP3
 *     u32 sample rate    1 to 1,000,000
 *     u32 channels       1 to 1,024
 *     u64 frames         a frame is one sample of every channel
 *     u64 file size      for Ogg, FLAC and MP3; otherwise 0
 *     u64 loop start     from pack version 2: the first frame that repeats,
 *     u64 loop end       and the first after the loop; start < end <= frames
 *
 * Ogg, FLAC and MP3: the other parts are the file itself, in pieces of 65,536 bytes, the last one shorter.
 *
 * PCM: each other part holds floor(65,536 / channels) frames, the last one fewer, and decodes on its own. Its
 * n samples are signed, and ordered by channel and then by time. Within a channel, sample s[i] becomes
 * d = s[i] - 2 s[i-1] + s[i-2] as a wrapping 16-bit number, with 0 for the samples before the piece, and then
 * z = (d << 1) ^ (d >> 15). The part is the n low bytes of z, then the n high bytes. 8-bit samples run from
 * -128 to 127 and are stored the same way. Deeper and floating-point samples are reduced to 16 bits, which is
 * what the mixer puts out. */
#ifndef FORMATS_MEDIA_SOUND_ENCODING_H
#define FORMATS_MEDIA_SOUND_ENCODING_H

#include "formats/media/sound.h"

#define SOUND_PIECE_SAMPLES 65536U
#define SOUND_PIECE_BYTES 65536U
#define SOUND_MAX_RATE 1000000U
#define SOUND_MAX_CHANNELS 1024U
#define SOUND_MAX_SECONDS 86400U

typedef enum {
    SOUND_PCM_16 = 1,
    SOUND_PCM_8 = 2,
    SOUND_OGG = 3,
    SOUND_FLAC = 4,
    SOUND_MP3 = 5
} SoundEncoding;

typedef struct {
    SoundEncoding encoding;
    SoundInfo info;
    uint64_t file_size;
} SoundHeader;

bool sound_is_pcm(const SoundHeader *header);
bool sound_info_is_playable(const SoundInfo *info);
size_t sound_piece_frames(const SoundInfo *info);

bool sound_header_write(const SoundHeader *header, PartSink sink, const Diagnostics *diagnostics);
/* Also checks the number of parts. */
bool sound_header_read(PartSource parts, SoundHeader *header, const Diagnostics *diagnostics);
/* Reads the piece that follows `index` others, and checks its size. */
bool sound_piece_read(PartSource parts, const SoundHeader *header, uint64_t index, Buffer *piece,
                      const Diagnostics *diagnostics);
bool sound_report_bad_pack(PartSource parts, const char *fault, const Diagnostics *diagnostics);

/* Samples are interleaved. A piece takes two bytes for each. */
void sound_piece_encode(const int16_t *samples, size_t frame_count, uint32_t channels, uint8_t *piece);
void sound_piece_decode(Bytes piece, uint32_t channels, int16_t *samples);

#endif
