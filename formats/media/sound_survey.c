/* Walks a sound file's container, looking for damage. */
#include "formats/media/sound_survey.h"

#include <ogg/ogg.h>
#include <string.h>

static const char CUT_OFF[] = "it is cut off";

static Bytes bytes_from(Bytes bytes, size_t offset) {
    return offset < bytes.size ? (Bytes){bytes.data + offset, bytes.size - offset} : (Bytes){bytes.data, 0};
}

/* 0 if the number does not lie within the bytes. */
static uint32_t number_at(Bytes bytes, size_t offset, size_t size, bool big_endian) {
    uint32_t number = 0;
    for (size_t index = 0; index < size && offset + size <= bytes.size; index++) {
        number = number << 8 | bytes.data[offset + (big_endian ? index : size - 1 - index)];
    }
    return number;
}

/* WAV */

enum {
    WAV_INTEGERS = 1,
    WAV_MP3 = 0x55,
    WAV_EXTENSIBLE = 0xfffe
};

static void survey_mp3(Bytes frames, SoundSurvey *survey);

/* The format chunk holds codec (2 bytes), channels (2), rate (4), bytes a second (4), bytes a frame (2) and
 * bits (2). */
static void survey_samples(Bytes format, Bytes samples, SoundSurvey *survey) {
    uint32_t tag = number_at(format, 0, 2, false);
    uint32_t codec = tag == WAV_EXTENSIBLE ? number_at(format, 24, 2, false) : tag;
    uint32_t channels = number_at(format, 2, 2, false);
    uint32_t sample_bytes = channels > 0 ? number_at(format, 12, 2, false) / channels : 0;
    uint32_t bits = number_at(format, 14, 2, false);
    bool is_padded = tag == WAV_INTEGERS && bits == 24 && sample_bytes == 4;
    if (codec == WAV_MP3) {
        survey->encoding = SOUND_MP3;
        survey->contents = samples;
        survey_mp3(samples, survey);
    } else if (is_padded || (codec == WAV_INTEGERS && bits > 32 && bits <= 64 && bits == 8 * sample_bytes)) {
        survey->contents = samples;
        survey->raw_sample_bytes = sample_bytes;
        survey->raw_format = (SoundInfo){.sample_rate = number_at(format, 4, 4, false), .channels = channels};
    }
}

/* Whether these bytes are a chunk's name, and so not samples. */
static bool begins_chunk(Bytes bytes) {
    bool is_name = bytes.size >= 8;
    for (size_t index = 0; index < 4 && is_name; index++) {
        is_name = bytes.data[index] >= ' ' && bytes.data[index] <= 'z';
    }
    return is_name;
}

/* A program that writes to a pipe cannot go back to fill in the size, and leaves one near 2 or 4 GiB. */
static bool is_unknown_size(uint32_t size) {
    return size >= 0x7ff00000U;
}

static void survey_wav(Bytes file, SoundSurvey *survey) {
    bool big_endian = bytes_start_with(file, "RIFX");
    Bytes format = {0};
    for (Bytes chunk = bytes_from(file, 12); chunk.size >= 8;) {
        size_t size = number_at(chunk, 4, 4, big_endian);
        Bytes body = bytes_from(chunk, 8);
        if (bytes_start_with(chunk, "data")) {
            if (bytes_start_with(file, "RF64")) {
                size = number_at(file, 28, 4, false);
            }
            if (size > body.size && !is_unknown_size((uint32_t)size)) {
                survey->damage = CUT_OFF;
            } else if (size == 0 && body.size > 0 && !begins_chunk(body)) {
                survey->damage = "its header says that it is empty, as when a recording is interrupted";
            } else {
                survey_samples(format, (Bytes){body.data, size < body.size ? size : body.size}, survey);
            }
            return;
        }
        format = bytes_start_with(chunk, "fmt ") ? body : format;
        /* Some writers leave out the zero that should follow a chunk of odd size. */
        bool has_filler = size % 2 == 1 && size < body.size && body.data[size] < ' ';
        chunk = bytes_from(body, size + has_filler);
    }
    survey->damage = "it ends before its samples begin";
}

/* Ogg */

static const char *walk_ogg_pages(ogg_sync_state *pages, SoundSurvey *survey) {
    ogg_page page;
    bool ended = false;
    long expected_number = 0;
    long status = 0;
    while ((status = ogg_sync_pageseek(pages, &page)) != 0) {
        if (status < 0 && !ended) {
            return "a page fails its checksum";
        }
        if (status < 0) {
            continue; /* a tag after the last page */
        }
        if (ogg_page_bos(&page) && expected_number > 0) {
            survey->several_streams = true;
            return NULL;
        }
        if (ogg_page_pageno(&page) != expected_number++) {
            return "a page is missing";
        }
        ended = ogg_page_eos(&page) != 0;
    }
    return ended ? NULL : CUT_OFF;
}

static void survey_ogg(Bytes file, SoundSurvey *survey) {
    ogg_sync_state pages;
    ogg_sync_init(&pages);
    char *copy = ogg_sync_buffer(&pages, (long)file.size);
    survey->out_of_memory = copy == NULL;
    if (copy != NULL) {
        memcpy(copy, file.data, file.size);
        ogg_sync_wrote(&pages, (long)file.size);
        survey->damage = walk_ogg_pages(&pages, survey);
    }
    ogg_sync_clear(&pages);
}

