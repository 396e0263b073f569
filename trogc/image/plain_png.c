#include "trogc/image/plain_png.h"

#include <libdeflate.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"

/* A larger image goes row by row through libpng, which needs half the memory. */
#define MOST_INFLATED_BYTES (64 * TROG_MIB)

enum {
    SIGNATURE_BYTES = 8,
    TYPE_BYTES = 4,
    /* Places in the file, if it starts with its IHDR. */
    HEADER_TYPE_AT = 12,
    DEPTH_AT = 24,
    COLOUR_TYPE_AT = 25,
    INTERLACE_AT = 28,
    COLOUR_TYPE_RGB = 2,
    COLOUR_TYPE_RGBA = 6
};

enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
};

static uint32_t read_big_endian(Cursor *cursor) {
    return __builtin_bswap32(cursor_read_u32(cursor));
}

/* Gives the type followed by the data, or no bytes if the chunk is damaged. */
static Bytes read_chunk(Cursor *cursor) {
    uint32_t length = read_big_endian(cursor);
    if (length > cursor_left(cursor)) {
        return (Bytes){0};
    }
    Bytes chunk = cursor_read_bytes(cursor, (size_t)length + TYPE_BYTES);
    uint32_t checksum = read_big_endian(cursor);
    return !cursor->failed && checksum == libdeflate_crc32(0, chunk.data, chunk.size) ? chunk : (Bytes){0};
}

static bool is_remark(Bytes chunk) {
    return bytes_start_with(chunk, "tEXt") || bytes_start_with(chunk, "zTXt") ||
           bytes_start_with(chunk, "iTXt") || bytes_start_with(chunk, "tIME");
}

/* libpng has passed the chunks before the pixels, but for their checksums. */
static bool gather_stream(Bytes file, Buffer *stream) {
    Cursor cursor = {.bytes = bytes_from(file, SIGNATURE_BYTES)};
    Bytes chunk = read_chunk(&cursor);
    while (chunk.size > 0 && !bytes_start_with(chunk, "IDAT") && !bytes_start_with(chunk, "tRNS")) {
        chunk = read_chunk(&cursor);
    }
    for (; bytes_start_with(chunk, "IDAT"); chunk = read_chunk(&cursor)) {
        buffer_append(stream, chunk.data + TYPE_BYTES, chunk.size - TYPE_BYTES);
    }
    while (is_remark(chunk)) {
        chunk = read_chunk(&cursor);
    }
    return bytes_equal(chunk, bytes_of_text("IEND")) && stream->size > 0 && !stream->failed;
}

static bool inflate_exactly(Bytes stream, uint8_t *bytes, size_t size) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    size_t used = 0;
    bool inflated =
        decompressor && libdeflate_zlib_decompress_ex(decompressor, stream.data, stream.size, bytes, size,
                                                      &used, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    return inflated && used == stream.size;
}

/* A pixel's four channels are worked on at once: as they are stored, or with room for sums and differences.
 */
typedef uint8_t Channels __attribute__((vector_size(4)));
typedef int16_t Wide __attribute__((vector_size(8)));

static inline Channels load(const void *pixel) {
    Channels channels;
    memcpy(&channels, pixel, sizeof channels);
    return channels;
}

static inline Wide widen(Channels channels) {
    return __builtin_convertvector(channels, Wide);
}

