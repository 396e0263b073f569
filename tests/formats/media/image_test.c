/* PNG files against an independent decoder, and the pack's encoding of images. */
#include "formats/media/image.h"

#include <zlib.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "formats/rules/image.h"
#include "formats/rules/pack.h"
#include "tests/formats/media/memory_parts.h"

static DiagnosticList records;
static Diagnostics scope;

static void enter(void) {
    scratch_enter();
    diagnostic_list_init(&records);
    scope = diagnostic_list_scope(&records, CODE_A1);
}

static void leave(void) {
    diagnostic_list_free(&records);
    scratch_leave();
}

TestSuite(image, .init = enter, .fini = leave);

static Bytes pixels_of(const Image *image) {
    return (Bytes){(const uint8_t *)image->pixels, sizeof(Colour) * image->width * image->height};
}

static Image through_pack(Bytes png, MemoryParts *parts) {
    Image image;
    cr_assert(image_read_png(png, "a.png", &image, &scope), "%s", records_text(&records));
    cr_assert(image_cook(&image, memory_parts_sink(parts), &scope));
    Size size = {image.width, image.height};
    image_free(&image);
    cr_assert(image_load(memory_parts_source(parts), &image, &scope));
    cr_assert(size.width == image.width && size.height == image.height);
    return image;
}

static StringList pngs_in(const char *folder) {
    StringList names = {0};
    StringList paths = {0};
    cr_assert_eq(os_list_folder(scratch_arena(), folder, &names), 0);
    for (size_t index = 0; index < names.count; index++) {
        if (path_has_extension(names.items[index], "png")) {
            string_list_push(scratch_arena(), &paths, path_join(scratch_arena(), folder, names.items[index]));
        }
    }
    return paths;
}

static size_t compare_with_reference(const char *folder) {
    StringList paths = pngs_in(folder);
    for (size_t index = 0; index < paths.count; index++) {
        const char *path = paths.items[index];
        Image image = through_pack(scratch_read(path), &(MemoryParts){0});
        Bytes expected = scratch_read(arena_format(scratch_arena(), "%s.rgba", path_name(path)));
        cr_assert(bytes_equal(pixels_of(&image), expected), "%s", path);
        image_free(&image);
    }
    return paths.count;
}

Test(image, reads_every_form) {
    run_ok("python3 \"$TROG_ROOT/tests/formats/media/png_reference.py\"");
    cr_assert_eq(compare_with_reference("."), 120);
}

Test(image, reads_pngsuite_and_refuses_its_invalid_files) {
    const char *folder = outside_data_path("pngsuite");
    run_ok("python3 \"$TROG_ROOT/tests/formats/media/png_reference.py\" '%s'/*.png", folder);
    cr_assert_gt(compare_with_reference(folder), 50);
    StringList invalid = pngs_in(outside_data_path("pngsuite/invalid"));
    cr_assert_gt(invalid.count, 0);
    for (size_t index = 0; index < invalid.count; index++) {
        Image image;
        cr_assert_not(
            image_read_png(scratch_read(invalid.items[index]), invalid.items[index], &image, &scope));
        cr_assert_str_eq(records.items[index].place.path, invalid.items[index]);
    }
}

static Bytes png_of_colours(int count) {
    Image image;
    cr_assert(image_allocate(&image, (Size){count, 2}, &scope));
    for (int index = 0; index < 2 * count; index++) {
        image.pixels[index] = (Colour){(uint8_t)(index % count), (uint8_t)(index % count / 256), 7, 200};
    }
    Buffer png = {0};
    cr_assert(image_write_png(&png, &image, &scope));
    Bytes kept = {arena_copy(scratch_arena(), png.data, png.size), png.size};
    buffer_free(&png);
    image_free(&image);
    return kept;
}

Test(image, has_a_palette_up_to_256_colours) {
    for (int count = 256; count <= 257; count++) {
        MemoryParts parts = {0};
        Image image = through_pack(png_of_colours(count), &parts);
        cr_assert_eq(parts.items[0].size, count == 256 ? 12 + 256 * 4 + 2 * 256 : 12 + 2 * 257 * 4);
        cr_assert_arr_eq(&image.pixels[count + 255], (&(Colour){255, 0, 7, 200}), sizeof(Colour));
        image_free(&image);
    }
}

