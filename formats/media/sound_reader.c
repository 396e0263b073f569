/* Decodes a packed sound while it plays. */
#include "formats/media/sound.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "formats/media/sound_encoding.h"
#include "formats/media/sound_file.h"

#define NO_PIECE UINT64_MAX
#define BATCH_SAMPLES 4096U
#define RUN_UP_FRAMES 8192U
/* A page holds at most 255 packets, and encoders put up to 1,024 frames in each. */
#define OGG_PAGE_FRAMES 262144U

struct SoundReader {
    PartSource parts;
    Diagnostics diagnostics;
    SoundHeader header;
    Buffer piece;
    uint64_t piece_index;
    int16_t *samples; /* the decoded piece, for PCM */
    SoundFile file;   /* for the other encodings */
    uint64_t next_frame;
    float batch[BATCH_SAMPLES];
};

bool sound_measure(PartSource parts, SoundInfo *info, const Diagnostics *diagnostics) {
    SoundHeader header;
    if (!sound_header_read(parts, &header, diagnostics)) {
        return false;
    }
    *info = header.info;
    return true;
}

static bool load_piece(SoundReader *reader, uint64_t index) {
    if (index == reader->piece_index) {
        return true;
    }
    reader->piece_index = NO_PIECE;
    if (!sound_piece_read(reader->parts, &reader->header, index, &reader->piece, &reader->diagnostics)) {
        return false;
    }
    if (reader->samples != NULL) {
        sound_piece_decode(buffer_bytes(&reader->piece), reader->header.info.channels, reader->samples);
    }
    reader->piece_index = index;
    return true;
}

static Bytes fetch_file_bytes(void *context, uint64_t offset) {
    SoundReader *reader = context;
    if (!load_piece(reader, offset / SOUND_PIECE_BYTES)) {
        return (Bytes){0};
    }
    size_t start = offset % SOUND_PIECE_BYTES;
    return (Bytes){reader->piece.data + start, reader->piece.size - start};
}

static bool open_file(SoundReader *reader) {
    static const int containers[] = {
        [SOUND_OGG] = SF_FORMAT_OGG, [SOUND_FLAC] = SF_FORMAT_FLAC, [SOUND_MP3] = SF_FORMAT_MPEG};
    const SoundInfo *info = &reader->header.info;
    SoundFile *file = &reader->file;
    sound_file_close(file);
    *file = (SoundFile){.size = reader->header.file_size,
                        .is_mp3 = reader->header.encoding == SOUND_MP3,
                        .fetch = fetch_file_bytes,
                        .context = reader};
    reader->next_frame = 0;
    if (sound_file_open(file) &&
        (file->format.format & SF_FORMAT_TYPEMASK) == containers[reader->header.encoding] &&
        (uint32_t)file->format.channels == info->channels &&
        (uint32_t)file->format.samplerate == info->sample_rate) {
        return true;
    }
    sound_file_close(file);
    return !file->fetch_failed &&
           sound_report_bad_pack(reader->parts, "it does not decode as its header says",
                                 &reader->diagnostics);
}

