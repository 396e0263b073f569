/* Joins the IDAT chunks, inflates them in one go, and undoes the row filters of the PNG specification. */
#include "formats/media/image_png_direct.h"

#include <libdeflate.h>
#include <string.h>

#include "base/memory.h"

/* Filters read a pixel of three bytes as four. */
#define SPARE_BYTES 1

enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
};

/* The channels of one pixel, which are worked on together and in no particular order. */
typedef int16_t Lanes __attribute__((vector_size(8)));

static uint32_t read_big_endian(Cursor *cursor) {
    return __builtin_bswap32(cursor_read_u32(cursor));
}

static bool is_remark(Bytes chunk) {
    return bytes_start_with(chunk, "tEXt") || bytes_start_with(chunk, "zTXt") ||
           bytes_start_with(chunk, "iTXt") || bytes_start_with(chunk, "tIME") ||
           bytes_start_with(chunk, "eXIf");
}

/* True if the chunks are sound and are IDATs, then remarks, then IEND. */
static bool join_data(Bytes chunks, Buffer *data) {
    Cursor cursor = {.bytes = chunks};
    bool past_data = false;
    for (;;) {
        size_t size = read_big_endian(&cursor);
        Bytes chunk = cursor_read_bytes(&cursor, 4 + size);
        uint32_t checksum = read_big_endian(&cursor);
        if (cursor.failed || checksum != libdeflate_crc32(0, chunk.data, chunk.size)) {
            return false;
        }
        if (!past_data && bytes_start_with(chunk, "IDAT")) {
            buffer_append(data, chunk.data + 4, size);
        } else if (is_remark(chunk)) {
            past_data = true;
        } else {
            return size == 0 && bytes_start_with(chunk, "IEND");
        }
    }
}

static inline Lanes load_pixel(const uint8_t *bytes) {
    uint32_t bits;
    memcpy(&bits, bytes, sizeof(bits));
    return (Lanes)((bits | (uint64_t)bits << 24) & 0x00ff00ff00ff00ffU);
}

static inline void store_pixel(Colour *target, Lanes lanes) {
    uint32_t bits = (uint32_t)((uint64_t)lanes | (uint64_t)lanes >> 24);
    memcpy(target, &bits, sizeof(bits));
}

static inline Lanes choose(Lanes mask, Lanes if_set, Lanes if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

static inline Lanes magnitude(Lanes value) {
    Lanes sign = value >> 15;
    return (value ^ sign) - sign;
}

static inline Lanes paeth(Lanes left, Lanes above, Lanes corner) {
    Lanes from_left = magnitude(above - corner);
    Lanes from_above = magnitude(left - corner);
    Lanes from_corner = magnitude(left + above - corner - corner);
    return choose((from_left > from_above) | (from_left > from_corner),
                  choose(from_above > from_corner, corner, above), left);
}

/* `above` and `target` have four bytes to a pixel, whatever the row has. */
static void unfilter_colours(int filter, const uint8_t *row, size_t stride, const Colour *above,
                             Colour *target, int32_t width) {
    Lanes opaque = load_pixel((const uint8_t[]){0, 0, 0, stride == 3 ? 255 : 0});
    Lanes left = {0};
    Lanes corner = {0};
    for (int32_t x = 0; x < width; x++) {
        Lanes up = load_pixel((const uint8_t *)&above[x]);
        Lanes guess = {0};
        if (filter == FILTER_PAETH) {
            /* Game art is full of flat colour, where the answer is known without waiting for the last pixel.
             */
            guess = (uint64_t)up == (uint64_t)corner ? left : paeth(left, up, corner);
        } else if (filter == FILTER_AVERAGE) {
            guess = (left + up) >> 1;
        } else if (filter != FILTER_NONE) {
            guess = filter == FILTER_SUB ? left : up;
        }
        left = (load_pixel(row + x * stride) + guess) & 255;
        corner = up;
        store_pixel(&target[x], left | opaque);
    }
}

/* False if an index is past the palette. */
static bool expand_indices(const PngLayout *layout, const uint8_t *row, Colour *target, int32_t width) {
    int bits = layout->bits_per_pixel;
    int highest = 0;
    for (int32_t x = 0; x < width; x++) {
        uint32_t bit = (uint32_t)(x * bits);
        int index = bits == 8 ? row[x] : (row[bit / 8] >> (8 - bits - bit % 8)) & ((1 << bits) - 1);
        highest = index > highest ? index : highest;
        target[x] = layout->palette[index];
    }
    return highest < layout->palette_size;
}

/* Indices are hardly ever filtered, since their neighbours say nothing of them. */
static bool read_rows(const PngLayout *layout, const uint8_t *rows, size_t row_bytes, Image *image) {
    int32_t width = image->width;
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *row = rows + y * row_bytes;
        Colour *target = image->pixels + (size_t)y * width;
        if (row[0] > (layout->bits_per_pixel <= 8 ? FILTER_NONE : FILTER_PAETH)) {
            return false;
        }
        if (layout->bits_per_pixel <= 8) {
            if (!expand_indices(layout, row + 1, target, width)) {
                return false;
            }
        } else if (layout->bits_per_pixel == 32 && row[0] == FILTER_NONE) {
            memcpy(target, row + 1, width * sizeof(Colour));
        } else {
            /* The row above the first is all zero, as the first itself still is. */
            unfilter_colours(row[0], row + 1, (size_t)layout->bits_per_pixel / 8,
                             y > 0 ? target - width : target, target, width);
        }
    }
    return true;
}

DirectResult png_read_direct(const PngLayout *layout, Image *image) {
    size_t row_bytes = 1 + ((size_t)image->width * layout->bits_per_pixel + 7) / 8;
    size_t size = row_bytes * image->height;
    Buffer data = {0};
    bool ordinary = join_data(layout->chunks, &data) && data.size > 0;
    uint8_t *rows = memory_allocate(size + SPARE_BYTES);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    DirectResult result = DIRECT_OUT_OF_MEMORY;
    if (rows != NULL && inflater != NULL && !data.failed) {
        rows[size] = 0;
        bool read = ordinary &&
                    libdeflate_zlib_decompress(inflater, data.data, data.size, rows, size, NULL) ==
                        LIBDEFLATE_SUCCESS &&
                    read_rows(layout, rows, row_bytes, image);
        result = read ? DIRECT_DONE : DIRECT_DECLINED;
    }
    libdeflate_free_decompressor(inflater);
    memory_free(rows);
    buffer_free(&data);
    return result;
}