#define END_CHUNK_BYTES 12

static void expect_pixels_and_a_warning(Bytes png, const Image *clean) {
    Image image;
    size_t count = records.count;
    cr_assert(image_read_png(png, "a.png", &image, &scope), "%s", records_text(&records));
    cr_expect(bytes_equal(pixels_of(&image), pixels_of(clean)));
    cr_expect(records.count == count + 1 && records.items[count].rule == &rule_irregular_image);
    image_free(&image);
}

/* The chunk goes after the header, with a checksum of 0. */
static Bytes with_damaged_chunk(Bytes png, const char *name) {
    uint8_t *copy = arena_allocate(scratch_arena(), png.size + 18, 1);
    memcpy(copy, png.data, 33);
    copy[36] = 6;
    memcpy(copy + 37, name, 4);
    memcpy(copy + 51, png.data + 33, png.size - 33);
    return (Bytes){copy, png.size + 18};
}

Test(image, damage_beside_whole_pixels_is_a_warning) {
    Bytes png = png_of_colours(5);
    Image clean;
    cr_assert(image_read_png(png, "a.png", &clean, &scope));
    for (size_t size = png.size - END_CHUNK_BYTES; size < png.size; size++) {
        expect_pixels_and_a_warning((Bytes){png.data, size}, &clean);
    }
    expect_pixels_and_a_warning(with_damaged_chunk(png, "tEXt"), &clean);
    expect_pixels_and_a_warning(with_damaged_chunk(png, "iCCP"), &clean);
    image_free(&clean);
    cr_expect_not(image_read_png(with_damaged_chunk(png, "tRNS"), "a.png", &clean, &scope));
    cr_expect_not(image_read_png(with_damaged_chunk(png, "tRNR"), "a.png", &clean, &scope));
}

Test(image, refuses_every_truncation_and_flipped_bit_up_to_the_last_pixel) {
    Bytes png = png_of_colours(5);
    Image image;
    size_t end = png.size - END_CHUNK_BYTES;
    for (size_t size = 0; size < end; size++) {
        cr_assert_not(image_read_png((Bytes){png.data, size}, "a.png", &image, &scope), "cut at %zu", size);
    }
    for (size_t bit = 0; bit < end * 8; bit++) {
        uint8_t *copy = arena_copy(scratch_arena(), png.data, png.size);
        copy[bit / 8] ^= 1 << bit % 8;
        cr_assert_not(image_read_png((Bytes){copy, png.size}, "a.png", &image, &scope), "bit %zu", bit);
    }
    cr_assert_eq(records.count, end * 9);
}

Test(image, refuses_a_huge_size_from_its_header) {
    static const uint32_t sizes[][2] = {{16385, 1}, {1, 16385}, {8193, 8192}, {0x7fffffff, 0x7fffffff}};
    Bytes png = png_of_colours(5);
    for (size_t index = 0; index < 4; index++) {
        uint8_t *copy = arena_copy(scratch_arena(), png.data, png.size);
        uint32_t fields[] = {__builtin_bswap32(sizes[index][0]), __builtin_bswap32(sizes[index][1])};
        memcpy(copy + 16, fields, sizeof(fields));
        uint32_t checksum = __builtin_bswap32((uint32_t)crc32(0, copy + 12, 17));
        memcpy(copy + 29, &checksum, sizeof(checksum));
        cr_assert_not(image_measure_png((Bytes){copy, png.size}, "a.png", &(Size){0}, &scope));
        cr_assert_eq(records.items[index].rule, &rule_image_too_large, "%s", records_text(&records));
    }
}