SoundReader *sound_reader_open(PartSource parts, const Diagnostics *diagnostics) {
    SoundReader *reader = memory_allocate_zeroed(1, sizeof(SoundReader));
    if (reader == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    reader->parts = parts;
    reader->diagnostics = *diagnostics;
    reader->piece_index = NO_PIECE;
    bool opened = sound_header_read(parts, &reader->header, diagnostics);
    if (opened && sound_is_pcm(&reader->header)) {
        reader->samples = memory_allocate(SOUND_PIECE_SAMPLES * sizeof(int16_t));
        opened = reader->samples != NULL || diagnose_out_of_memory(diagnostics);
    }
    if (!opened) {
        sound_reader_close(reader);
        return NULL;
    }
    return reader;
}

void sound_reader_close(SoundReader *reader) {
    if (reader != NULL) {
        sound_file_close(&reader->file);
        buffer_free(&reader->piece);
        memory_free(reader->samples);
        memory_free(reader);
    }
}

static size_t smaller(uint64_t first, uint64_t second) {
    return (size_t)(first < second ? first : second);
}

/* These fill the batch with at most `count` frames, and give their number, or 0 after a failure. */
static size_t read_pcm(SoundReader *reader, uint64_t frame, size_t count) {
    uint32_t channels = reader->header.info.channels;
    size_t piece_frames = sound_piece_frames(&reader->header.info);
    if (!load_piece(reader, frame / piece_frames)) {
        return 0;
    }
    size_t start = frame % piece_frames;
    count = smaller(count, piece_frames - start);
    float scale = reader->header.encoding == SOUND_PCM_8 ? 1.0F / 128 : 1.0F / 32768;
    for (size_t index = 0; index < count * channels; index++) {
        reader->batch[index] = (float)reader->samples[start * channels + index] * scale;
    }
    return count;
}

static size_t decode_next(SoundReader *reader, size_t count) {
    uint32_t channels = reader->header.info.channels;
    /* A decoder may drop a packet that passed its checksum. The sound keeps its length. */
    size_t decoded = sound_file_read(&reader->file, reader->batch, count);
    memset(reader->batch + decoded * channels, 0, (count - decoded) * channels * sizeof(float));
    for (size_t index = 0; index < decoded * channels; index++) {
        if (!(fabsf(reader->batch[index]) <= 16)) {
            reader->batch[index] = 0;
        }
    }
    reader->next_frame += count;
    return reader->file.fetch_failed ? 0 : count;
}

/* Vorbis keeps 5.1 as left, centre, right, the two at the back, then the bass. */
void sound_reorder_vorbis_channels(float *samples, size_t frame_count, uint32_t channels) {
    static const uint8_t orders[9][8] = {[3] = {0, 2, 1},
                                         [5] = {0, 2, 1, 3, 4},
                                         [6] = {0, 2, 1, 5, 3, 4},
                                         [7] = {0, 2, 1, 6, 5, 3, 4},
                                         [8] = {0, 2, 1, 7, 5, 6, 3, 4}};
    if (channels >= COUNT_OF(orders) || orders[channels][1] == 0) {
        return;
    }
    for (float *frame = samples; frame < samples + frame_count * channels; frame += channels) {
        float copy[8];
        memcpy(copy, frame, channels * sizeof(float));
        for (uint32_t channel = 0; channel < channels; channel++) {
            frame[channel] = copy[orders[channels][channel]];
        }
    }
}

/* The place to seek to on the way to a frame. An MP3 needs a run-up, and libsndfile lands in the wrong place
 * within the last page of an Ogg file. */
static uint64_t seek_target(const SoundReader *reader, uint64_t frame) {
    uint64_t target = frame > RUN_UP_FRAMES ? frame - RUN_UP_FRAMES : 0;
    uint64_t length = reader->header.info.frame_count;
    if (reader->header.encoding != SOUND_OGG) {
        return target;
    }
    return smaller(target, length > OGG_PAGE_FRAMES ? length - OGG_PAGE_FRAMES : 0);
}

/* Going back opens the file again, so that a loop repeats the very same samples. */
static bool move_to(SoundReader *reader, uint64_t frame) {
    if ((reader->file.format.channels == 0 || frame < reader->next_frame) && !open_file(reader)) {
        return false;
    }
    uint64_t target = seek_target(reader, frame);
    if (target > reader->next_frame) {
        int64_t reached = sound_file_seek(&reader->file, target);
        if (reader->file.fetch_failed) {
            return false;
        }
        reader->next_frame = reached >= 0 && (uint64_t)reached <= frame ? (uint64_t)reached : frame;
    }
    while (reader->next_frame < frame) {
        if (decode_next(reader, smaller(frame - reader->next_frame,
                                        BATCH_SAMPLES / reader->header.info.channels)) == 0) {
            return false;
        }
    }
    return true;
}

static size_t read_file(SoundReader *reader, uint64_t frame, size_t count) {
    count = move_to(reader, frame) ? decode_next(reader, count) : 0;
    if (reader->header.encoding == SOUND_OGG) {
        sound_reorder_vorbis_channels(reader->batch, count, reader->header.info.channels);
    }
    return count;
}

bool sound_reader_read(SoundReader *reader, uint64_t first_frame, size_t frame_count, float *stereo) {
    const SoundInfo *info = &reader->header.info;
    if (first_frame > info->frame_count || frame_count > info->frame_count - first_frame) {
        return sound_report_bad_pack(reader->parts, "it is shorter than it was", &reader->diagnostics);
    }
    for (size_t done = 0; done < frame_count;) {
        size_t count = smaller(frame_count - done, BATCH_SAMPLES / info->channels);
        count = reader->samples != NULL ? read_pcm(reader, first_frame + done, count)
                                        : read_file(reader, first_frame + done, count);
        if (count == 0) {
            return false;
        }
        sound_mix_to_stereo(reader->batch, count, info->channels, stereo + 2 * done);
        done += count;
    }
    return true;
}

/* How much of a channel goes to the left (0) or right (1) side. */
static float channel_weight(uint32_t channels, uint32_t channel, uint32_t side) {
    static const char *const layouts[] = {"",      "",       "",        "LRC",     "LRlr",
                                          "LRClr", "LRCClr", "LRCCClr", "LRCClrlr"};
    char place = channels < COUNT_OF(layouts) ? layouts[channels][channel] : "LR"[channel % 2];
    if (place == "LR"[side]) {
        return 1;
    }
    return place == 'C' || place == "lr"[side] ? 0.7F : 0;
}

static void mix_side(const float *samples, size_t frame_count, uint32_t channels, uint32_t side,
                     float *stereo) {
    float total = 0;
    for (uint32_t channel = 0; channel < channels; channel++) {
        total += channel_weight(channels, channel, side);
    }
    for (uint32_t channel = 0; channel < channels; channel++) {
        float weight = channel_weight(channels, channel, side) / total;
        for (size_t frame = 0; frame < frame_count; frame++) {
            stereo[2 * frame + side] += samples[frame * channels + channel] * weight;
        }
    }
}

void sound_mix_to_stereo(const float *samples, size_t frame_count, uint32_t channels, float *stereo) {
    if (channels <= 2) {
        for (size_t frame = 0; frame < frame_count; frame++) {
            stereo[2 * frame] = samples[frame * channels];
            stereo[2 * frame + 1] = samples[frame * channels + channels - 1];
        }
        return;
    }
    memset(stereo, 0, frame_count * 2 * sizeof(float));
    mix_side(samples, frame_count, channels, 0, stereo);
    mix_side(samples, frame_count, channels, 1, stereo);
}
