#include "formats/media/sound.h"

#include <ogg/ogg.h>

#include "base/memory.h"
#include "formats/media/sound_file.h"
#include "formats/rules/sound.h"
#include "tests/formats/media/memory_parts.h"
#include "tests/formats/media/tones.h"

TestSuite(sound, .init = scratch_enter, .fini = scratch_leave);

#define OGG (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define FLAC (SF_FORMAT_FLAC | SF_FORMAT_PCM_16)
#define MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)
#define AIFF (SF_FORMAT_AIFF | SF_FORMAT_PCM_16)
#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)

static DiagnosticSink counts;
static const Diagnostics quiet = {.sink = &counts, .code = CODE_A1};

/* Of the last file that was cooked. */
static CookedSound cooked;
static const Rule *warning;

static Bytes tone(int format, int rate, int channels, size_t frame_count) {
    tone_write("tone", format, rate, channels, 440, frame_count);
    return scratch_read("tone");
}

static float *decode(const MemoryParts *parts, uint64_t first, size_t count) {
    float *stereo = arena_allocate(scratch_arena(), count, 2 * sizeof(float));
    SoundReader *reader = sound_reader_open(memory_parts_source(parts), &quiet);
    cr_assert(reader != NULL && sound_reader_read(reader, first, count, stereo));
    sound_reader_close(reader);
    return stereo;
}

static SoundInfo cook(Bytes file, MemoryParts *parts) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics diagnostics = diagnostic_list_scope(&records, CODE_A1);
    diagnostics.edition = 2027;
    *parts = (MemoryParts){0};
    cr_assert(sound_cook(file, "tone", memory_parts_sink(parts), &cooked, &diagnostics), "%s",
              records_text(&records));
    warning = records.count > 0 ? records.items[0].rule : NULL;
    diagnostic_list_free(&records);
    cr_assert(sound_verify(memory_parts_source(parts), &quiet));
    return cooked.info;
}

static Bytes joined(Bytes first, Bytes second) {
    uint8_t *both = arena_allocate(scratch_arena(), first.size + second.size + 1, 1);
    memcpy(both, first.data, first.size);
    memcpy(both + first.size, second.data, second.size);
    return (Bytes){both, first.size + second.size};
}

static Bytes kept(Buffer *buffer) {
    Bytes bytes = joined(buffer_bytes(buffer), bytes_of_text(""));
    buffer_free(buffer);
    return bytes;
}

static void expect_the_same_samples(Bytes file, Bytes clean) {
    MemoryParts parts;
    MemoryParts clean_parts;
    uint64_t count = cook(clean, &clean_parts).frame_count;
    cr_assert_eq(cook(file, &parts).frame_count, count);
    cr_expect_arr_eq(decode(&parts, 0, count), decode(&clean_parts, 0, count), count * 2 * sizeof(float));
}

static bool is_refused(Bytes file, const Rule *rule) {
    DiagnosticList records;
    diagnostic_list_init(&records);
    Diagnostics diagnostics = diagnostic_list_scope(&records, CODE_A1);
    MemoryParts parts = {0};
    bool refused = !sound_cook(file, "tone", memory_parts_sink(&parts), &cooked, &diagnostics) &&
                   records.count == 1 && (rule == NULL || diagnostic_list_has(&records, rule));
    diagnostic_list_free(&records);
    return refused;
}

Test(sound, every_format_keeps_its_length_pitch_and_level) {
    static const struct {
        int format;
        int rate;
        int channels;
    } cases[] = {
        {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 11025, 1},
        {WAV, 44100, 2},
        {WAV | SF_ENDIAN_BIG, 8000, 1},
        {SF_FORMAT_WAV | SF_FORMAT_PCM_24, 96000, 2},
        {SF_FORMAT_WAVEX | SF_FORMAT_PCM_32, 48000, 6},
        {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 22050, 3},
        {SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 8000, 11},
        {SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000, 1},
        {SF_FORMAT_RF64 | SF_FORMAT_PCM_16, 8000, 1},
        {AIFF, 22050, 2},
        {SF_FORMAT_OGG | SF_FORMAT_OPUS, 48000, 2},
        {OGG, 44100, 2},
        {OGG, 44100, 5},
        {FLAC, 44100, 1},
        {MP3, 44100, 2},
        {MP3, 22050, 1},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        size_t frame_count = (size_t)cases[index].rate / 2;
        MemoryParts parts;
        SoundInfo info =
            cook(tone(cases[index].format, cases[index].rate, cases[index].channels, frame_count), &parts);
        cr_expect_eq(info.frame_count, frame_count, "case %zu", index);
        cr_expect_eq(info.sample_rate, (uint32_t)cases[index].rate);
        const float *stereo = decode(&parts, 0, frame_count);
        for (int side = 0; side < 2; side++) {
            double level = tone_level(stereo, frame_count, side, 440, cases[index].rate);
            cr_expect_float_eq(level, TONE_LEVEL, 0.04, "case %zu: %f", index, level);
        }
    }
}

