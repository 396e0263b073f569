/* How a sound lies in a pack. */
#include "formats/media/sound_encoding.h"

#include <assert.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/rules/pack.h"

#define WAV_LOOP_BYTES 68

bool sound_is_pcm(const SoundHeader *header) {
    return header->encoding == SOUND_PCM_16 || header->encoding == SOUND_PCM_8;
}

bool sound_info_is_playable(const SoundInfo *info) {
    return info->sample_rate >= 1 && info->sample_rate <= SOUND_MAX_RATE && info->channels >= 1 &&
           info->channels <= SOUND_MAX_CHANNELS && info->frame_count / info->sample_rate <= SOUND_MAX_SECONDS;
}

size_t sound_piece_frames(const SoundInfo *info) {
    assert(info->channels >= 1);
    return SOUND_PIECE_SAMPLES / info->channels;
}

/* The bytes of all the pieces, and of each but the last. */
static uint64_t total_bytes(const SoundHeader *header) {
    return sound_is_pcm(header) ? header->info.frame_count * header->info.channels * 2 : header->file_size;
}

static size_t piece_bytes(const SoundHeader *header) {
    return sound_is_pcm(header) ? sound_piece_frames(&header->info) * header->info.channels * 2
                                : SOUND_PIECE_BYTES;
}

bool sound_header_write(const SoundHeader *header, PartSink sink, const Diagnostics *diagnostics) {
    Buffer bytes = {0};
    buffer_write_u8(&bytes, (uint8_t)header->encoding);
    buffer_write_u32(&bytes, header->info.sample_rate);
    buffer_write_u32(&bytes, header->info.channels);
    buffer_write_u64(&bytes, header->info.frame_count);
    buffer_write_u64(&bytes, header->file_size);
    if (header->info.loop.end != 0) {
        buffer_write_u64(&bytes, header->info.loop.start);
        buffer_write_u64(&bytes, header->info.loop.end);
    }
    bool written = buffer_check(&bytes, diagnostics) && sink.add(sink.context, buffer_bytes(&bytes), false);
    buffer_free(&bytes);
    return written;
}

bool sound_report_bad_pack(PartSource parts, const char *fault, const Diagnostics *diagnostics) {
    return diagnose_file(diagnostics, &rule_pack_invalid, parts.path, "the sound '%s' is damaged: %s",
                         parts.name, fault);
}

static bool parse_header(Bytes bytes, SoundHeader *header) {
    Cursor cursor = {.bytes = bytes};
    uint8_t encoding = cursor_read_u8(&cursor);
    header->encoding = (SoundEncoding)encoding;
    header->info.sample_rate = cursor_read_u32(&cursor);
    header->info.channels = cursor_read_u32(&cursor);
    header->info.frame_count = cursor_read_u64(&cursor);
    header->file_size = cursor_read_u64(&cursor);
    SoundLoop *loop = &header->info.loop;
    *loop = (SoundLoop){0};
    if (cursor_left(&cursor) > 0) {
        loop->start = cursor_read_u64(&cursor);
        loop->end = cursor_read_u64(&cursor);
        if (loop->start >= loop->end || loop->end > header->info.frame_count) {
            return false;
        }
    }
    return !cursor.failed && cursor_left(&cursor) == 0 && encoding >= SOUND_PCM_16 && encoding <= SOUND_MP3 &&
           sound_info_is_playable(&header->info) && sound_is_pcm(header) == (header->file_size == 0) &&
           total_bytes(header) <= 2 * (uint64_t)TROG_MAX_MEDIA_BYTES;
}

bool sound_header_read(PartSource parts, SoundHeader *header, const Diagnostics *diagnostics) {
    Buffer bytes = {0};
    bool read = parts.read(parts.context, parts.entry, 0, &bytes, diagnostics);
    bool valid = read && parse_header(buffer_bytes(&bytes), header);
    buffer_free(&bytes);
    if (!valid) {
        return read && sound_report_bad_pack(parts, "its header is invalid", diagnostics);
    }
    uint64_t piece_count = (total_bytes(header) + piece_bytes(header) - 1) / piece_bytes(header);
    return parts.part_count == piece_count + 1 ||
           sound_report_bad_pack(parts, "it has the wrong number of pieces", diagnostics);
}

