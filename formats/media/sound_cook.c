/* Checks a sound file and cuts it into a pack's pieces; and the way back. */
#include "formats/media/sound.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/media/file_kind.h"
#include "formats/media/sound_file.h"
#include "formats/media/sound_survey.h"
#include "formats/rules/sound.h"

#define WAV_INTEGERS 1
#define WAV_EXTENSIBLE 0xfffe
#define OPUS_RATE 48000

static const char OVERCOUNTED[] = "its header counts more samples than it has";

typedef struct {
    const char *path;
    const Diagnostics *diagnostics;
    SoundSurvey survey;
    SoundFile file;
    SoundHeader header;
    uint8_t pack_version;
    float gain;
    /* Room for one piece. */
    float floats[SOUND_PIECE_SAMPLES];
    int16_t samples[SOUND_PIECE_SAMPLES];
    uint8_t piece[2 * SOUND_PIECE_SAMPLES];
} Cook;

static bool report_damage(const Cook *cook, const char *damage) {
    Report report = {
        .rule = &rule_damaged_sound, .path = cook->path, .hint = "restore the file, or export it again"};
    return diagnose_report(cook->diagnostics, &report, "the sound is damaged: %s", damage);
}

static bool report_other_file(const Cook *cook, Bytes file) {
    const char *kind = file_kind_of(file);
    Report report = {
        .rule = &rule_not_a_sound, .path = cook->path, .hint = "export it as WAV, Ogg Vorbis, FLAC or MP3"};
    return diagnose_report(cook->diagnostics, &report, "the file is %s, not a sound that can be played",
                           kind != NULL ? kind : "of an unknown kind");
}

static bool check_container(Cook *cook, Bytes file) {
    cook->survey = sound_survey(file);
    if (cook->survey.out_of_memory) {
        return diagnose_out_of_memory(cook->diagnostics);
    }
    if (cook->survey.chained) {
        return diagnose_file(cook->diagnostics, &rule_unplayable_sound, cook->path,
                             "the Ogg file holds one stream after another; export the sound as one stream");
    }
    return cook->survey.damage == NULL || report_damage(cook, cook->survey.damage);
}

/* Writers put the 24 bits at either end of the four bytes, or mean a float by it. The spare byte tells. */
static int padded_sample_kind(Bytes samples, float *gain) {
    bool low_byte_spare = true;
    bool high_byte_spare = true;
    for (size_t offset = 0; offset + 4 <= samples.size; offset += 4) {
        low_byte_spare = low_byte_spare && samples.data[offset] == 0;
        uint8_t high = samples.data[offset + 3];
        high_byte_spare = high_byte_spare && (high == 0 || high == 0xff);
    }
    *gain = high_byte_spare && !low_byte_spare ? 256 : 1;
    return low_byte_spare || high_byte_spare ? SF_FORMAT_PCM_32 : SF_FORMAT_FLOAT;
}

/* libsndfile cannot read a WAV that keeps 24 bits in four bytes without saying so, or one of integers of more
 * than 32 bits. For those this gives the format of the bare samples, which become the survey's contents. */
static SF_INFO prepare_raw_samples(Cook *cook) {
    SoundSurvey *survey = &cook->survey;
    Cursor format = {.bytes = survey->wav_format};
    uint16_t tag = cursor_read_u16(&format);
    uint16_t channels = cursor_read_u16(&format);
    uint32_t rate = cursor_read_u32(&format);
    cursor_read_u32(&format); /* bytes a second */
    size_t width = cursor_read_u16(&format) / (channels > 0 ? channels : 1U);
    uint16_t bits = cursor_read_u16(&format);
    cursor_read_u64(&format); /* the extension's size, valid bits and speakers */
    uint16_t codec = tag == WAV_EXTENSIBLE ? cursor_read_u16(&format) : tag;
    int kind = SF_FORMAT_PCM_16;
    if (tag == WAV_INTEGERS && bits == 24 && width == 4) {
        survey->contents = survey->wav_samples;
        kind = padded_sample_kind(survey->contents, &cook->gain);
    } else if (codec == WAV_INTEGERS && bits > 32 && bits <= 64 && bits == 8 * width) {
        survey->mended.size = 0;
        for (size_t end = width; end <= survey->wav_samples.size; end += width) {
            buffer_append(&survey->mended, survey->wav_samples.data + end - 2, 2);
        }
        survey->contents = buffer_bytes(&survey->mended);
    } else {
        return (SF_INFO){0};
    }
    return (SF_INFO){.samplerate = (int)(rate & INT32_MAX),
                     .channels = channels,
                     .format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | kind};
}