Test(sound, noise_of_8_and_16_bits_and_compressed_files_come_back_byte_for_byte) {
    Bytes files[] = {tone(SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000, 1, 70001), tone(WAV, 8000, 2, 70001),
                     tone(OGG, 8000, 1, 999), tone(FLAC, 44100, 2, 300000)};
    const char *extensions[] = {"wav", "wav", "ogg", "flac"};
    uint64_t random = 1;
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        for (size_t place = 44; index < 2 && place + 1 < files[index].size; place++) {
            ((uint8_t *)files[index].data)[place] = (uint8_t)random_below(&random, 256);
        }
        MemoryParts parts;
        cook(files[index], &parts);
        Buffer again = {0};
        const char *extension = NULL;
        cr_assert(sound_extract(memory_parts_source(&parts), &again, &extension, &quiet));
        cr_expect_str_eq(extension, extensions[index]);
        cr_expect(bytes_equal(buffer_bytes(&again), files[index]), "file %zu", index);
        buffer_free(&again);
    }
}

Test(sound, reading_from_the_middle_gives_what_reading_through_does) {
    const int formats[] = {WAV, OGG, FLAC, MP3};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        MemoryParts parts;
        cook(tone(formats[index], 44100, 1, 500000), &parts);
        const float *whole = decode(&parts, 0, 500000);
        for (size_t first = 30000; first < 500000; first += 67000) {
            const float *part = decode(&parts, first, 1000);
            for (size_t place = 0; place < 2000; place++) {
                cr_assert_float_eq(part[place], whole[2 * first + place], 0.001, "format %zu at %zu", index,
                                   first);
            }
        }
    }
}

/* An MP3 that is cut between two frames, and samples that lack just as many bytes as a header has. */
static bool looks_only_overstated(int format, Bytes file, size_t size) {
    if (format == MP3) {
        return size > 0 && bytes_start_with(bytes_from(file, size), "\xff\xf3");
    }
    size_t lost = file.size - size;
    return format != OGG && format != FLAC && (lost == 8 || lost == (format == AIFF ? 38 : 36));
}

Test(sound, a_cut_off_file_is_refused_wherever_it_ends) {
    const int formats[] = {WAV, SF_FORMAT_RF64 | SF_FORMAT_PCM_16, AIFF, OGG, FLAC, MP3};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        Bytes file = tone(formats[index], 22050, 1, 6000);
        for (size_t size = 0; size < file.size; size += size < 64 || size + 40 > file.size ? 1 : 37) {
            if (looks_only_overstated(formats[index], file, size)) {
                continue;
            }
            cr_assert(
                is_refused((Bytes){file.data, size}, size < 4 ? &rule_not_a_sound : &rule_damaged_sound),
                "format %zu cut to %zu of %zu", index, size, file.size);
        }
    }
}

Test(sound, a_flipped_bit_in_ogg_or_flac_is_refused) {
    const int formats[] = {OGG, FLAC};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        Bytes file = tone(formats[index], 22050, 1, 20000);
        for (size_t place = 200; place < file.size; place += 211) {
            ((uint8_t *)file.data)[place] ^= 4;
            cr_assert(is_refused(file, &rule_damaged_sound), "format %zu at %zu", index, place);
            ((uint8_t *)file.data)[place] ^= 4;
        }
    }
}

Test(sound, chained_ogg_streams_are_refused_rather_than_half_played) {
    Buffer file = {0};
    for (int count = 0; count < 2; count++) {
        Bytes stream = tone(OGG, 8000, 1, 999);
        buffer_append(&file, stream.data, stream.size);
    }
    cr_expect(is_refused(buffer_bytes(&file), &rule_unplayable_sound));
    buffer_free(&file);
}