/* MP3. A frame begins with 11 set bits, then version (2 bits), layer (2), no checksum (1), bit rate (4),
 * sample rate (2), padding (1), private (1) and channel mode (2). */

static bool is_mpeg_1(uint32_t header) {
    return (header >> 19 & 3) == 3;
}

/* 0 if this does not begin a Layer III frame. */
static size_t mp3_frame_size(uint32_t header) {
    static const uint16_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0},
    };
    static const uint32_t rates[4][4] = {
        {11025, 12000, 8000, 0}, {0, 0, 0, 0}, {22050, 24000, 16000, 0}, {44100, 48000, 32000, 0}};
    uint32_t bit_rate = kilobits[is_mpeg_1(header)][header >> 12 & 15] * 1000U;
    uint32_t sample_rate = rates[header >> 19 & 3][header >> 10 & 3];
    if (header >> 21 != 0x7ff || (header >> 17 & 3) != 1 || bit_rate == 0 || sample_rate == 0) {
        return 0;
    }
    return (is_mpeg_1(header) ? 144 : 72) * bit_rate / sample_rate + (header >> 9 & 1);
}

/* Where a first frame says "Xing" or "Info", which is followed by flags and the number of other frames. */
static size_t mp3_count_offset(uint32_t header) {
    bool mono = (header >> 6 & 3) == 3;
    if (is_mpeg_1(header)) {
        return mono ? 21 : 36;
    }
    return mono ? 13 : 21;
}

/* The number of frames, or 0. Most encoders leave the stating frame out of it; the size in bytes that may
 * follow tells whether this one did. */
static uint32_t mp3_stated_count(Bytes frames, size_t found_bytes) {
    Bytes note = bytes_from(frames, mp3_count_offset(number_at(frames, 0, 4, true)));
    uint32_t flags = number_at(note, 4, 4, true);
    uint32_t count = number_at(note, 8, 4, true);
    if (!(bytes_start_with(note, "Xing") || bytes_start_with(note, "Info")) || (flags & 1) == 0 ||
        count == 0) {
        return 0;
    }
    return count + ((flags & 2) != 0 && number_at(note, 12, 4, true) > found_bytes);
}

static Bytes skip_zeros(Bytes bytes) {
    while (bytes.size > 0 && bytes.data[0] == 0) {
        bytes = bytes_from(bytes, 1);
    }
    return bytes;
}

static Bytes skip_id3_tags(Bytes file) {
    while (bytes_start_with(file, "ID3") && file.size >= 10) {
        size_t size = 0;
        for (size_t index = 6; index < 10; index++) {
            size = size << 7 | (file.data[index] & 0x7fU);
        }
        bool has_footer = (file.data[5] & 0x10) != 0;
        file = skip_zeros(bytes_from(file, size + (has_footer ? 20 : 10)));
    }
    return file;
}

static bool is_mp3_ending(Bytes rest) {
    rest = skip_zeros(rest);
    return rest.size == 0 || bytes_start_with(rest, "TAG") || bytes_start_with(rest, "APETAGEX") ||
           bytes_start_with(rest, "LYRICS") || bytes_start_with(rest, "ID3");
}

static void survey_mp3(Bytes frames, SoundSurvey *survey) {
    uint32_t first = number_at(frames, 0, 4, true);
    uint32_t count = 0;
    Bytes rest = frames;
    for (uint32_t header = first; mp3_frame_size(header) > 0; header = number_at(rest, 0, 4, true)) {
        if (mp3_frame_size(header) > rest.size) {
            survey->damage = CUT_OFF;
            return;
        }
        rest = bytes_from(rest, mp3_frame_size(header));
        count++;
    }
    uint32_t stated = mp3_stated_count(frames, frames.size - rest.size);
    if (!is_mp3_ending(rest) && (stated == 0 || count < stated)) {
        survey->damage = rest.size < 4 ? CUT_OFF : "a frame is garbled";
    } else if (count < stated) {
        survey->damage = CUT_OFF;
    }
}

SoundSurvey sound_survey(Bytes file) {
    SoundSurvey survey = {.recognised = true, .contents = file};
    Bytes untagged = skip_id3_tags(file);
    bool is_riff =
        bytes_start_with(file, "RIFF") || bytes_start_with(file, "RIFX") || bytes_start_with(file, "RF64");
    if (is_riff && (file.size < 12 || bytes_start_with(bytes_from(file, 8), "WAVE"))) {
        survey.encoding = SOUND_PCM_16;
        survey_wav(file, &survey);
    } else if (bytes_start_with(file, "OggS")) {
        survey.encoding = SOUND_OGG;
        survey_ogg(file, &survey);
    } else if (bytes_start_with(untagged, "fLaC")) {
        survey.encoding = SOUND_FLAC; /* its decoder checks each frame */
    } else if (mp3_frame_size(number_at(untagged, 0, 4, true)) > 0) {
        survey.encoding = SOUND_MP3;
        survey_mp3(untagged, &survey);
    } else {
        survey.recognised = false;
    }
    return survey;
}