static bool open_decoder(Cook *cook) {
    SF_INFO format = prepare_raw_samples(cook);
    if (!buffer_check(&cook->survey.mended, cook->diagnostics)) {
        return false;
    }
    Bytes bytes = cook->survey.contents;
    sound_file_close(&cook->file);
    cook->file = (SoundFile){.bytes = bytes,
                             .size = bytes.size,
                             .is_mp3 = cook->survey.encoding == SOUND_MP3,
                             .only_counts = true,
                             .format = format};
    return sound_file_open(&cook->file) ||
           report_damage(cook, "its header is invalid, or names a codec that cannot be read");
}

/* Whether these could be the first bytes of a frame, which begins with 11 set bits. */
static bool begins_mp3_frame(Bytes bytes) {
    return bytes.size > 0 && bytes.data[0] == 0xff && (bytes.size == 1 || bytes.data[1] >= 0xe0);
}

/* Without a count, the player of pack version 1 could not find the end of an MP3 whose bit rate varies. With
 * one, every player also drops the 529 samples by which the decoder lags. */
static void count_mp3(Cook *cook, const Mp3Extent *extent) {
    Buffer counted = {0};
    sound_file_write_counted_mp3(&cook->file, extent, &counted);
    buffer_free(&cook->survey.mended);
    cook->survey.mended = counted;
    cook->survey.contents = buffer_bytes(&counted);
}

/* An MP3 has no signature, and mpg123 passes over whatever is no frame. So a file that does not begin like
 * one has to be frames for the most part. `estimate` is the length that libsndfile would give it. */
static bool check_mp3(Cook *cook, uint64_t *estimate) {
    Bytes file = cook->survey.contents;
    Bytes untagged = tags_strip_leading(file);
    bool begins_as_one = untagged.size >= 4 && begins_mp3_frame(untagged) && (untagged.data[1] & 6) == 2;
    bool is_known = begins_as_one || untagged.size < file.size;
    if (!is_known && file_kind_of(file) != NULL) {
        return report_other_file(cook, file);
    }
    cook->file = (SoundFile){.bytes = file, .size = file.size, .is_mp3 = true};
    bool opened = sound_file_open(&cook->file);
    Mp3Extent extent = opened ? sound_file_walk_mp3(&cook->file) : (Mp3Extent){0};
    if (!begins_as_one && extent.end - extent.start <= tags_strip_trailing(untagged).size / 2) {
        return untagged.size < 4 && is_known ? report_damage(cook, "it is cut off")
                                             : report_other_file(cook, untagged);
    }
    Bytes rest = bytes_from(file, (size_t)extent.end);
    if (extent.has_gap && !tag_begins(rest)) {
        return report_damage(cook, "a frame is garbled");
    }
    /* Programs that shorten an MP3 between two frames often leave its count as it was. */
    bool is_short = extent.ends_early && !extent.has_gap;
    if (!opened || (is_short && extent.end != tags_strip_trailing(file).size) ||
        (begins_mp3_frame(rest) && !extent.is_complete)) {
        return report_damage(cook, "it is cut off");
    }
    if (is_short) {
        cook->survey.oddity = OVERCOUNTED;
    }
    if (extent.needs_count) {
        count_mp3(cook, &extent);
    } else {
        *estimate = begins_as_one && !bytes_start_with(file, "APE") ? extent.estimate : 0;
    }
    return true;
}