Test(sound, a_wav_written_to_a_pipe_has_all_its_samples) {
    Bytes file = tone(WAV, 8000, 1, 500);
    memset((uint8_t *)file.data + 4, 0xff, 4);
    memset((uint8_t *)file.data + 40, 0xff, 4);
    MemoryParts parts;
    cr_expect_eq(cook(file, &parts).frame_count, 500);
}

Test(sound, samples_of_24_bits_in_four_bytes_are_read_at_either_end) {
    for (int shift = 0; shift <= 8; shift += 8) {
        Buffer file = {0};
        sound_write_wav_header(&file, &(SoundInfo){8000, 1, 2, {0}}, 4);
        file.data[34] = 24;
        buffer_write_u32(&file, 0x400001U << shift);
        buffer_write_u32(&file, 0xffe00001U << shift);
        MemoryParts parts;
        cr_assert_eq(cook(buffer_bytes(&file), &parts).frame_count, 2);
        const float *stereo = decode(&parts, 0, 2);
        cr_expect(stereo[0] == 0.5F && stereo[2] == -0.25F);
        buffer_free(&file);
    }
}

Test(sound, integers_of_64_bits_are_read) {
    Buffer file = {0};
    sound_write_wav_header(&file, &(SoundInfo){8000, 2, 1, {0}}, 8);
    buffer_write_u64(&file, 0x4000000000000001U);
    buffer_write_u64(&file, 0xe000000000000001U);
    MemoryParts parts;
    cr_assert_eq(cook(buffer_bytes(&file), &parts).frame_count, 1);
    const float *stereo = decode(&parts, 0, 1);
    cr_expect(stereo[0] == 0.5F && stereo[1] == -0.25F);
    buffer_free(&file);
}

Test(sound, an_mp3_within_a_wav_is_read) {
    Bytes frames = tone(MP3, 44100, 1, 5000);
    Buffer file = {0};
    sound_write_wav_header(&file, &(SoundInfo){44100, 1, frames.size, {0}}, 1);
    file.data[20] = 0x55;
    buffer_append(&file, frames.data, frames.size);
    MemoryParts parts;
    cr_expect_eq(cook(buffer_bytes(&file), &parts).frame_count, 5000);
    buffer_free(&file);
}

Test(sound, a_wav_with_a_wrong_size_has_all_its_samples_and_a_warning) {
    static const uint32_t sizes[] = {0, 1002, 1044, 5000, 0x10000000};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        Bytes file = tone(WAV, 8000, 1, 500);
        memcpy((uint8_t *)file.data + 40, &sizes[index], 4);
        expect_the_same_samples(file, tone(WAV, 8000, 1, 500));
        cr_expect_eq(warning, &rule_irregular_sound, "size %u", sizes[index]);
    }
}

#define BYTES(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})
#define ID3V2_TAG "ID3\3\0\0\0\0\0\x10TIT2\0\0\0\6\0\0\0Title"

static Bytes wav_overstated_twice(uint32_t excess, Bytes ending) {
    Bytes file = joined(tone(WAV, 8000, 1, 500), ending);
    memcpy((uint8_t *)file.data + 4, &(uint32_t){(uint32_t)file.size - 8 + excess}, 4);
    memcpy((uint8_t *)file.data + 40, &(uint32_t){1000 + excess}, 4);
    return file;
}

Test(sound, a_wav_that_overstates_both_sizes_is_read_if_it_shows_itself_whole) {
    Bytes files[] = {wav_overstated_twice(8, BYTES("")), wav_overstated_twice(36, BYTES("")),
                     wav_overstated_twice(44, BYTES("")),
                     wav_overstated_twice(1000, BYTES("LIST\4\0\0\0INFO")),
                     wav_overstated_twice(1000, BYTES("id3 \x1a\0\0\0" ID3V2_TAG))};
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        expect_the_same_samples(files[index], tone(WAV, 8000, 1, 500));
        cr_expect_eq(warning, &rule_irregular_sound, "file %zu", index);
    }
    cr_expect(is_refused(wav_overstated_twice(1000, BYTES("")), &rule_damaged_sound));
    cr_expect(is_refused(wav_overstated_twice(1000, BYTES(ID3V2_TAG)), &rule_damaged_sound));
}

static const uint8_t zeros[300];