bool sound_piece_read(PartSource parts, const SoundHeader *header, uint64_t index, Buffer *piece,
                      const Diagnostics *diagnostics) {
    if (!parts.read(parts.context, parts.entry, (uint32_t)index + 1, piece, diagnostics)) {
        return false;
    }
    size_t whole = piece_bytes(header);
    uint64_t left = total_bytes(header) - index * whole;
    return piece->size == (left < whole ? left : whole) ||
           sound_report_bad_pack(parts, "a piece has the wrong size", diagnostics);
}

void sound_piece_encode(const int16_t *samples, size_t frame_count, uint32_t channels, uint8_t *piece) {
    uint8_t *low = piece;
    uint8_t *high = piece + frame_count * channels;
    for (uint32_t channel = 0; channel < channels; channel++) {
        uint16_t previous = 0;
        uint16_t slope = 0;
        for (size_t frame = 0; frame < frame_count; frame++) {
            uint16_t sample = (uint16_t)samples[frame * channels + channel];
            uint16_t new_slope = (uint16_t)(sample - previous);
            uint16_t bend = (uint16_t)(new_slope - slope);
            uint16_t zigzag = (uint16_t)((bend << 1) ^ -(bend >> 15));
            *low++ = (uint8_t)zigzag;
            *high++ = (uint8_t)(zigzag >> 8);
            previous = sample;
            slope = new_slope;
        }
    }
}

void sound_piece_decode(Bytes piece, uint32_t channels, int16_t *samples) {
    assert(piece.size <= SOUND_PIECE_SAMPLES * sizeof *samples);
    size_t frame_count = piece.size / 2 / channels;
    const uint8_t *low = piece.data;
    const uint8_t *high = piece.data + piece.size / 2;
    for (uint32_t channel = 0; channel < channels; channel++) {
        uint16_t sample = 0;
        uint16_t slope = 0;
        for (size_t frame = 0; frame < frame_count; frame++) {
            uint16_t zigzag = (uint16_t)(*low++ | *high++ << 8);
            slope = (uint16_t)(slope + ((zigzag >> 1) ^ -(zigzag & 1)));
            sample = (uint16_t)(sample + slope);
            samples[frame * channels + channel] = (int16_t)sample;
        }
    }
}

/* A sampler chunk with one endless loop, whose end is its last frame. */
static void write_wav_loop(Buffer *file, const SoundInfo *info) {
    const uint32_t words[] = {[2] = 1000000000 / info->sample_rate, /* nanoseconds a frame */
                              [3] = 60,                             /* middle C */
                              [7] = 1,                              /* loops */
                              [11] = (uint32_t)info->loop.start,
                              [12] = (uint32_t)info->loop.end - 1,
                              [14] = 0};
    static_assert(8 + sizeof words == WAV_LOOP_BYTES, "the header counts the chunk");
    buffer_append_text(file, "smpl");
    buffer_write_u32(file, sizeof words);
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        buffer_write_u32(file, words[index]);
    }
}

void sound_write_wav_header(Buffer *file, const SoundInfo *info, uint32_t sample_bytes) {
    uint32_t frame_bytes = info->channels * sample_bytes;
    uint64_t size = info->frame_count * frame_bytes;
    /* The largest size means "to the end of the file" to most readers. */
    uint32_t others = 36 + (info->loop.end != 0 ? WAV_LOOP_BYTES : 0);
    bool fits = size < UINT32_MAX - others - 4;
    buffer_append_text(file, "RIFF");
    buffer_write_u32(file, fits ? (uint32_t)(others + size + size % 2) : UINT32_MAX);
    buffer_append_text(file, "WAVEfmt ");
    buffer_write_u32(file, 16);
    buffer_write_u16(file, 1);
    buffer_write_u16(file, (uint16_t)info->channels);
    buffer_write_u32(file, info->sample_rate);
    buffer_write_u32(file, info->sample_rate * frame_bytes);
    buffer_write_u16(file, (uint16_t)frame_bytes);
    buffer_write_u16(file, (uint16_t)(sample_bytes * 8));
    if (info->loop.end != 0) {
        write_wav_loop(file, info);
    }
    buffer_append_text(file, "data");
    buffer_write_u32(file, fits ? (uint32_t)size : UINT32_MAX);
}