/* Each frame ends with its CRC-16, so the CRC of any number of whole frames is 0. Gives the size of the
 * longest such start. */
static size_t whole_flac_bytes(Bytes frames) {
    size_t whole = 0;
    uint16_t sum = 0;
    for (size_t index = 0; index < frames.size; index++) {
        sum ^= (uint16_t)(frames.data[index] << 8);
        for (int bit = 0; bit < 8; bit++) {
            sum = (uint16_t)(sum << 1 ^ (sum >> 15) * 0x8005);
        }
        whole = sum == 0 ? index + 1 : whole;
    }
    return whole;
}

/* What follows the stated frames is not read, since it may be anything. False if the decoder finds a fault.
 */
static bool decode_and_count(Cook *cook) {
    SoundInfo *info = &cook->header.info;
    uint64_t stated = (uint64_t)cook->file.format.frames;
    info->frame_count = 0;
    for (size_t count = 1; count > 0 && info->frame_count < stated && sound_info_is_playable(info);) {
        uint64_t left = stated - info->frame_count;
        count = sound_file_read(&cook->file, cook->floats,
                                left < sound_piece_frames(info) ? (size_t)left : sound_piece_frames(info));
        if (cook->file.decoder_failed) {
            return false;
        }
        info->frame_count += count;
    }
    return true;
}

/* A FLAC that states no length is decoded to its last byte, so the decoder stumbles on any padding. This
 * tries it without. Zeros leave a CRC of 0 as it is, and the last frame's own CRC may end in one or two. */
static bool count_padded_flac(Cook *cook) {
    Bytes frames = cook->survey.flac_frames;
    size_t whole = whole_flac_bytes(frames);
    for (size_t index = whole; index + 1 < frames.size; index++) {
        if (frames.data[index] == 0xff && frames.data[index + 1] >> 1 == 0x7c) {
            return false; /* a further frame begins */
        }
    }
    size_t least = whole;
    while (least > 0 && frames.data[least - 1] == 0) {
        least--;
    }
    cook->survey.oddity = "stray bytes follow its last frame";
    for (size_t size = least + 2 < whole ? least + 2 : whole; size >= least && size > 0; size--) {
        Bytes bytes = {cook->survey.contents.data, cook->survey.contents.size - frames.size + size};
        sound_file_close(&cook->file);
        cook->file = (SoundFile){.bytes = bytes, .size = bytes.size};
        cook->header.file_size = bytes.size;
        if (sound_file_open(&cook->file) && decode_and_count(cook)) {
            return true;
        }
    }
    return false;
}

/* FLAC is checked by decoding it, and neither it nor an MP3 need state its length. Ogg's checksums have been
 * checked already, which spares the slowest decoder. */
static bool count_frames(Cook *cook) {
    SoundInfo *info = &cook->header.info;
    uint64_t stated = (uint64_t)cook->file.format.frames;
    bool is_stated = stated != SF_COUNT_MAX;
    bool is_flac = cook->survey.encoding == SOUND_FLAC;
    if (!is_flac && cook->survey.encoding != SOUND_MP3) {
        info->frame_count = stated;
        return is_stated || report_damage(cook, "its length cannot be found");
    }
    if (!decode_and_count(cook) && (is_stated || !is_flac || !count_padded_flac(cook))) {
        return report_damage(cook, "a frame is garbled or cut off");
    }
    if (!is_stated || info->frame_count == stated || !sound_info_is_playable(info)) {
        return true;
    }
    /* The decoder drops a last frame that is cut without a word. */
    Bytes frames = cook->survey.flac_frames;
    cook->survey.oddity = OVERCOUNTED;
    return (frames.size > 0 && whole_flac_bytes(frames) == frames.size) ||
           report_damage(cook, "frames are missing");
}

