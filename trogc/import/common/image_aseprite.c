/* Aseprite's own files, which LDtk accepts as atlases: the first frame, with its visible layers merged. */
#include <libdeflate.h>

#include "base/limits.h"
#include "base/memory.h"
#include "trogc/import/common/images.h"

enum {
    HEADER_BYTES = 128,
    CHUNK_HEADER_BYTES = 6,
    FILE_MAGIC = 0xa5e0,
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_PALETTE = 0x2019,
    LAYER_VISIBLE = 1,
    LAYER_BACKGROUND = 8,
    LAYER_REFERENCE = 64,
    CEL_RAW = 0,
    CEL_COMPRESSED = 2,
    PALETTE_SIZE = 256
};

typedef struct {
    bool shown;
    bool is_background;
    bool blends_normally;
    uint8_t opacity;
    Bytes cel; /* its chunk in the first frame, after the layer's index */
} SpriteLayer;

typedef struct {
    Importer *importer;
    const char *name;
    Span span;
    Image *image;
    size_t pixel_bytes;
    bool layers_have_opacity;
    uint8_t transparent_index;
    bool has_new_palette;
    Colour palette[PALETTE_SIZE];
    LIST_OF(SpriteLayer) layers;
    uint32_t hidden_below; /* layers deeper than this are inside a hidden group */
    size_t inflated_bytes;
} Flattener;

static bool refuse(const Flattener *flattener, const char *cause) {
    return importer_error(flattener->importer, &rule_import_unsupported, flattener->span,
                          "export it from Aseprite as a PNG, and choose that file in the editor",
                          "the Aseprite file '%s' %s", flattener->name, cause);
}

bool aseprite_is_image(Bytes file) {
    Cursor cursor = {.bytes = file};
    cursor_read_u32(&cursor);
    return file.size >= HEADER_BYTES && cursor_read_u16(&cursor) == FILE_MAGIC;
}

static Colour read_colour(Cursor *cursor, bool with_alpha) {
    Colour colour;
    colour.red = cursor_read_u8(cursor);
    colour.green = cursor_read_u8(cursor);
    colour.blue = cursor_read_u8(cursor);
    colour.alpha = with_alpha ? cursor_read_u8(cursor) : 255;
    return colour;
}

static void read_old_palette(Flattener *flattener, Cursor *chunk) {
    size_t index = 0;
    for (int packets = cursor_read_u16(chunk); packets > 0 && !chunk->failed; packets--) {
        index += cursor_read_u8(chunk);
        int count = cursor_read_u8(chunk);
        for (count = count == 0 ? PALETTE_SIZE : count; count > 0; count--, index++) {
            flattener->palette[index % PALETTE_SIZE] = read_colour(chunk, false);
        }
    }
}

static void read_palette(Flattener *flattener, Cursor *chunk) {
    cursor_read_u32(chunk);
    uint32_t index = cursor_read_u32(chunk);
    uint32_t last = cursor_read_u32(chunk);
    cursor_read_bytes(chunk, 8);
    for (; index <= last && index < PALETTE_SIZE; index++) {
        bool has_name = (cursor_read_u16(chunk) & 1) != 0;
        flattener->palette[index] = read_colour(chunk, true);
        if (has_name) {
            cursor_read_bytes(chunk, cursor_read_u16(chunk));
        }
    }
    flattener->has_new_palette = true;
}

static void read_layer(Flattener *flattener, Cursor *chunk) {
    SpriteLayer *layer = LIST_PUSH(flattener->importer->arena, &flattener->layers);
    if (layer == NULL) {
        return;
    }
    uint16_t flags = cursor_read_u16(chunk);
    cursor_read_u16(chunk);
    uint16_t depth = cursor_read_u16(chunk);
    cursor_read_u32(chunk);
    layer->blends_normally = cursor_read_u16(chunk) == 0;
    layer->opacity = flattener->layers_have_opacity ? cursor_read_u8(chunk) : 255;
    layer->is_background = (flags & LAYER_BACKGROUND) != 0;
    if (depth <= flattener->hidden_below) {
        layer->shown = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE;
        flattener->hidden_below = layer->shown ? UINT32_MAX : depth;
    }
}

static bool read_first_frame(Flattener *flattener, Cursor *file) {
    cursor_read_bytes(file, 6);
    uint32_t old_count = cursor_read_u16(file);
    cursor_read_u32(file);
    uint32_t count = cursor_read_u32(file);
    for (count = count != 0 ? count : old_count; count > 0 && !file->failed; count--) {
        size_t size = cursor_read_u32(file);
        uint16_t type = cursor_read_u16(file);
        Cursor chunk = {.bytes = cursor_read_bytes(file, size - CHUNK_HEADER_BYTES)};
        if (type == CHUNK_OLD_PALETTE && !flattener->has_new_palette) {
            read_old_palette(flattener, &chunk);
        } else if (type == CHUNK_PALETTE) {
            read_palette(flattener, &chunk);
        } else if (type == CHUNK_LAYER) {
            read_layer(flattener, &chunk);
        } else if (type == CHUNK_CEL) {
            size_t index = cursor_read_u16(&chunk);
            if (index >= flattener->layers.count) {
                return false;
            }
            flattener->layers.items[index].cel = cursor_read_bytes(&chunk, cursor_left(&chunk));
        }
        file->failed = file->failed || chunk.failed;
    }
    return !file->failed;
}

static Colour pixel_colour(const Flattener *flattener, const SpriteLayer *layer, const uint8_t *pixel) {
    if (flattener->pixel_bytes == 4) {
        return (Colour){pixel[0], pixel[1], pixel[2], pixel[3]};
    }
    if (flattener->pixel_bytes == 2) {
        return (Colour){pixel[0], pixel[0], pixel[0], pixel[1]};
    }
    bool is_clear = pixel[0] == flattener->transparent_index && !layer->is_background;
    return is_clear ? (Colour){0} : flattener->palette[pixel[0]];
}

