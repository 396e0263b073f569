/* The videos of tests/samples/video, whose README says what they show. */
#include "formats/media/video.h"

#include <math.h>
#include <ogg/ogg.h>

#include "formats/media/video_stream.h"
#include "tests/formats/media/memory_parts.h"

static DiagnosticList records;
static Diagnostics scope;
static MemoryParts parts;

static void enter(void) {
    scratch_enter();
    diagnostic_list_init(&records);
    scope = diagnostic_list_scope(&records, CODE_B1);
}

static void leave(void) {
    diagnostic_list_free(&records);
    scratch_leave();
}

TestSuite(video, .init = enter, .fini = leave);

static Bytes sample(const char *name) {
    return scratch_read(repository_path(arena_format(scratch_arena(), "tests/samples/video/%s.ogv", name)));
}

static bool cook(Bytes file) {
    parts = (MemoryParts){0};
    return video_cook(file, "a.ogv", memory_parts_sink(&parts), &scope);
}

static VideoPictures *open_pictures(Bytes file) {
    cr_assert(cook(file), "%s", records_text(&records));
    VideoPictures *pictures = video_pictures_open(memory_parts_source(&parts), &scope);
    cr_assert_not_null(pictures);
    return pictures;
}

static void assert_near(const Image *image, int x, int y, int red, int green, int blue) {
    Colour pixel = image->pixels[y * image->width + x];
    cr_assert(abs(pixel.red - red) + abs(pixel.green - green) + abs(pixel.blue - blue) < 30 &&
                  pixel.alpha == 255,
              "(%d, %d) is %d %d %d", x, y, pixel.red, pixel.green, pixel.blue);
}

Test(video, shows_every_pixel_format_in_time) {
    static const char *const names[] = {"420", "422", "444"};
    for (size_t index = 0; index < 3; index++) {
        VideoPictures *pictures = open_pictures(sample(names[index]));
        bool ended = true;
        cr_assert(video_pictures_advance(pictures, 29, 60, &ended) && !ended);
        const Image *image = video_pictures_current(pictures);
        cr_assert(image->width == 38 && image->height == 22);
        assert_near(image, 0, 0, 255, 0, 0);
        assert_near(image, 37, 0, 0, 255, 0);
        assert_near(image, 0, 21, 0, 0, 255);
        assert_near(image, 37, 21, 255, 255, 255);
        cr_assert(video_pictures_advance(pictures, 42, 60, &ended));
        assert_near(video_pictures_current(pictures), 5, 5, 175, 175, 175);
        cr_assert(video_pictures_advance(pictures, 59, 60, &ended) && !ended);
        cr_assert(video_pictures_advance(pictures, 60, 60, &ended) && ended);
        assert_near(video_pictures_current(pictures), 5, 5, 225, 225, 225);
        video_pictures_close(pictures);
    }
}

/* The ten pictures of a sample, at the given frames. A page ends before each pause, or at the end. */
static Bytes retimed(const int64_t frames[10]) {
    Bytes file = sample("444");
    VideoStream source;
    cr_assert(cook(file) && video_stream_open(&source, memory_parts_source(&parts), "\x80theora", &scope));
    ogg_stream_state target;
    ogg_stream_init(&target, 1);
    Buffer pages = {0};
    int shift = 0;
    for (int index = -3; index < 10; index++) {
        ogg_packet packet;
        cr_assert(video_stream_next(&source, &packet) && !source.ended);
        shift = index == -3 ? (packet.packet[40] & 3) << 3 | packet.packet[41] >> 5 : shift;
        packet.granulepos = index < 0 ? 0 : (frames[index] + 1) << shift;
        ogg_stream_packetin(&target, &packet);
        bool ends_page = index < 0 || index == 9 || frames[index + 1] != frames[index] + 1;
        for (ogg_page page; ends_page && ogg_stream_flush(&target, &page);) {
            buffer_append(&pages, page.header, (size_t)page.header_len);
            buffer_append(&pages, page.body, (size_t)page.body_len);
        }
    }
    file = (Bytes){arena_copy(scratch_arena(), pages.data, pages.size), pages.size};
    buffer_free(&pages);
    ogg_stream_clear(&target);
    video_stream_close(&source);
    return file;
}