/* The first loop of a WAV's sampler chunk or an AIFF's instrument. Some programs write an empty one. */
static void read_instrument_loop(const Cook *cook, LoopTags *tags) {
    SF_INSTRUMENT instrument = {0};
    if (sound_is_pcm(&cook->header)) {
        sf_command(cook->file.handle, SFC_GET_INSTRUMENT, &instrument, sizeof instrument);
    }
    for (int index = 0; index < instrument.loop_count && index < (int)COUNT_OF(instrument.loops); index++) {
        double start = instrument.loops[index].start;
        double end = instrument.loops[index].end;
        if (instrument.loops[index].mode != SF_LOOP_NONE && end != start && end != start + 1) {
            *tags = (LoopTags){.start.value = start, .end.value = end};
            return;
        }
    }
}

/* Opus counts at one rate, whichever it is decoded at. */
static double frame_of(const Cook *cook, TagPlace place) {
    double rate = cook->header.info.sample_rate;
    bool is_opus = (cook->file.format.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
    return round(place.value * (place.is_seconds ? rate : is_opus ? rate / OPUS_RATE : 1));
}

static void find_loop(Cook *cook) {
    SoundInfo *info = &cook->header.info;
    LoopTags tags = cook->survey.loop;
    read_instrument_loop(cook, &tags);
    double length = (double)info->frame_count;
    double start = frame_of(cook, tags.start);
    double end = tags.end.value == 0 ? length : frame_of(cook, tags.end) + (tags.end_is_length ? start : 0);
    Report report = {.rule = &rule_ignored_loop, .path = cook->path, .hint = "correct the file's tags"};
    if (tags.unreadable) {
        diagnose_report(cook->diagnostics, &report,
                        "a loop point is neither a count of samples nor a time, so the whole sound repeats");
        return;
    }
    bool has_loop = start < end && start < length;
    /* Programs differ by one on whether the end belongs to the loop. */
    if ((!has_loop && start > 0) || end > length + 1) {
        diagnose_report(cook->diagnostics, &report,
                        "a loop from sample %.0f to %.0f does not fit the sound's %.0f samples, so %s", start,
                        end, length, has_loop ? "it ends with the sound" : "the whole sound repeats");
    }
    if (has_loop && (start > 0 || end < length)) {
        info->loop = (SoundLoop){(uint64_t)start, (uint64_t)fmin(end, length)};
    }
}

static bool examine(Cook *cook, Bytes file) {
    uint64_t estimate = UINT64_MAX;
    if (!check_container(cook, file) || (cook->survey.encoding == SOUND_MP3 && !check_mp3(cook, &estimate)) ||
        !open_decoder(cook)) {
        return false;
    }
    const SF_INFO *format = &cook->file.format;
    SoundHeader *header = &cook->header;
    *header = (SoundHeader){
        .encoding = cook->survey.encoding,
        .info = {.sample_rate = (uint32_t)format->samplerate, .channels = (uint32_t)format->channels}};
    int codec = format->format & SF_FORMAT_SUBMASK;
    if (!sound_is_pcm(header)) {
        header->file_size = cook->file.size;
    } else if (codec == SF_FORMAT_PCM_U8 || codec == SF_FORMAT_PCM_S8) {
        header->encoding = SOUND_PCM_8;
    }
    if (!count_frames(cook)) {
        return false;
    }
    if (!sound_info_is_playable(&header->info) ||
        (sound_is_pcm(header) && header->info.frame_count * header->info.channels > TROG_MAX_MEDIA_BYTES)) {
        return diagnose_file(cook->diagnostics, &rule_unplayable_sound, cook->path,
                             "the sound is too long, or its rate of %u Hz is too high",
                             header->info.sample_rate);
    }
    if (cook->survey.oddity != NULL) {
        diagnose_file(cook->diagnostics, &rule_irregular_sound, cook->path,
                      "%s; the %llu samples that it holds are played", cook->survey.oddity,
                      (unsigned long long)header->info.frame_count);
    }
    find_loop(cook);
    /* The player of version 1 ends an MP3 at libsndfile's estimate. */
    cook->pack_version = header->info.loop.end != 0 || estimate < header->info.frame_count ? 2 : 0;
    return true;
}

static int16_t round_sample(float scaled) {
    if (isnan(scaled)) {
        return 0;
    }
    if (scaled >= INT16_MAX || scaled <= INT16_MIN) {
        return scaled > 0 ? INT16_MAX : INT16_MIN;
    }
    return (int16_t)(scaled + (scaled < 0 ? -0.5F : 0.5F));
}

static bool read_samples(Cook *cook, size_t frame_count) {
    sf_count_t wanted = (sf_count_t)frame_count;
    if ((cook->file.format.format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16) {
        return sf_readf_short(cook->file.handle, cook->samples, wanted) == wanted;
    }
    if (sf_readf_float(cook->file.handle, cook->floats, wanted) != wanted) {
        return false;
    }
    float scale = cook->gain * (cook->header.encoding == SOUND_PCM_8 ? 128.0F : 32768.0F);
    for (size_t index = 0; index < frame_count * cook->header.info.channels; index++) {
        cook->samples[index] = round_sample(cook->floats[index] * scale);
    }
    return true;
}

static bool add_pcm_pieces(Cook *cook, PartSink sink) {
    const SoundInfo *info = &cook->header.info;
    size_t whole = sound_piece_frames(info);
    for (uint64_t done = 0; done < info->frame_count; done += whole) {
        size_t count = info->frame_count - done < whole ? (size_t)(info->frame_count - done) : whole;
        if (!read_samples(cook, count)) {
            return report_damage(cook, "it is cut off");
        }
        sound_piece_encode(cook->samples, count, info->channels, cook->piece);
        if (!sink.add(sink.context, (Bytes){cook->piece, count * info->channels * 2}, true)) {
            return false;
        }
    }
    return true;
}

static bool add_file_pieces(Bytes file, PartSink sink) {
    for (size_t done = 0; done < file.size; done += SOUND_PIECE_BYTES) {
        size_t size = file.size - done < SOUND_PIECE_BYTES ? file.size - done : SOUND_PIECE_BYTES;
        if (!sink.add(sink.context, (Bytes){file.data + done, size}, false)) {
            return false;
        }
    }
    return true;
}

static Cook *cook_open(const char *path, const Diagnostics *diagnostics) {
    /* Not cleared as a whole: most sounds touch only the start of the buffers. */
    Cook *cook = memory_allocate(sizeof(Cook));
    if (cook == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    cook->path = path;
    cook->diagnostics = diagnostics;
    cook->file = (SoundFile){0};
    cook->survey = (SoundSurvey){0};
    cook->gain = 1;
    return cook;
}

static void cook_close(Cook *cook) {
    if (cook != NULL) {
        sound_file_close(&cook->file);
        buffer_free(&cook->survey.mended);
        memory_free(cook);
    }
}

bool sound_cook(Bytes file, const char *path, PartSink sink, CookedSound *sound,
                const Diagnostics *diagnostics) {
    Cook *cook = cook_open(path, diagnostics);
    bool cooked =
        cook != NULL && examine(cook, file) && sound_header_write(&cook->header, sink, diagnostics) &&
        (sound_is_pcm(&cook->header) ? add_pcm_pieces(cook, sink) : add_file_pieces(cook->file.bytes, sink));
    if (cooked) {
        *sound = (CookedSound){cook->header.info, cook->pack_version};
    }
    cook_close(cook);
    return cooked;
}

static void append_wav_samples(Buffer *file, const SoundHeader *header, Bytes piece, int16_t *samples) {
    sound_piece_decode(piece, header->info.channels, samples);
    for (size_t index = 0; index < piece.size / 2; index++) {
        if (header->encoding == SOUND_PCM_8) {
            buffer_write_u8(file, (uint8_t)(samples[index] + 128));
        } else {
            buffer_write_u16(file, (uint16_t)samples[index]);
        }
    }
}

/* Reads every piece. With a `file`, also puts them together there. */
static bool join_pieces(Cook *cook, PartSource parts, const SoundHeader *header, Buffer *file) {
    Buffer piece = {0};
    bool read = true;
    for (uint32_t index = 0; read && index + 1 < parts.part_count; index++) {
        read = sound_piece_read(parts, header, index, &piece, cook->diagnostics);
        if (read && file != NULL && sound_is_pcm(header)) {
            append_wav_samples(file, header, buffer_bytes(&piece), cook->samples);
        } else if (read && file != NULL) {
            buffer_append(file, piece.data, piece.size);
        }
    }
    buffer_free(&piece);
    return read && (file == NULL || buffer_check(file, cook->diagnostics));
}

bool sound_extract(PartSource parts, Buffer *file, const char **extension, const Diagnostics *diagnostics) {
    static const char *const extensions[] = {[SOUND_PCM_16] = "wav",
                                             [SOUND_PCM_8] = "wav",
                                             [SOUND_OGG] = "ogg",
                                             [SOUND_FLAC] = "flac",
                                             [SOUND_MP3] = "mp3"};
    SoundHeader header;
    if (!sound_header_read(parts, &header, diagnostics)) {
        return false;
    }
    *extension = extensions[header.encoding];
    if (sound_is_pcm(&header)) {
        sound_write_wav_header(file, &header.info, header.encoding == SOUND_PCM_8 ? 1 : 2);
    }
    Cook *cook = cook_open(parts.path, diagnostics);
    bool joined = cook != NULL && join_pieces(cook, parts, &header, file);
    cook_close(cook);
    if (joined && header.encoding == SOUND_PCM_8 && header.info.frame_count * header.info.channels % 2 == 1) {
        buffer_write_u8(file, 0);
    }
    return joined && buffer_check(file, diagnostics);
}

/* Runs the compiler's checks again, and words a fault as the pack's. */
static bool verify_file(Cook *cook, PartSource parts, const SoundHeader *header, Bytes file) {
    const Diagnostics *diagnostics = cook->diagnostics;
    DiagnosticSink counts = {0};
    Diagnostics quiet = {.sink = &counts, .code = CODE_D3};
    cook->diagnostics = &quiet;
    bool sound = examine(cook, file);
    cook->diagnostics = diagnostics;
    if (counts.system_refused) {
        return diagnose_out_of_memory(diagnostics);
    }
    const SoundInfo *found = &cook->header.info;
    /* Older packs may end an MP3 that does not state its length at an estimate. */
    bool ends_early = header->encoding == SOUND_MP3 && header->info.frame_count < found->frame_count;
    return (sound && cook->header.encoding == header->encoding &&
            found->sample_rate == header->info.sample_rate && found->channels == header->info.channels &&
            (found->frame_count == header->info.frame_count || ends_early)) ||
           sound_report_bad_pack(parts, "it does not decode as its header says", diagnostics);
}

bool sound_verify(PartSource parts, const Diagnostics *diagnostics) {
    SoundHeader header;
    if (!sound_header_read(parts, &header, diagnostics)) {
        return false;
    }
    Buffer file = {0};
    Cook *cook = cook_open(parts.path, diagnostics);
    bool verified = cook != NULL && join_pieces(cook, parts, &header, sound_is_pcm(&header) ? NULL : &file) &&
                    (sound_is_pcm(&header) || verify_file(cook, parts, &header, buffer_bytes(&file)));
    cook_close(cook);
    buffer_free(&file);
    return verified;
}
