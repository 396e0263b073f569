/* Images in memory, and the pack's encoding of them, which image.h describes. */
#include "formats/media/image.h"

#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "formats/rules/image.h"
#include "formats/rules/pack.h"

#define HEADER_BYTES 12
#define MAX_COLOURS 256
#define SLOT_BITS 12

/* The colours met so far, with an open-addressed table that is sparse enough for one probe to be the rule. */
typedef struct {
    uint32_t colours[MAX_COLOURS];
    uint32_t count;
    uint16_t slots[1 << SLOT_BITS]; /* an index plus one; 0 is free */
} Palette;

bool image_size_allowed(int64_t width, int64_t height) {
    return width >= 1 && height >= 1 && width <= TROG_MAX_IMAGE_SIDE && height <= TROG_MAX_IMAGE_SIDE &&
           (size_t)(width * height) <= TROG_MAX_IMAGE_PIXELS;
}

bool image_check_size(uint32_t width, uint32_t height, const char *path, const Diagnostics *diagnostics) {
    Report report = {.rule = &rule_image_too_large, .path = path, .hint = "split it into smaller images"};
    return image_size_allowed(width, height) ||
           diagnose_report(diagnostics, &report,
                           "this image is %u by %u pixels; the limit is %d a side and %zu in all", width,
                           height, TROG_MAX_IMAGE_SIDE, TROG_MAX_IMAGE_PIXELS);
}

static size_t pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}

bool image_allocate(Image *image, Size size, const Diagnostics *diagnostics) {
    Colour *pixels = memory_allocate_zeroed((size_t)size.width * (size_t)size.height, sizeof(Colour));
    if (pixels == NULL) {
        *image = (Image){0};
        return diagnose_out_of_memory(diagnostics);
    }
    *image = (Image){.width = size.width, .height = size.height, .pixels = pixels};
    return true;
}

void image_identify(Image *image) {
    Bytes pixels = {(const uint8_t *)image->pixels, pixel_count(image) * sizeof(Colour)};
    image->identity = hash_bytes(pixels).low + (uint64_t)image->width;
}

void image_clear_colour(Image *image, Colour colour) {
    for (size_t index = 0; index < pixel_count(image); index++) {
        Colour *pixel = &image->pixels[index];
        if (pixel->red == colour.red && pixel->green == colour.green && pixel->blue == colour.blue) {
            pixel->alpha = 0;
        }
    }
    uint64_t recipe[] = {image->identity, colour.red, colour.green, colour.blue};
    image->identity = hash_bytes((Bytes){(const uint8_t *)recipe, sizeof(recipe)}).low;
}

void image_free(Image *image) {
    memory_free(image->pixels);
    *image = (Image){0};
}

/* The colour's index, which is new if need be; -1 if the palette is full. */
static int palette_index(Palette *palette, uint32_t colour) {
    uint32_t slot = (colour * 0x9e3779b1U) >> (32 - SLOT_BITS);
    while (palette->slots[slot] != 0) {
        int index = palette->slots[slot] - 1;
        if (palette->colours[index] == colour) {
            return index;
        }
        slot = (slot + 1) % COUNT_OF(palette->slots);
    }
    if (palette->count == MAX_COLOURS) {
        return -1;
    }
    palette->colours[palette->count++] = colour;
    palette->slots[slot] = (uint16_t)palette->count;
    return (int)palette->count - 1;
}

/* False if there are too many colours. */
static bool index_pixels(const Image *image, Palette *palette, uint8_t *indices) {
    const Colour *pixels = image->pixels;
    size_t count = pixel_count(image);
    for (size_t place = 0; place < count; place++) {
        uint32_t colour;
        memcpy(&colour, &pixels[place], sizeof(colour));
        int index = palette_index(palette, colour);
        if (index < 0) {
            return false;
        }
        indices[place] = (uint8_t)index;
    }
    return true;
}