Test(video, times_pictures_by_their_granule_positions) {
    static const struct {
        int64_t stated[10];
        uint32_t shown[6]; /* when each of the last five begins, and the end */
    } cases[] = {
        {{0, 1, 2, 3, 4, 30, 31, 32, 50, 90}, {30, 31, 32, 50, 90, 91}},
        {{700, 701, 702, 703, 704, 705, 720, 721, 722, 723}, {5, 20, 21, 22, 23, 24}}, /* starts late */
        {{0, 1, 2, 3, 4, 5, 2, 3, 10, 11}, {5, 6, 7, 14, 15, 16}},                     /* goes back */
        {{0, 1, 2, 3, 4, 5, 9000000, 9000001, 9000005, 9000006}, {5, 6, 7, 11, 12, 13}},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        VideoPictures *pictures = open_pictures(retimed(cases[index].stated));
        const uint32_t *shown = cases[index].shown;
        bool ended = false;
        cr_assert(video_pictures_advance(pictures, shown[0] - 1, 10, &ended));
        assert_near(video_pictures_current(pictures), 0, 0, 255, 0, 0);
        for (int picture = 0; picture < 5; picture++) {
            int grey = 25 * (5 + picture);
            for (uint32_t frame = shown[picture]; frame < shown[picture + 1]; frame++) {
                cr_assert(video_pictures_advance(pictures, frame, 10, &ended) && !ended);
                assert_near(video_pictures_current(pictures), 5, 5, grey, grey, grey);
            }
        }
        cr_assert(video_pictures_advance(pictures, shown[5], 10, &ended) && ended);
        video_pictures_close(pictures);
    }
}

Test(video, shows_only_the_picture_within_the_frame) {
    Bytes file = sample("444");
    uint8_t *copy = arena_copy(scratch_arena(), file.data, file.size);
    ogg_page page = {.header = copy, .header_len = 28, .body = copy + 28, .body_len = copy[27]};
    page.body[16] = 4;           /* width */
    page.body[19] = 2;           /* height */
    page.body[20] = 17;          /* from the left */
    page.body[21] = 32 - 2 - 11; /* from the bottom */
    ogg_page_checksum_set(&page);
    VideoPictures *pictures = open_pictures((Bytes){copy, file.size});
    const Image *image = video_pictures_current(pictures);
    cr_assert(image->width == 4 && image->height == 2);
    assert_near(image, 2, 0, 255, 0, 0);
    assert_near(image, 3, 0, 0, 255, 0);
    assert_near(image, 2, 1, 0, 0, 255);
    video_pictures_close(pictures);
}

Test(video, skipping_ahead_gives_the_same_picture_as_watching) {
    Bytes file = scratch_read(repository_path("examples/Quest/Art/fire_out.ogv"));
    VideoPictures *watched = open_pictures(file);
    VideoPictures *skipped = video_pictures_open(memory_parts_source(&parts), &scope);
    bool ended = false;
    for (uint32_t step = 0; step <= 100; step++) {
        cr_assert(video_pictures_advance(watched, step, 60, &ended) && video_pictures_current(watched));
    }
    cr_assert(video_pictures_advance(skipped, 100, 60, &ended) && !ended);
    const Image *image = video_pictures_current(watched);
    cr_assert_arr_eq(image->pixels, video_pictures_current(skipped)->pixels,
                     sizeof(Colour) * image->width * image->height);
    video_pictures_close(watched);
    video_pictures_close(skipped);
}

Test(video, gives_its_sound_whatever_the_size_of_the_pieces) {
    Bytes file = sample("420");
    for (size_t start = 0; start < file.size; start += 7) {
        memory_parts_add(&parts, (Bytes){file.data + start, file.size - start < 7 ? file.size - start : 7},
                         false);
    }
    VideoSound *sound = video_sound_open(memory_parts_source(&parts), &scope);
    VideoSamples read;
    size_t frames = 0;
    double energy[2] = {0};
    do {
        cr_assert(video_sound_read(sound, &read) && read.channels == 2 && read.sample_rate == 22050);
        for (size_t index = 0; index < 2 * read.frame_count; index++) {
            energy[index % 2] += read.samples[index] * read.samples[index];
        }
        frames += read.frame_count;
    } while (read.frame_count > 0);
    cr_assert_eq(frames, 22050);
    cr_assert(fabs(energy[0] / 22050 - 0.125) < 0.01 && energy[1] < 1);
    video_sound_close(sound);
}

Test(video, refuses_damage_and_sound_that_it_cannot_play) {
    Bytes file = sample("420");
    for (size_t place = 5; place < file.size; place += 101) {
        uint8_t *copy = arena_copy(scratch_arena(), file.data, file.size);
        copy[place] ^= 4;
        cr_assert_not(cook((Bytes){copy, file.size}), "flipped at %zu", place);
        cr_assert_not(cook((Bytes){file.data, place}), "cut at %zu", place);
    }
    cr_assert_not(cook(sample("opus")));
    assert_contains(records_text(&records), "its sound is Opus, not Vorbis");
}

Test(video, packs_a_file_from_elsewhere_unchanged) {
    Bytes file = scratch_read(outside_data_path("video/love/sample.ogv"));
    cr_assert(cook(file), "%s", records_text(&records));
    Buffer joined = {0};
    for (size_t index = 0; index < parts.count; index++) {
        buffer_append(&joined, parts.items[index].data, parts.items[index].size);
    }
    cr_assert(bytes_equal(buffer_bytes(&joined), file));
    cr_assert(video_verify(memory_parts_source(&parts), &scope));
    buffer_free(&joined);
}