static void blend(Colour *below, Colour above, int opacity) {
    int top = (above.alpha * opacity + 127) / 255;
    int bottom = (below->alpha * (255 - top) + 127) / 255;
    int alpha = top + bottom;
    if (top > 0) {
        *below = (Colour){(uint8_t)((above.red * top + below->red * bottom) / alpha),
                          (uint8_t)((above.green * top + below->green * bottom) / alpha),
                          (uint8_t)((above.blue * top + below->blue * bottom) / alpha), (uint8_t)alpha};
    }
}

typedef struct {
    int32_t x;
    int32_t y;
    Size size;
    int opacity;
} Cel;

static void paint(Flattener *flattener, const SpriteLayer *layer, Cel cel, const uint8_t *pixel) {
    Image *image = flattener->image;
    for (int32_t y = cel.y; y < cel.y + cel.size.height; y++) {
        for (int32_t x = cel.x; x < cel.x + cel.size.width; x++, pixel += flattener->pixel_bytes) {
            if (x >= 0 && y >= 0 && x < image->width && y < image->height) {
                blend(&image->pixels[(size_t)y * image->width + x], pixel_colour(flattener, layer, pixel),
                      cel.opacity);
            }
        }
    }
}

static bool paint_compressed(Flattener *flattener, const SpriteLayer *layer, Cel cel, Bytes data,
                             size_t size) {
    uint8_t *pixels = memory_allocate(size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool painted = false;
    if (pixels == NULL || inflater == NULL) {
        diagnose_out_of_memory(flattener->importer->diagnostics);
        importer_fail(flattener->importer);
    } else if (libdeflate_zlib_decompress(inflater, data.data, data.size, pixels, size, NULL) !=
               LIBDEFLATE_SUCCESS) {
        refuse(flattener, "is damaged");
    } else {
        paint(flattener, layer, cel, pixels);
        painted = true;
    }
    libdeflate_free_decompressor(inflater);
    memory_free(pixels);
    return painted;
}

static bool draw_layer(Flattener *flattener, const SpriteLayer *layer) {
    Cursor chunk = {.bytes = layer->cel};
    Cel cel;
    cel.x = (int16_t)cursor_read_u16(&chunk);
    cel.y = (int16_t)cursor_read_u16(&chunk);
    cel.opacity = cursor_read_u8(&chunk) * layer->opacity / 255;
    uint16_t type = cursor_read_u16(&chunk);
    bool is_reordered = cursor_read_u16(&chunk) != 0;
    cursor_read_bytes(&chunk, 5);
    cel.size.width = cursor_read_u16(&chunk);
    cel.size.height = cursor_read_u16(&chunk);
    if (!layer->blends_normally || is_reordered || (type != CEL_RAW && type != CEL_COMPRESSED)) {
        return refuse(flattener, "uses a blend mode, a z-index or a tile map layer");
    }
    size_t size = (size_t)cel.size.width * cel.size.height * flattener->pixel_bytes;
    flattener->inflated_bytes += size;
    if (flattener->inflated_bytes > TROG_MAX_INFLATED_BYTES) {
        return refuse(flattener, "is too large");
    }
    Bytes data = cursor_read_bytes(&chunk, type == CEL_RAW ? size : cursor_left(&chunk));
    if (chunk.failed) {
        return refuse(flattener, "is damaged");
    }
    if (type == CEL_COMPRESSED) {
        return paint_compressed(flattener, layer, cel, data, size);
    }
    paint(flattener, layer, cel, data.data);
    return true;
}

static bool read_header(Flattener *flattener, Cursor *file) {
    Cursor header = {.bytes = cursor_read_bytes(file, HEADER_BYTES)};
    cursor_read_bytes(&header, 8);
    flattener->image->width = cursor_read_u16(&header);
    flattener->image->height = cursor_read_u16(&header);
    uint16_t bits = cursor_read_u16(&header);
    flattener->pixel_bytes = bits / 8;
    flattener->layers_have_opacity = (cursor_read_u32(&header) & 1) != 0;
    cursor_read_bytes(&header, 10);
    flattener->transparent_index = cursor_read_u8(&header);
    return (bits == 8 || bits == 16 || bits == 32) && flattener->image->width > 0 &&
           flattener->image->height > 0;
}

bool aseprite_flatten(Importer *importer, Bytes file, const char *name, Span span, Image *image) {
    Flattener flattener = {
        .importer = importer, .name = name, .span = span, .image = image, .hidden_below = UINT32_MAX};
    Cursor cursor = {.bytes = file};
    if (!read_header(&flattener, &cursor) || !read_first_frame(&flattener, &cursor) ||
        importer->arena->failed) {
        return refuse(&flattener, "is damaged");
    }
    size_t pixel_count = (size_t)image->width * image->height;
    if (image->width > TROG_MAX_IMAGE_SIDE || image->height > TROG_MAX_IMAGE_SIDE ||
        pixel_count > TROG_MAX_IMAGE_PIXELS) {
        return refuse(&flattener, "is too large");
    }
    image->pixels = memory_allocate_zeroed(pixel_count, sizeof(Colour));
    if (image->pixels == NULL) {
        diagnose_out_of_memory(importer->diagnostics);
        return importer_fail(importer);
    }
    for (size_t index = 0; index < flattener.layers.count; index++) {
        const SpriteLayer *layer = &flattener.layers.items[index];
        if (layer->shown && layer->cel.size > 0 && !draw_layer(&flattener, layer)) {
            return false;
        }
    }
    return true;
}