static bool encode(const Image *image, Buffer *part, const Diagnostics *diagnostics) {
    size_t count = pixel_count(image);
    uint8_t *indices = memory_allocate(count);
    if (indices == NULL) {
        return diagnose_out_of_memory(diagnostics);
    }
    Palette palette = {0};
    buffer_write_u32(part, (uint32_t)image->width);
    buffer_write_u32(part, (uint32_t)image->height);
    if (index_pixels(image, &palette, indices)) {
        buffer_write_u32(part, palette.count);
        buffer_append(part, palette.colours, palette.count * sizeof(Colour));
        buffer_append(part, indices, count);
    } else {
        buffer_write_u32(part, 0);
        buffer_append(part, image->pixels, count * sizeof(Colour));
    }
    memory_free(indices);
    return buffer_check(part, diagnostics);
}

bool image_cook(const Image *image, PartSink sink, const Diagnostics *diagnostics) {
    Buffer part = {0};
    bool cooked = encode(image, &part, diagnostics) && sink.add(sink.context, buffer_bytes(&part), true);
    buffer_free(&part);
    return cooked;
}

/* False if an index is outside the palette. */
static bool expand_indices(Bytes colours, Bytes indices, Colour *pixels) {
    Colour palette[MAX_COLOURS] = {0};
    memcpy(palette, colours.data, colours.size);
    uint8_t highest = 0;
    for (size_t place = 0; place < indices.size; place++) {
        uint8_t index = indices.data[place];
        highest = index > highest ? index : highest;
        pixels[place] = palette[index];
    }
    return highest < colours.size / sizeof(Colour);
}

static bool diagnose_damage(PartSource parts, const Diagnostics *diagnostics) {
    return diagnose_file(diagnostics, &rule_pack_invalid, parts.path, "the image '%s' is damaged",
                         parts.name);
}

/* Pixels that need no expanding stay in the part's memory, which the image then takes over. */
static bool decode(PartSource parts, Buffer *part, Image *image, const Diagnostics *diagnostics) {
    Cursor cursor = {.bytes = buffer_bytes(part)};
    uint32_t width = cursor_read_u32(&cursor);
    uint32_t height = cursor_read_u32(&cursor);
    uint32_t colour_count = cursor_read_u32(&cursor);
    if (!image_size_allowed(width, height) || colour_count > MAX_COLOURS) {
        return diagnose_damage(parts, diagnostics);
    }
    Bytes colours = cursor_read_bytes(&cursor, colour_count * sizeof(Colour));
    Bytes pixels = cursor_read_bytes(&cursor, (size_t)width * height * (colour_count ? 1 : sizeof(Colour)));
    if (cursor.failed || cursor_left(&cursor) != 0) {
        return diagnose_damage(parts, diagnostics);
    }
    uint64_t identity = hash_bytes(cursor.bytes).low;
    if (colour_count == 0) {
        memmove(part->data, part->data + HEADER_BYTES, pixels.size);
        *image = (Image){(int32_t)width, (int32_t)height, (Colour *)part->data, identity};
        *part = (Buffer){0};
        return true;
    }
    *image =
        (Image){(int32_t)width, (int32_t)height, memory_allocate(pixels.size * sizeof(Colour)), identity};
    if (image->pixels == NULL) {
        return diagnose_out_of_memory(diagnostics);
    }
    return expand_indices(colours, pixels, image->pixels) || diagnose_damage(parts, diagnostics);
}

bool image_load(PartSource parts, Image *image, const Diagnostics *diagnostics) {
    *image = (Image){0};
    if (parts.part_count != 1) {
        return diagnose_damage(parts, diagnostics);
    }
    Buffer part = {0};
    bool loaded = parts.read(parts.context, parts.entry, 0, &part, diagnostics) &&
                  decode(parts, &part, image, diagnostics);
    buffer_free(&part);
    if (!loaded) {
        image_free(image);
    }
    return loaded;
}
