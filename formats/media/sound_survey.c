#include "formats/media/sound_survey.h"

#include <ogg/ogg.h>
#include <string.h>

#define WAV_MP3 0x55
#define RF64_DATA_SIZE_OFFSET 28
#define MOST_TRAILING_CHUNKS 32
#define OGG_SERIAL_OFFSET 14
#define FLAC_COMMENTS 4
/* A program that writes to a pipe cannot go back to fill in a size, and leaves one near 2 or 4 GiB, or 0. */
#define LEAST_UNKNOWN_SIZE 0x7e000000U

static const char CUT_OFF[] = "it is cut off";

static uint32_t u32_at(Bytes bytes, size_t offset, bool big_endian) {
    uint32_t number = cursor_read_u32(&(Cursor){.bytes = bytes_from(bytes, offset)});
    return big_endian ? __builtin_bswap32(number) : number;
}

/* WAV and AIFF: a name and a size for the whole, a kind, and then chunks, each with a name and a size. */

static bool begins_chunk(Bytes bytes) {
    bool is_name = bytes.size >= 8;
    for (size_t index = 0; index < 4 && is_name; index++) {
        is_name = bytes.data[index] >= ' ' && bytes.data[index] <= 'z';
    }
    return is_name;
}

static void write_size(Buffer *file, size_t offset, size_t size, bool big_endian) {
    for (size_t index = 0; index < 4 && offset + 4 <= file->size; index++) {
        file->data[offset + index] = (uint8_t)(size >> 8 * (big_endian ? 3 - index : index));
    }
}

/* Whether the bytes are a few whole chunks and then at most the tags, which samples all but never are. The
 * last chunk may be one that holds a tag. */
static bool are_chunks(Bytes bytes, size_t tag_bytes, bool big_endian) {
    for (int count = 0; count < MOST_TRAILING_CHUNKS && bytes.size > tag_bytes && begins_chunk(bytes);
         count++) {
        size_t size = u32_at(bytes, 4, big_endian);
        if (size > bytes.size - 8) {
            return false;
        }
        bytes = bytes_from(bytes, 8 + size + size % 2);
    }
    return bytes.size <= tag_bytes;
}

/* Whether a size is too large by just as much as a writer adds who counts a header in. */
static bool counts_a_header(uint64_t excess, size_t header_bytes) {
    return excess == 8 || excess == header_bytes - 8 || excess == header_bytes;
}

/* Gives the true size of the samples that begin at `start`. A file that was cut off has two sizes that agree
 * with each other and not with the file, and no chunk after its samples. */
static size_t measure_samples(Bytes file, size_t start, bool big_endian, SoundSurvey *survey) {
    bool is_rf64 = bytes_start_with(file, "RF64");
    size_t size_offset = is_rf64 ? RF64_DATA_SIZE_OFFSET : start - 4;
    uint64_t stated = u32_at(file, size_offset, big_endian);
    uint64_t stated_end = 8 + (uint64_t)u32_at(file, is_rf64 ? size_offset - 8 : 4, big_endian);
    Bytes rest = bytes_from(file, start);
    if (stated > 0 && stated <= rest.size) {
        return (size_t)stated;
    }
    size_t untagged_size = bytes_from(tags_strip_trailing(file), start).size;
    if (stated == 0 && (untagged_size == 0 || begins_chunk(rest))) {
        return 0;
    }
    size_t size = 0;
    while (!are_chunks(bytes_from(rest, size), rest.size - untagged_size, big_endian)) {
        size++;
    }
    bool sizes_agree = stated > 0 && start + stated <= stated_end && stated_end < LEAST_UNKNOWN_SIZE;
    if (sizes_agree && size == untagged_size && !counts_a_header(stated - size, start)) {
        survey->damage = CUT_OFF;
    } else if (stated < LEAST_UNKNOWN_SIZE) {
        survey->oddity = "its header gives the wrong size for its samples";
    }
    buffer_append(&survey->mended, file.data, file.size);
    write_size(&survey->mended, size_offset, size, big_endian);
    write_size(&survey->mended, is_rf64 ? size_offset - 8 : 4, start + untagged_size - 8, big_endian);
    survey->contents = buffer_bytes(&survey->mended);
    return size;
}