/* The lengths give many last frames, so that some have a CRC that ends in a zero. */
Test(sound, a_flac_that_states_no_length_may_have_anything_after_it) {
    Bytes endings[] = {
        {zeros, sizeof zeros}, BYTES(ID3V2_TAG), BYTES("\n"), BYTES("a line of some thirty letters\r\n")};
    size_t zero_ends = 0;
    for (size_t length = 4200; length < 6000 && zero_ends == 0; length++) {
        Bytes clean = tone(FLAC, 8000, 1, length);
        zero_ends += clean.data[clean.size - 1] == 0;
        for (size_t index = 0; index < COUNT_OF(endings) && (length == 4200 || zero_ends > 0); index++) {
            Bytes file = joined(clean, endings[index]);
            memset((uint8_t *)file.data + 22, 0, 4);
            expect_the_same_samples(file, clean);
            cr_expect_eq(warning, index == 1 ? NULL : &rule_irregular_sound, "ending %zu", index);
            ((uint8_t *)file.data)[clean.size / 2] ^= 4;
            cr_expect(is_refused(file, &rule_damaged_sound), "ending %zu", index);
        }
    }
    cr_expect_eq(zero_ends, 1);
}

Test(sound, an_mp3_that_overstates_its_length_has_all_its_samples_and_a_warning) {
    Bytes clean = tone(MP3, 44100, 1, 6000);
    Bytes file = joined(clean, bytes_of_text(""));
    cr_assert(bytes_start_with(bytes_from(file, 21), "Xing"));
    ((uint8_t *)file.data)[31] = 1;
    MemoryParts parts;
    MemoryParts clean_parts;
    cook(clean, &clean_parts);
    cr_assert_geq(cook(file, &parts).frame_count, 6000);
    cr_expect_eq(warning, &rule_irregular_sound);
    cr_expect_arr_eq(decode(&parts, 0, 6000), decode(&clean_parts, 0, 6000), sizeof(float) * 2 * 6000);
}

/* It is the only one that the ready-made players have. */
Test(sound, an_mp3_is_decoded_by_the_portable_decoder) {
    Bytes bytes = tone(MP3, 44100, 1, 6000);
    SoundFile file = {.bytes = bytes, .size = bytes.size, .is_mp3 = true};
    cr_assert(sound_file_open(&file));
    cr_expect_str_eq(mpg123_current_decoder(file.mp3), "generic");
    sound_file_close(&file);
}

Test(sound, a_flac_that_overstates_its_length_has_all_its_samples_and_a_warning) {
    for (size_t length = 4096; length < 6000; length += 1000) {
        Bytes file = tone(FLAC, 8000, 1, length);
        ((uint8_t *)file.data)[23] = 1;
        expect_the_same_samples(file, tone(FLAC, 8000, 1, length));
        cr_expect_eq(warning, &rule_irregular_sound);
    }
}

Test(sound, an_ogg_without_its_end_flag_has_all_its_samples_and_a_warning) {
    Bytes clean = tone(OGG, 8000, 1, 5000);
    Bytes file = joined(clean, bytes_of_text(""));
    uint8_t *last = (uint8_t *)file.data + file.size - 4;
    while (memcmp(last, "OggS", 4) != 0) {
        last--;
    }
    last[5] &= ~4U;
    uint8_t *body = last + 27 + last[26];
    ogg_page_checksum_set(&(ogg_page){last, body - last, body, file.data + file.size - body});
    expect_the_same_samples(file, clean);
    cr_expect_eq(warning, &rule_irregular_sound);
    expect_the_same_samples(joined(file, BYTES(ID3V2_TAG)), clean);
    expect_the_same_samples(joined(file, BYTES("\n")), clean);
    expect_the_same_samples(joined(file, (Bytes){zeros, sizeof zeros}), clean);
}

Test(sound, tags_before_and_after_any_format_change_nothing) {
    static const uint8_t id3v1[128] = "TAGTitle";
    Bytes id3v2 = BYTES(ID3V2_TAG);
    Bytes ape = BYTES("\1\0\0\0\0\0\0\0Title\0x"
                      "APETAGEX\xd0\7\0\0\x2f\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    Bytes lyrics = BYTES("LYRICSBEGININD0000200000021LYRICS200");
    Bytes endings[] = {
        {id3v1, sizeof id3v1}, id3v2, ape, joined(joined(ape, lyrics), (Bytes){id3v1, sizeof id3v1})};
    const int formats[] = {WAV, AIFF, OGG, FLAC, MP3};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        Bytes clean = tone(formats[index], 22050, 1, 6000);
        expect_the_same_samples(joined(id3v2, joined(id3v2, clean)), clean);
        for (size_t ending = 0; ending < COUNT_OF(endings); ending++) {
            expect_the_same_samples(joined(clean, endings[ending]), clean);
            expect_the_same_samples(joined(id3v2, joined(clean, endings[ending])), clean);
            cr_expect_null(warning, "format %zu, ending %zu", index, ending);
        }
    }
}

