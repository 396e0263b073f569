/* The pictures of tests/samples/images, whose README says what they show. */
#include "trogc/image/image_file.h"

#include "base/memory.h"
#include "formats/rules/image.h"
#include "tests/import/fixture.h"

static DiagnosticList records;
static Diagnostics scope;

static void enter(void) {
    scratch_enter();
    run_ok("cp \"$TROG_ROOT\"/tests/samples/images/* .");
    diagnostic_list_init(&records);
    scope = diagnostic_list_scope(&records, CODE_A1);
}

static void leave(void) {
    diagnostic_list_free(&records);
    scratch_leave();
}

TestSuite(image_file, .init = enter, .fini = leave);

static const char *const samples[] = {"baseline.jpg",     "progressive.jpg",     "cmyk.jpg",
                                      "lossy.webp",       "animated.webp",       "turned.webp",
                                      "lossy-alpha.webp", "lossless-alpha.webp", "grey.jpg"};

/* The size, and the corners' colours from the top left to the bottom right. */
static const char *describe(Bytes file) {
    Image image;
    Size size;
    cr_assert(image_file_read(file, "a", &image, &scope), "%s", records_text(&records));
    cr_assert(image_file_measure(file, "a", &size, &scope));
    cr_assert(size.width == image.width && size.height == image.height);
    char *text = arena_format(scratch_arena(), "%dx%d", size.width, size.height);
    for (int corner = 0; corner < 4; corner++) {
        Colour pixel =
            image.pixels[corner / 2 * (size.height - 1) * size.width + corner % 2 * (size.width - 1)];
        text = arena_format(scratch_arena(), "%s %x%x%x", text, (pixel.red + 16) / 32,
                            (pixel.green + 16) / 32, (pixel.blue + 16) / 32);
        text = pixel.alpha < 255 ? arena_format(scratch_arena(), "%s/%d", text, pixel.alpha) : text;
    }
    image_free(&image);
    return text;
}

static Bytes with_inserted(Bytes file, size_t place, const void *bytes, size_t size) {
    uint8_t *copy = arena_allocate(scratch_arena(), file.size + size, 1);
    memcpy(copy, file.data, place);
    memcpy(copy + place, bytes, size);
    memcpy(copy + place + size, file.data + place, file.size - place);
    return (Bytes){copy, file.size + size};
}

static Bytes with_orientation(Bytes jpeg, uint8_t orientation) {
    uint8_t exif[] = "\xff\xe1\0\x22"
                     "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
    exif[29] = orientation;
    return with_inserted(jpeg, 2, exif, sizeof exif - 1);
}

#define UPRIGHT "32x16 800 080 008 444"

Test(image_file, reads_every_form) {
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        const char *name = samples[index];
        const char *expected = strstr(name, "alpha")  ? UPRIGHT "/100"
                               : strstr(name, "grey") ? "32x16 222 555 111 444"
                                                      : UPRIGHT;
        Bytes file = scratch_read(name);
        cr_expect_str_eq(describe(file), expected, "%s: %s", name, describe(file));
        cr_expect_str_eq(describe(with_inserted(file, file.size, "more", 4)), expected, "%s", name);
    }
    cr_expect_eq(records.count, 0, "%s", records_text(&records));
}

Test(image_file, turns_a_picture_as_its_exif_data_says) {
    static const char *const expected[] = {UPRIGHT,
                                           UPRIGHT,
                                           "32x16 080 800 444 008",
                                           "32x16 444 008 080 800",
                                           "32x16 008 444 800 080",
                                           "16x32 800 008 080 444",
                                           "16x32 008 800 444 080",
                                           "16x32 444 080 008 800",
                                           "16x32 080 444 800 008",
                                           UPRIGHT};
    for (size_t orientation = 0; orientation < COUNT_OF(expected); orientation++) {
        Bytes file = with_orientation(scratch_read("baseline.jpg"), (uint8_t)orientation);
        cr_expect_str_eq(describe(file), expected[orientation], "orientation %zu", orientation);
    }
}

Test(image_file, refuses_a_file_that_is_cut_anywhere_before_its_last_pixel) {
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        Bytes file = scratch_read(samples[index]);
        for (size_t size = 12; size < file.size - 2; size++) {
            Image image;
            Bytes cut = {arena_copy(scratch_arena(), file.data, size), size};
            cr_assert_not(image_file_read(cut, "a", &image, &scope), "%s cut at %zu", samples[index], size);
            cr_assert_eq(records.items[records.count - 1].rule, &rule_bad_image);
        }
    }
}

Test(image_file, a_jpeg_with_all_its_pixels_only_warns) {
    for (size_t index = 0; index < 2; index++) {
        Bytes file = scratch_read(samples[index]);
        cr_expect_str_eq(describe((Bytes){file.data, file.size - 2}), UPRIGHT);
        cr_expect_str_eq(describe(with_inserted(file, file.size - 2, (uint8_t[40]){0}, 40)), UPRIGHT);
        cr_expect_str_eq(describe(with_inserted(file, 20, "\0\0", 2)), UPRIGHT);
    }
    cr_assert_eq(records.count, 4, "%s", records_text(&records));
    for (size_t index = 0; index < records.count; index++) {
        cr_expect_eq(records.items[index].rule, &rule_irregular_image);
    }
}

Test(image_file, refuses_a_huge_jpeg_from_its_header) {
    Bytes file = scratch_read("baseline.jpg");
    uint8_t *frame = memmem(file.data, file.size, "\xff\xc0", 2);
    frame[5] = frame[7] = 0xf0;
    Image image;
    cr_assert_not(image_file_read(file, "a", &image, &scope));
    cr_expect_eq(records.items[0].rule, &rule_image_too_large);
}

Test(image_file, a_map_may_use_them_and_keeps_their_files) {
    write_map(
        "m.tmx", "",
        "<tileset firstgid='1' name='a' tilewidth='4' tileheight='4'><image source='baseline.jpg'/></tileset>"
        "<tileset firstgid='41' name='b' tilewidth='4' tileheight='4'><image "
        "source='lossy.webp'/></tileset>" LAYER("", "1,8,65,48"));
    import_file("m.tmx");
    cr_expect_str_eq(overview(), "RRRRGGGG RRRRGGGG RRRRGGGG RRRRGGGG BBBBGGGG BBBBGGGG BBBBGGGG BBBBGGGG");
    run_ok("cmp baseline.jpg Game/Art/baseline.jpg && cmp lossy.webp Game/Art/lossy.webp");
}

Test(image_file, a_map_shows_a_turned_picture_as_tiled_does_which_is_as_stored) {
    scratch_write_bytes("turned.jpg", with_orientation(scratch_read("baseline.jpg"), 6));
    write_map("m.tmx", "",
              "<tileset firstgid='1' name='a' tilewidth='4' tileheight='4'><image "
              "source='turned.jpg'/></tileset>" LAYER("", "1,8,25,8"));
    import_file("m.tmx");
    cr_expect_str_eq(overview(), "RRRRGGGG RRRRGGGG RRRRGGGG RRRRGGGG BBBBGGGG BBBBGGGG BBBBGGGG BBBBGGGG");
}
