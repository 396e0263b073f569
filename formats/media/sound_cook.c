/* Checks a sound file and cuts it into a pack's pieces; and the way back. */
#include "formats/media/sound.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/media/sound_file.h"
#include "formats/media/sound_survey.h"
#include "formats/rules/sound.h"

typedef struct {
    const char *path;
    const Diagnostics *diagnostics;
    SoundSurvey survey;
    SoundFile file;
    SoundHeader header;
    Buffer repaired; /* what libsndfile reads, if it cannot read the file as it is */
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

static const char *describe_other_file(Bytes file) {
    static const char *const kinds[][2] = {
        {"\x89PNG", "a PNG image"}, {"MThd", "a MIDI file"},         {"FORM", "an AIFF file"},
        {"caff", "a CAF file"},     {"Extended Module", "a module"}, {"<", "a web page"},
    };
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (bytes_start_with(file, kinds[index][0])) {
            return kinds[index][1];
        }
    }
    if (file.size > 8 && bytes_start_with((Bytes){file.data + 4, 4}, "ftyp")) {
        return "an MP4 or M4A file";
    }
    return file.size == 0 ? "empty" : "of an unknown kind";
}

static bool check_container(Cook *cook, Bytes file) {
    cook->survey = sound_survey(file);
    if (cook->survey.out_of_memory) {
        return diagnose_out_of_memory(cook->diagnostics);
    }
    if (!cook->survey.recognised) {
        Report report = {.rule = &rule_not_a_sound,
                         .path = cook->path,
                         .hint = "export it as WAV, Ogg Vorbis, FLAC or MP3"};
        return diagnose_report(cook->diagnostics, &report, "the file is %s, not a sound that can be played",
                               describe_other_file(file));
    }
    if (cook->survey.several_streams) {
        return diagnose_file(cook->diagnostics, &rule_unplayable_sound, cook->path,
                             "the Ogg file holds several streams; export the sound alone, as one stream");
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

static SF_INFO prepare_raw_samples(Cook *cook) {
    const SoundSurvey *survey = &cook->survey;
    size_t width = survey->raw_sample_bytes;
    int kind = width == 4 ? padded_sample_kind(survey->contents, &cook->gain) : SF_FORMAT_PCM_16;
    for (size_t end = width; width > 4 && end <= survey->contents.size; end += width) {
        buffer_append(&cook->repaired, survey->contents.data + end - 2, 2);
    }
    return (SF_INFO){.samplerate = (int)(survey->raw_format.sample_rate & INT32_MAX),
                     .channels = (int)survey->raw_format.channels,
                     .format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | kind};
}

static bool open_decoder(Cook *cook) {
    SF_INFO format = cook->survey.raw_sample_bytes > 0 ? prepare_raw_samples(cook) : (SF_INFO){0};
    if (!buffer_check(&cook->repaired, cook->diagnostics)) {
        return false;
    }
    Bytes bytes = cook->repaired.size > 0 ? buffer_bytes(&cook->repaired) : cook->survey.contents;
    cook->file = (SoundFile){
        .bytes = bytes, .size = bytes.size, .is_mp3 = cook->survey.encoding == SOUND_MP3, .format = format};
    return sound_file_open(&cook->file) ||
           report_damage(cook, "its header is invalid, or names a codec that cannot be read");
}

/* FLAC is checked by decoding it, and an MP3 need not state its length. Ogg's checksums
 * have been checked already, which spares the slowest decoder. */
static bool count_frames(Cook *cook) {
    SoundInfo *info = &cook->header.info;
    sf_count_t stated = cook->file.format.frames;
    bool is_stated = stated != SF_COUNT_MAX;
    if (cook->survey.encoding != SOUND_FLAC && cook->survey.encoding != SOUND_MP3) {
        info->frame_count = (uint64_t)stated;
        return is_stated || report_damage(cook, "its length cannot be found");
    }
    while (sound_info_is_playable(info)) {
        size_t count = sound_file_read(&cook->file, cook->floats, sound_piece_frames(info));
        if (cook->file.decoder_failed) {
            return report_damage(cook, "a frame is garbled or cut off");
        }
        if (count == 0) {
            break;
        }
        info->frame_count += count;
    }
    bool complete = !is_stated || info->frame_count == (uint64_t)stated;
    return complete || !sound_info_is_playable(info) || report_damage(cook, "frames are missing");
}

static bool examine(Cook *cook, Bytes file) {
    if (!check_container(cook, file) || !open_decoder(cook)) {
        return false;
    }
    const SF_INFO *format = &cook->file.format;
    SoundHeader *header = &cook->header;
    *header = (SoundHeader){.encoding = cook->survey.encoding,
                            .info = {(uint32_t)format->samplerate, (uint32_t)format->channels, 0}};
    if (!sound_is_pcm(header)) {
        header->file_size = cook->file.size;
    } else if ((format->format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_U8) {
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
    cook->repaired = (Buffer){0};
    cook->gain = 1;
    return cook;
}

static void cook_close(Cook *cook) {
    if (cook != NULL) {
        sound_file_close(&cook->file);
        buffer_free(&cook->repaired);
        memory_free(cook);
    }
}

bool sound_cook(Bytes file, const char *path, PartSink sink, SoundInfo *info,
                const Diagnostics *diagnostics) {
    Cook *cook = cook_open(path, diagnostics);
    bool cooked =
        cook != NULL && examine(cook, file) && sound_header_write(&cook->header, sink, diagnostics) &&
        (sound_is_pcm(&cook->header) ? add_pcm_pieces(cook, sink) : add_file_pieces(cook->file.bytes, sink));
    if (cooked) {
        *info = cook->header.info;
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