Test(sound, the_loop_in_a_files_tags_is_found_and_needs_pack_version_2) {
    static const char *const extensions[] = {"ogg", "opus", "flac", "mp3", "aiff"};
    for (size_t index = 0; index < COUNT_OF(extensions); index++) {
        const char *path = arena_format(scratch_arena(), "tests/samples/sounds/loop.%s", extensions[index]);
        MemoryParts parts;
        SoundInfo info;
        cook(scratch_read(repository_path(path)), &parts);
        cr_assert(sound_measure(memory_parts_source(&parts), &info, &quiet));
        cr_expect(info.frame_count == 12000 && info.loop.start == 1001 && info.loop.end == 8003, "%s", path);
        cr_expect_eq(cooked.pack_version, 2);
    }
}

/* A FLAC of 2 seconds at 8 kHz, with a block of comments after its first block. */
static Bytes flac_with_comments(const char *first, const char *second) {
    Bytes flac = tone(FLAC, 8000, 1, 16000);
    Buffer file = {0};
    buffer_append(&file, flac.data, 42);
    buffer_append(&file, (uint8_t[]){4, 0, 0, (uint8_t)(16 + strlen(first) + strlen(second))}, 4);
    buffer_write_u32(&file, 0);
    buffer_write_u32(&file, 2);
    for (int index = 0; index < 2; index++) {
        buffer_write_u32(&file, (uint32_t)strlen(index == 0 ? first : second));
        buffer_append_text(&file, index == 0 ? first : second);
    }
    return joined(kept(&file), bytes_from(flac, 42));
}

Test(sound, loop_tags_are_read_in_every_spelling) {
    static const struct {
        const char *comments[2];
        SoundLoop loop;
        bool warns;
    } cases[] = {
        {{"LOOPSTART=100", "TITLE=a"}, {100, 16000}, false},
        {{"LoopLength=50", "loopstart= 100 "}, {100, 150}, false},
        {{"LOOP_START=0", "LOOP_END=900"}, {0, 900}, false},
        {{"LOOP-START=0.5", "LOOP-END=00:00:01.25"}, {4000, 10000}, false},
        {{"LOOPSTART=100", "LOOPLENGTH=0"}, {100, 16000}, false},
        {{"LOOPSTART=0", "LOOPEND=16000"}, {0, 0}, false},
        {{"LOOPSTART=100", "LOOPEND=99999"}, {100, 16000}, true},
        {{"LOOPSTART=16000", "TITLE=a"}, {0, 0}, true},
        {{"LOOPSTART=500", "LOOPEND=100"}, {0, 0}, true},
        {{"LOOPSTART=soon", "LOOPEND=900"}, {0, 0}, true},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *const *comments = cases[index].comments;
        SoundLoop loop = cook(flac_with_comments(comments[0], comments[1]), &(MemoryParts){0}).loop;
        cr_expect(loop.start == cases[index].loop.start && loop.end == cases[index].loop.end, "case %zu",
                  index);
        cr_expect_eq(warning, cases[index].warns ? &rule_ignored_loop : NULL, "case %zu", index);
        cr_expect_eq(cooked.pack_version, loop.end != 0 ? 2 : 0);
    }
}

Test(sound, a_wavs_sampler_loop_includes_its_last_sample_and_is_extracted_again) {
    static const uint32_t sampler[17] = {0x6c706d73, 60, [9] = 1, [13] = 100, [14] = 299};
    Bytes file = joined(tone(WAV, 8000, 1, 500), BYTES("LIST\x10\0\0\0INFOINAM\4\0\0\0abc\0"));
    file = joined(file, (Bytes){(const uint8_t *)sampler, sizeof sampler});
    memcpy((uint8_t *)file.data + 4, &(uint32_t){(uint32_t)file.size - 8}, 4);
    for (int round = 0; round < 3; round++) {
        MemoryParts parts;
        SoundInfo info = cook(file, &parts);
        cr_expect(info.frame_count == 500 && info.loop.start == 100 && info.loop.end == 300);
        Buffer again = {0};
        cr_assert(sound_extract(memory_parts_source(&parts), &again, &(const char *){NULL}, &quiet));
        /* Then with an overstated size, which must not take the chunks for samples, and then as extracted. */
        ((uint8_t *)file.data)[42] = 1;
        Bytes extracted = kept(&again);
        file = round == 0 ? file : extracted;
    }
}