Test(image, refuses_a_packed_image_that_disagrees_with_itself) {
    static const struct {
        const char *bytes;
        size_t size;
    } parts[] = {
        {"\1\0\0\0\1\0\0\0\1\0\0\0rgba\1", 17},           /* an index past the palette */
        {"\1\0\0\0\1\0\0\0\0\0\0\0rgb", 15},              /* too few bytes */
        {"\1\0\0\0\1\0\0\0\0\0\0\0rgbar", 17},            /* too many */
        {"\0\0\0\0\1\0\0\0\0\0\0\0", 12},                 /* no width */
        {"\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0", 12}, /* a size that overflows */
        {"\1\0\0\0\1\0\0\0\1\1\0\0rgba\0", 17},           /* too many colours */
    };
    for (size_t index = 0; index < sizeof(parts) / sizeof(parts[0]); index++) {
        Bytes part = {(const uint8_t *)parts[index].bytes, parts[index].size};
        Image image;
        cr_assert_not(image_load(memory_parts_source(&(MemoryParts){&part, 1}), &image, &scope), "%zu",
                      index);
        cr_assert_eq(records.items[index].rule, &rule_pack_invalid);
    }
}

Test(image, clearing_a_colour_changes_the_identity) {
    Image image = through_pack(png_of_colours(3), &(MemoryParts){0});
    uint64_t identity = image.identity;
    image_clear_colour(&image, (Colour){1, 0, 7, 255});
    cr_assert(image.pixels[0].alpha == 200 && image.pixels[1].alpha == 0);
    cr_assert_neq(image.identity, identity);
    image_free(&image);
}

static void write_chunk(Buffer *png, const char *name, const void *data, uint8_t size) {
    buffer_append(png, (uint8_t[]){0, 0, 0, size}, 4);
    buffer_append(png, name, 4);
    buffer_append(png, data, size);
    uLong sum = crc32(0, png->data + png->size - size - 4, size + 4U);
    buffer_append(png, (uint8_t[]){sum >> 24, sum >> 16, sum >> 8, sum}, 4);
}

Test(image, refuses_an_index_past_the_palette) {
    for (uint8_t form = 0; form < 4; form++) {
        uint8_t index = 1 + form % 2;
        uint8_t packed[32];
        uLongf size = sizeof packed;
        cr_assert_eq(compress(packed, &size, (uint8_t[]){0, index}, 2), Z_OK);
        Buffer png = {0};
        buffer_append(&png, "\x89PNG\r\n\x1a\n", 8);
        write_chunk(&png, "IHDR", (uint8_t[]){0, 0, 0, 1, 0, 0, 0, 1, 8, 3, 0, 0, form / 2}, 13);
        write_chunk(&png, "PLTE", (uint8_t[]){1, 2, 3, 4, 5, 6}, 6);
        write_chunk(&png, "IDAT", packed, (uint8_t)size);
        write_chunk(&png, "IEND", "", 0);
        Image image;
        cr_assert_eq(image_read_png(buffer_bytes(&png), "a.png", &image, &scope), index == 1);
        cr_assert(index != 1 || image.pixels[0].green == 5);
        image_free(&image);
        buffer_free(&png);
    }
    assert_contains(records_text(&records), "past the end of its palette");
}

Test(image, reads_a_file_that_understates_its_window) {
    uint8_t rows[2][601] = {{0, 1, 2, 3, 4, 5, 6, 7, 8}, {0, 1, 2, 3, 4, 5, 6, 7, 8}};
    uint8_t packed[128];
    uLongf size = sizeof packed;
    cr_assert_eq(compress(packed, &size, (const uint8_t *)rows, sizeof rows), Z_OK);
    packed[0] = 0x08; /* 256 bytes */
    packed[1] = 0x1d;
    Buffer png = {0};
    buffer_append(&png, "\x89PNG\r\n\x1a\n", 8);
    write_chunk(&png, "IHDR", (uint8_t[]){0, 0, 0, 200, 0, 0, 0, 2, 8, 2, 0, 0, 0}, 13);
    write_chunk(&png, "IDAT", packed, (uint8_t)size);
    write_chunk(&png, "IEND", "", 0);
    Image image;
    cr_assert(image_read_png(buffer_bytes(&png), "a.png", &image, &scope), "%s", records_text(&records));
    cr_expect_eq(image.pixels[201].green, 5);
    image_free(&image);
    buffer_free(&png);
}
