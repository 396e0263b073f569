/* The quick reader, held against libpng. */
#include "trogc/image/plain_png.h"

#include <zlib.h>

#include "tests/support/scratch.h"

TestSuite(plain_png, .init = scratch_enter, .fini = scratch_leave);

typedef enum {
    PLAIN,
    WITH_REMARK,
    WITH_TRANSPARENT_COLOUR,
    WITH_UNKNOWN_FILTER,
    WITH_ROW_TOO_SHORT,
    WITH_ROW_TOO_LONG,
    WITH_WRONG_ADLER,
    WITH_BYTE_AFTER_STREAM,
    WITH_FLIPPED_BIT,
    WITHOUT_END,
    VARIANT_COUNT
} Variant;

static void write_chunk(Buffer *png, const char *type, const void *data, size_t size) {
    buffer_write_u32(png, __builtin_bswap32((uint32_t)size));
    size_t start = png->size;
    buffer_append_text(png, type);
    buffer_append(png, data, size);
    buffer_write_u32(png, __builtin_bswap32((uint32_t)crc32(0, png->data + start, (uInt)(size + 4))));
}

/* Any bytes are valid as filtered pixels. Small ones make ties between Paeth's three choices. */
static void write_pixels(Buffer *png, uint64_t *random, size_t row_size, size_t height, Variant variant) {
    size_t size = row_size * height + (variant == WITH_ROW_TOO_LONG) - (variant == WITH_ROW_TOO_SHORT);
    uint8_t *rows = arena_allocate(scratch_arena(), size, 1);
    uint32_t bound = random_below(random, 2) ? 256 : 3;
    for (size_t index = 0; index < size; index++) {
        rows[index] = (uint8_t)random_below(random, index % row_size == 0 ? 5 : bound);
    }
    rows[0] = variant == WITH_UNKNOWN_FILTER ? 5 : rows[0];
    uLongf stream_size = compressBound(size);
    uint8_t *stream = arena_allocate(scratch_arena(), stream_size + 1, 1);
    cr_assert_eq(compress(stream, &stream_size, rows, size), Z_OK);
    stream[stream_size - 1] ^= variant == WITH_WRONG_ADLER;
    stream_size += variant == WITH_BYTE_AFTER_STREAM;
    size_t half = random_below(random, (uint32_t)stream_size);
    write_chunk(png, "IDAT", stream, half);
    write_chunk(png, "IDAT", stream + half, stream_size - half);
}

static void write_png(Buffer *png, uint64_t *random, Variant variant) {
    bool has_alpha = random_below(random, 2);
    uint8_t width = (uint8_t)(1 + random_below(random, 40));
    uint8_t height = (uint8_t)(1 + random_below(random, 20));
    const uint8_t header[] = {0, 0, 0, width, 0, 0, 0, height, 8, has_alpha ? 6 : 2, 0, 0, 0};
    buffer_append_text(png, "\x89PNG\r\n\x1a\n");
    write_chunk(png, "IHDR", header, sizeof header);
    if (variant == WITH_TRANSPARENT_COLOUR) {
        write_chunk(png, "tRNS", (const uint8_t[6]){0}, 6);
    }
    write_pixels(png, random, 1 + (size_t)width * (3 + has_alpha), height, variant);
    if (variant == WITH_REMARK) {
        write_chunk(png, "tEXt", "a\0b", 3);
    }
    if (variant != WITHOUT_END) {
        write_chunk(png, "IEND", "", 0);
    }
    if (variant == WITH_FLIPPED_BIT) {
        png->data[random_below(random, (uint32_t)png->size)] ^= (uint8_t)(1 << random_below(random, 8));
    }
}

Test(plain_png, gives_libpngs_pixels_and_leaves_it_every_oddity) {
    uint64_t random = 19;
    for (int round = 0; round < 2000; round++) {
        Variant variant = (Variant)(round % VARIANT_COUNT);
        Buffer png = {0};
        write_png(&png, &random, variant);
        Image image;
        bool was_read = plain_png_read(buffer_bytes(&png), &image);
        cr_assert_eq(was_read, variant <= WITH_REMARK, "round %d", round);
        if (was_read) {
            Image expected;
            DiagnosticSink counts = {0};
            cr_assert(image_read_png(buffer_bytes(&png), "a", &expected, &(Diagnostics){.sink = &counts}));
            cr_assert(counts.warning_count == 0 && image.width == expected.width &&
                      image.height == expected.height);
            cr_assert_arr_eq(image.pixels, expected.pixels, sizeof(Colour) * image.width * image.height,
                             "round %d", round);
            image_free(&expected);
        }
        image_free(&image);
        buffer_free(&png);
    }
}