/* Silent frames, the first at a far higher bit rate, from which a length would be guessed. */
Test(sound, an_mp3_of_varying_bit_rate_that_does_not_state_its_length_is_whole) {
    Buffer file = {0};
    for (int frame = 0; frame < 100; frame++) {
        buffer_write_u32(&file, frame == 0 ? 0xc0e4fbffU : 0xc014fbffU);
        buffer_append_repeated(&file, 0, (frame == 0 ? 960 : 96) - 4);
    }
    MemoryParts parts;
    cr_expect_eq(cook(buffer_bytes(&file), &parts).frame_count, 100 * 1152 - 529);
    cr_expect_eq(cooked.pack_version, 0);
    /* The player of version 1 reads it with libsndfile. */
    scratch_write_bytes("packed.mp3", parts.items[1]);
    SF_INFO format = {0};
    sf_close(sf_open("packed.mp3", SFM_READ, &format));
    cr_expect_eq(format.frames, 100 * 1152 - 529);
    buffer_free(&file);
}

Test(sound, a_pack_that_ends_an_mp3_at_an_estimate_is_sound) {
    MemoryParts parts;
    cook(tone(MP3, 44100, 1, 5000), &parts);
    uint8_t *frame_count = (uint8_t *)parts.items[0].data + 9;
    *frame_count -= 9;
    cr_expect(sound_verify(memory_parts_source(&parts), &quiet));
    *frame_count += 10;
    cr_expect_not(sound_verify(memory_parts_source(&parts), &quiet));
}

Test(sound, a_false_header_or_piece_in_a_pack_is_refused) {
    const int formats[] = {WAV, OGG};
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        MemoryParts parts;
        cook(tone(formats[index], 8000, 1, 999), &parts);
        /* Any rate suits PCM, so its bytes are left alone. */
        for (size_t place = 5; place < parts.items[0].size; place++) {
            ((uint8_t *)parts.items[0].data)[place] ^= 2;
            cr_expect_not(sound_verify(memory_parts_source(&parts), &quiet), "format %zu, byte %zu", index,
                          place);
            ((uint8_t *)parts.items[0].data)[place] ^= 2;
        }
        parts.items[1].size--;
        cr_expect_not(sound_verify(memory_parts_source(&parts), &quiet));
    }
}

static void compare_with_libsndfile(const char *path) {
    MemoryParts parts;
    SoundInfo info = cook(scratch_read(path), &parts);
    if (strstr(path, "pcmwaveformat-24bit-4byte") != NULL) {
        cr_expect_eq(info.frame_count, 2);
        return;
    }
    SF_INFO format = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &format);
    cr_assert(file != NULL && info.frame_count == (uint64_t)format.frames &&
                  info.sample_rate == (uint32_t)format.samplerate,
              "%s", path);
    float *samples = arena_allocate(scratch_arena(), info.frame_count * info.channels, sizeof(float));
    sf_readf_float(file, samples, format.frames);
    sf_close(file);
    const float *stereo = decode(&parts, 0, info.frame_count);
    float worst = 0;
    for (size_t frame = 0; frame < info.frame_count; frame++) {
        worst = fmaxf(worst, fabsf(fmaxf(-1, fminf(1, stereo[2 * frame])) -
                                   fmaxf(-1, fminf(1, samples[frame * info.channels]))));
    }
    cr_expect_leq(worst, 1.0F / 32768, "%s", path);
}

Test(sound, other_peoples_files_decode_to_their_own_samples) {
    char *index = (char *)scratch_read_text(outside_data_path("audio/sounds.tsv"));
    size_t count = 0;
    for (char *line = strchr(index, '\n') + 1; *line != '\0'; line = strchr(line, '\n') + 1, count++) {
        compare_with_libsndfile(
            outside_data_path(arena_format(scratch_arena(), "audio/%.*s", (int)strcspn(line, "\t"), line)));
    }
    cr_expect_gt(count, 0);
}