static void survey_chunks(Bytes file, SoundSurvey *survey) {
    bool is_aiff = bytes_start_with(file, "FORM");
    bool big_endian = is_aiff || bytes_start_with(file, "RIFX");
    for (Bytes chunk = bytes_from(file, 12); chunk.size >= 8;) {
        size_t size = u32_at(chunk, 4, big_endian);
        Bytes body = bytes_from(chunk, 8);
        if (bytes_start_with(chunk, is_aiff ? "SSND" : "data") && survey->wav_samples.data == NULL) {
            size = measure_samples(file, file.size - body.size, big_endian, survey);
            survey->wav_samples = (Bytes){body.data, size};
        } else if (bytes_start_with(chunk, "fmt ") && !big_endian) {
            survey->wav_format = body;
        } else if (bytes_start_with(chunk, "id3 ") || bytes_start_with(chunk, "ID3 ")) {
            survey->out_of_memory |= !loop_tags_read_id3(&survey->loop, body);
        }
        /* Some writers leave out the zero that should follow a chunk of odd size. */
        bool has_filler = size % 2 == 1 && size < body.size && body.data[size] < ' ';
        chunk = bytes_from(body, size + has_filler);
    }
    if (survey->wav_samples.data == NULL) {
        survey->damage = "it ends before its samples begin";
    } else if (cursor_read_u16(&(Cursor){.bytes = survey->wav_format}) == WAV_MP3) {
        survey->encoding = SOUND_MP3;
        survey->contents = survey->wav_samples;
    }
}

/* Ogg */

static void read_ogg_comments(ogg_stream_state *stream, ogg_page *page, SoundSurvey *survey) {
    ogg_stream_pagein(stream, page);
    for (ogg_packet packet; stream->packetno < 2 && ogg_stream_packetout(stream, &packet) > 0;) {
        Bytes bytes = {packet.packet, (size_t)packet.bytes};
        if (packet.packetno == 1) {
            loop_tags_read_comments(&survey->loop,
                                    bytes_from(bytes, bytes_start_with(bytes, "OpusTags") ? 8 : 7));
        }
    }
    survey->out_of_memory |= ogg_stream_check(stream) != 0;
}

/* Without the mark, the decoder takes a sound of one page to be padded at its start and not at its end. */
static void mark_as_last(Buffer *pages, ogg_page last) {
    if (!pages->failed) {
        last.body = pages->data + pages->size - last.body_len;
        last.header = last.body - last.header_len;
        last.header[5] |= 4;
        ogg_page_checksum_set(&last);
    }
}

/* Whether the bytes after a page hold no trace of a further one, not even one that is cut or garbled. */
static bool is_padding(Bytes bytes, const ogg_page *before) {
    Bytes serial = bytes_from(bytes, OGG_SERIAL_OFFSET);
    if (bytes_start_with(bytes, "O") ||
        (serial.size >= 4 && memcmp(serial.data, before->header + OGG_SERIAL_OFFSET, 4) == 0)) {
        return false;
    }
    while (bytes.size > 0 && !bytes_start_with(bytes, "OggS")) {
        bytes = bytes_from(bytes, 1);
    }
    return bytes.size == 0;
}