static inline Wide choose(Wide mask, Wide if_set, Wide if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

/* Whichever of the three is nearest to left + above - corner, with ties going to them in that order. */
static inline Wide paeth(Wide left, Wide above, Wide corner) {
    Wide left_is_lower = left < above;
    Wide lower = choose(left_is_lower, left, above);
    Wide higher = choose(left_is_lower, above, left);
    Wide threshold = corner * 3 - above - left;
    return choose(threshold > lower, choose(higher > threshold, corner, lower), higher);
}

typedef struct {
    const uint8_t *filtered;
    size_t pixel_size; /* there; with 3, the fourth channel is worked out from a stray byte */
    const Colour *above;
    Colour *pixels;
    size_t width;
} Row;

/* Inlined with a constant filter, so that each gets a loop of its own. */
static inline __attribute__((always_inline)) void unfilter_with(Row row, int filter) {
    Channels opaque = {0, 0, 0, row.pixel_size == sizeof(Colour) ? 0 : UINT8_MAX};
    Channels pixel = {0};
    Wide left = {0};
    Wide corner = {0};
    for (size_t x = 0; x < row.width; x++) {
        Channels given = load(row.filtered + x * row.pixel_size);
        Channels above = load(&row.above[x]);
        if (filter == FILTER_AVERAGE || filter == FILTER_PAETH) {
            Wide guess =
                filter == FILTER_PAETH ? paeth(left, widen(above), corner) : (left + widen(above)) >> 1;
            left = (widen(given) + guess) & UINT8_MAX;
            corner = widen(above);
            pixel = __builtin_convertvector(left, Channels);
        } else {
            pixel = filter == FILTER_NONE ? given : given + (filter == FILTER_SUB ? pixel : above);
        }
        Channels result = pixel | opaque;
        memcpy(&row.pixels[x], &result, sizeof result);
    }
}

static bool unfilter_row(Row row, uint8_t filter) {
    switch (filter) {
    case FILTER_NONE:
        unfilter_with(row, FILTER_NONE);
        return true;
    case FILTER_SUB:
        unfilter_with(row, FILTER_SUB);
        return true;
    case FILTER_UP:
        unfilter_with(row, FILTER_UP);
        return true;
    case FILTER_AVERAGE:
        unfilter_with(row, FILTER_AVERAGE);
        return true;
    case FILTER_PAETH:
        unfilter_with(row, FILTER_PAETH);
        return true;
    default:
        return false;
    }
}

/* The image is blank, so its first row serves as the zeros above itself. */
static bool unfilter(const uint8_t *inflated, size_t pixel_size, const Image *image) {
    Row row = {.pixel_size = pixel_size,
               .above = image->pixels,
               .pixels = image->pixels,
               .width = (size_t)image->width};
    for (int32_t y = 0; y < image->height; y++) {
        row.filtered = inflated + 1;
        if (!unfilter_row(row, inflated[0])) {
            return false;
        }
        inflated += 1 + row.width * pixel_size;
        row.above = row.pixels;
        row.pixels += row.width;
    }
    return true;
}

/* 0 unless the format is a plain one. */
static size_t plain_pixel_size(Bytes file) {
    if (file.size <= INTERLACE_AT || !bytes_start_with(bytes_from(file, HEADER_TYPE_AT), "IHDR") ||
        file.data[DEPTH_AT] != 8 || file.data[INTERLACE_AT] != 0) {
        return 0;
    }
    uint8_t colour_type = file.data[COLOUR_TYPE_AT];
    if (colour_type == COLOUR_TYPE_RGB) {
        return 3;
    }
    return colour_type == COLOUR_TYPE_RGBA ? 4 : 0;
}

bool plain_png_read(Bytes file, Image *image) {
    *image = (Image){0};
    size_t pixel_size = plain_pixel_size(file);
    Size size;
    if (pixel_size == 0 || !image_measure_png(file, "", &size, UNHEARD)) {
        return false;
    }
    size_t inflated_size = (1 + (size_t)size.width * pixel_size) * (size_t)size.height;
    Buffer stream = {0};
    /* One byte more is the last pixel's stray one. */
    uint8_t *inflated = inflated_size <= MOST_INFLATED_BYTES && gather_stream(file, &stream)
                            ? memory_allocate(inflated_size + 1)
                            : NULL;
    bool read = inflated && inflate_exactly(buffer_bytes(&stream), inflated, inflated_size);
    buffer_free(&stream);
    if (read) {
        inflated[inflated_size] = 0;
        read = image_allocate(image, size, UNHEARD) && unfilter(inflated, pixel_size, image);
    }
    memory_free(inflated);
    if (!read) {
        image_free(image);
    }
    return read;
}
