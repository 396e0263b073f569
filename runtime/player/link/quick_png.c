/* Unfiltered rows at libdeflate's fastest level, which libpng cannot use. */
#include "runtime/player/link/quick_png.h"

#include <libdeflate.h>

static void put_big_endian(uint8_t *target, uint32_t number) {
    for (int index = 0; index < 4; index++) {
        target[index] = (uint8_t)(number >> (24 - 8 * index));
    }
}

static void append_big_endian(Buffer *png, uint32_t number) {
    uint8_t bytes[4];
    put_big_endian(bytes, number);
    buffer_append(png, bytes, sizeof(bytes));
}

static void append_chunk(Buffer *png, const char *kind, const uint8_t *data, size_t size) {
    append_big_endian(png, (uint32_t)size);
    buffer_append_text(png, kind);
    buffer_append(png, data, size);
    append_big_endian(png, libdeflate_crc32(libdeflate_crc32(0, kind, 4), data, size));
}

static void append_pixels(Buffer *png, const Image *image, struct libdeflate_compressor *compressor) {
    Buffer rows = {0};
    for (int32_t row = 0; row < image->height; row++) {
        buffer_write_u8(&rows, 0);
        buffer_append(&rows, image->pixels + (size_t)row * (size_t)image->width,
                      (size_t)image->width * sizeof(Colour));
    }
    Buffer packed = {0};
    if (!rows.failed &&
        buffer_extend(&packed, libdeflate_zlib_compress_bound(compressor, rows.size)) != NULL) {
        append_chunk(png, "IDAT", packed.data,
                     libdeflate_zlib_compress(compressor, rows.data, rows.size, packed.data, packed.size));
    } else {
        png->failed = true;
    }
    buffer_free(&packed);
    buffer_free(&rows);
}

void quick_png_write(Buffer *png, const Image *image) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (compressor == NULL) {
        png->failed = true;
        return;
    }
    uint8_t header[13] = {[8] = 8 /* bits a channel */, [9] = 6 /* RGBA */};
    put_big_endian(header, (uint32_t)image->width);
    put_big_endian(header + 4, (uint32_t)image->height);
    buffer_append_text(png, "\x89PNG\r\n\x1a\n");
    append_chunk(png, "IHDR", header, sizeof(header));
    append_pixels(png, image, compressor);
    append_chunk(png, "IEND", header, 0);
    libdeflate_free_compressor(compressor);
}