/* Keeps the pages of the first sound, and leaves out those of a cover picture or an index beside it. */
static const char *walk_ogg_pages(ogg_sync_state *pages, ogg_stream_state *stream, SoundSurvey *survey) {
    ogg_page page;
    ogg_page last = {0};
    bool ended = false;
    bool may_end = false;
    long number = 0;
    Bytes rest = {pages->data, (size_t)pages->fill};
    long status = 0;
    while ((status = ogg_sync_pageseek(pages, &page)) > 0 || (status < 0 && ended)) {
        if (status < 0) {
            continue;
        }
        rest = bytes_from(rest, (size_t)status);
        Bytes body = {page.body, (size_t)page.body_len};
        survey->chained |= ogg_page_bos(&page) && number > 1;
        if (number == 0 && (bytes_start_with(body, "\1vorbis") || bytes_start_with(body, "OpusHead"))) {
            ogg_stream_reset_serialno(stream, ogg_page_serialno(&page));
        } else if (number == 0 || ended || ogg_page_serialno(&page) != stream->serialno) {
            continue;
        }
        if (ogg_page_pageno(&page) != number++) {
            return "a page is missing";
        }
        if (stream->packetno < 2) {
            read_ogg_comments(stream, &page, survey);
        }
        buffer_append(&survey->mended, page.header, (size_t)page.header_len);
        buffer_append(&survey->mended, body.data, body.size);
        last = page;
        ended = ogg_page_eos(&page) != 0;
        /* A last segment of 255 bytes means that its packet goes on. */
        may_end = ogg_page_granulepos(&page) > 0 && page.header[page.header_len - 1] != 255;
    }
    if (!ended && may_end && is_padding(rest, &last)) {
        survey->oddity = "its last page is not marked as the last";
        mark_as_last(&survey->mended, last);
        return NULL;
    }
    if (status < 0) {
        return "a page fails its checksum";
    }
    return ended ? NULL : number == 0 && pages->returned > 0 ? "it holds no Vorbis or Opus sound" : CUT_OFF;
}

static void survey_ogg(Bytes file, SoundSurvey *survey) {
    ogg_sync_state pages;
    ogg_stream_state stream;
    ogg_sync_init(&pages);
    char *copy = ogg_stream_init(&stream, 0) == 0 ? ogg_sync_buffer(&pages, (long)file.size) : NULL;
    survey->out_of_memory |= copy == NULL;
    if (copy != NULL) {
        memcpy(copy, file.data, file.size);
        ogg_sync_wrote(&pages, (long)file.size);
        survey->damage = walk_ogg_pages(&pages, &stream, survey);
        survey->contents = buffer_bytes(&survey->mended);
    }
    ogg_stream_clear(&stream);
    ogg_sync_clear(&pages);
}

/* FLAC's decoder checks each frame. Each block before them has a flag for the last (1 bit), a kind (7) and a
 * size (24). */
static void survey_flac(Bytes file, SoundSurvey *survey) {
    survey->contents = file;
    uint32_t header = 0;
    Bytes block = bytes_from(file, 4);
    for (; block.size >= 4 && header >> 31 == 0; block = bytes_from(block, 4 + (header & 0xffffff))) {
        header = u32_at(block, 0, true);
        if ((header >> 24 & 0x7f) == FLAC_COMMENTS) {
            loop_tags_read_comments(&survey->loop, bytes_from(block, 4));
        }
    }
    survey->flac_frames = block;
}

static bool is_wav_or_aiff(Bytes file) {
    Bytes kind = bytes_from(file, 8);
    if (bytes_start_with(file, "FORM")) {
        return file.size < 12 || bytes_start_with(kind, "AIF");
    }
    return (bytes_start_with(file, "RIF") || bytes_start_with(file, "RF64")) && file.size >= 4 &&
           (file.size < 12 || bytes_start_with(kind, "WAVE"));
}

SoundSurvey sound_survey(Bytes file) {
    SoundSurvey survey = {.encoding = SOUND_MP3, .contents = file};
    survey.out_of_memory = !loop_tags_read_id3(&survey.loop, file);
    Bytes untagged = tags_strip_leading(file);
    if (is_wav_or_aiff(untagged)) {
        survey.encoding = SOUND_PCM_16;
        survey.contents = untagged;
        survey_chunks(untagged, &survey);
    } else if (bytes_start_with(untagged, "OggS")) {
        survey.encoding = SOUND_OGG;
        survey_ogg(tags_strip_trailing(untagged), &survey);
    } else if (bytes_start_with(untagged, "fLaC")) {
        survey.encoding = SOUND_FLAC;
        survey_flac(tags_strip_trailing(untagged), &survey);
    }
    survey.out_of_memory |= survey.mended.failed;
    return survey;
}
