/* Reading an Aseprite file: a header, and then for each frame a list of chunks. */
#include "trogc/import/aseprite/document.h"

#include <libdeflate.h>
#include <stdio.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/rules/import.h"

enum {
    HEADER_BYTES = 128,
    CHUNK_HEADER_BYTES = 6,
    FILE_MAGIC = 0xa5e0,
    FRAME_MAGIC = 0xf1fa,
    PALETTE_SIZE = 256,
    USUAL_DURATION = 100,

    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,

    HEADER_LAYER_OPACITY = 1,
    HEADER_GROUP_BLENDING = 2,
    LAYER_VISIBLE = 1,
    LAYER_BACKGROUND = 8,
    LAYER_REFERENCE = 64,
    LAYER_TYPE_GROUP = 1,
    LAYER_TYPE_TILES = 2,
    SLICE_NINE_PATCH = 1,
    SLICE_PIVOT = 2,
    TILESET_EXTERNAL = 1,
    TILESET_EMBEDDED = 2,
    USER_DATA_TEXT = 1,
    USER_DATA_PROPERTIES = 4
};

/* A function that reads a chunk sets the cursor's `failed` for damage, and returns false for a fault that it
 * has reported. */
typedef struct {
    AsepriteDocument *document;
    AsepriteFrame *frame;
    bool layers_have_opacity;
    int32_t usual_duration;
    bool has_new_palette;
    bool palette_has_changed;
    Colour palette[PALETTE_SIZE];
    int32_t groups[TROG_MAX_NESTING]; /* those around the next layer */
    size_t depth;
    uint64_t tileset_bytes;
} Reader;

bool aseprite_refuse(const AsepriteDocument *document, const Rule *rule, const char *hint,
                     const char *cause) {
    Report report = {.rule = rule,
                     .span = document->span,
                     .path = document->span.file == NULL ? document->path : NULL,
                     .hint = hint};
    return diagnose_report(document->diagnostics, &report, "the Aseprite file '%s' %s",
                           path_name(document->path), cause);
}

static bool report_damage(const AsepriteDocument *document, const char *cause) {
    return aseprite_refuse(document, &rule_import_invalid, "save it again from Aseprite", cause);
}

static bool report_limit(const AsepriteDocument *document, const char *cause) {
    return aseprite_refuse(document, &rule_import_limit, "split it into smaller files", cause);
}

bool aseprite_inflate(const AsepriteDocument *document, Bytes data, uint8_t *bytes, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (inflater == NULL) {
        return diagnose_out_of_memory(document->diagnostics);
    }
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, data.data, data.size, bytes, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS || report_damage(document, "has damaged pixels");
}

bool aseprite_is_document(Bytes file) {
    Cursor cursor = {.bytes = file};
    cursor_read_u32(&cursor);
    return cursor_read_u16(&cursor) == FILE_MAGIC;
}

/* NULL only if memory ran out. */
static const char *read_name(const Reader *reader, Cursor *chunk) {
    Bytes name = cursor_read_bytes(chunk, cursor_read_u16(chunk));
    return arena_substring(reader->document->arena, name.size > 0 ? (const char *)name.data : "",
                           utf8_valid_prefix(name));
}

static Size read_size(Cursor *chunk) {
    int32_t width = cursor_read_u16(chunk);
    return (Size){width, cursor_read_u16(chunk)};
}

static Vector read_point(Cursor *chunk) {
    double x = (int32_t)cursor_read_u32(chunk);
    return (Vector){x, (int32_t)cursor_read_u32(chunk)};
}

static Colour read_colour(Cursor *chunk, bool has_six_bits) {
    uint8_t channels[3];
    for (size_t index = 0; index < sizeof channels; index++) {
        uint8_t value = cursor_read_u8(chunk);
        channels[index] = has_six_bits ? (uint8_t)(value << 2 | value >> 4) : value;
    }
    return (Colour){channels[0], channels[1], channels[2], 255};
}

static void read_old_palette(Reader *reader, Cursor *chunk, bool has_six_bits) {
    size_t index = 0;
    for (int packets = cursor_read_u16(chunk); packets > 0 && !chunk->failed; packets--) {
        index += cursor_read_u8(chunk);
        int count = cursor_read_u8(chunk);
        for (count = count == 0 ? PALETTE_SIZE : count; count > 0; count--, index++) {
            reader->palette[index % PALETTE_SIZE] = read_colour(chunk, has_six_bits);
        }
    }
    reader->palette_has_changed = true;
}

static void read_palette(Reader *reader, Cursor *chunk) {
    cursor_read_u32(chunk);
    uint32_t index = cursor_read_u32(chunk);
    uint32_t last = cursor_read_u32(chunk);
    cursor_read_bytes(chunk, 8);
    for (; index <= last && index < PALETTE_SIZE; index++) {
        bool has_name = (cursor_read_u16(chunk) & 1) != 0;
        reader->palette[index] = read_colour(chunk, false);
        reader->palette[index].alpha = cursor_read_u8(chunk);
        if (has_name) {
            cursor_read_bytes(chunk, cursor_read_u16(chunk));
        }
    }
    reader->has_new_palette = true;
    reader->palette_has_changed = true;
}

static bool add_layer(Reader *reader, AsepriteLayer layer, size_t depth) {
    AsepriteDocument *document = reader->document;
    if (document->layers.count == ASEPRITE_MOST_LAYERS || depth == TROG_MAX_NESTING) {
        return report_limit(document, "has too many layers, or groups within groups");
    }
    layer.parent = depth > 0 ? reader->groups[depth - 1] : -1;
    layer.is_shown = layer.is_visible && (depth == 0 || document->layers.items[layer.parent].is_shown);
    reader->groups[depth] = (int32_t)document->layers.count;
    reader->depth = depth + layer.is_group;
    AsepriteLayer *added = LIST_PUSH(document->arena, &document->layers);
    if (added != NULL) {
        *added = layer;
    }
    return added != NULL;
}

static bool read_layer(Reader *reader, Cursor *chunk) {
    uint16_t flags = cursor_read_u16(chunk);
    uint16_t type = cursor_read_u16(chunk);
    size_t depth = cursor_read_u16(chunk);
    cursor_read_u32(chunk);
    uint16_t mode = cursor_read_u16(chunk);
    uint8_t opacity = cursor_read_u8(chunk);
    cursor_read_bytes(chunk, 3);
    AsepriteLayer layer = {.name = read_name(reader, chunk),
                           .is_group = type == LAYER_TYPE_GROUP,
                           .is_background = (flags & LAYER_BACKGROUND) != 0,
                           .is_visible = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE};
    layer.tileset = type == LAYER_TYPE_TILES ? cursor_read_u32(chunk) : 0;
    if (type > LAYER_TYPE_TILES || mode >= MIX_MODE_COUNT) {
        return aseprite_refuse(reader->document, &rule_import_unsupported,
                               "export a sprite sheet with JSON Data, and name that file",
                               "has a kind of layer or a blend mode that is not known");
    }
    bool needs_colour = mode >= MIX_HUE && mode <= MIX_LUMINOSITY;
    bool is_plain = layer.is_background || (needs_colour && reader->document->pixel_bytes == 2);
    layer.mode = is_plain ? MIX_NORMAL : (MixMode)mode;
    layer.opacity = reader->layers_have_opacity && !layer.is_background ? opacity : 255;
    chunk->failed |= depth > reader->depth;
    return chunk->failed || add_layer(reader, layer, depth);
}

/* A linked cel has its own place and opacity, and the pixels of an earlier frame's. */
static void follow_link(const AsepriteDocument *document, Cursor *chunk, AsepriteCel *cel) {
    size_t number = cursor_read_u16(chunk);
    const AsepriteFrame *frame = number + 1 < document->frames.count ? &document->frames.items[number] : NULL;
    for (size_t index = 0; frame != NULL && index < frame->cels.count; index++) {
        AsepriteCel original = frame->cels.items[index];
        if (original.layer == cel->layer) {
            original.x = cel->x;
            original.y = cel->y;
            original.opacity = cel->opacity;
            original.z_index = cel->z_index;
            *cel = original;
            return;
        }
    }
    chunk->failed = true;
}

static void read_pixels(const AsepriteDocument *document, Cursor *chunk, AsepriteCel *cel) {
    cel->size = read_size(chunk);
    if (cel->kind == CEL_TILES) {
        chunk->failed |= cursor_read_u16(chunk) != 32;
        cel->tile_mask = cursor_read_u32(chunk);
        cel->flip_x_mask = cursor_read_u32(chunk);
        cel->flip_y_mask = cursor_read_u32(chunk);
        cel->flip_diagonal_mask = cursor_read_u32(chunk);
        cursor_read_bytes(chunk, 10);
    }
    cel->data = cursor_read_bytes(chunk, cursor_left(chunk));
    chunk->failed |= cel->kind == CEL_RAW &&
                     cel->data.size < (uint64_t)cel->size.width * cel->size.height * document->pixel_bytes;
}

static void read_cel(Reader *reader, Cursor *chunk) {
    const AsepriteDocument *document = reader->document;
    AsepriteCel cel = {.layer = cursor_read_u16(chunk)};
    cel.x = (int16_t)cursor_read_u16(chunk);
    cel.y = (int16_t)cursor_read_u16(chunk);
    cel.opacity = cursor_read_u8(chunk);
    uint16_t kind = cursor_read_u16(chunk);
    cel.z_index = (int16_t)cursor_read_u16(chunk);
    cursor_read_bytes(chunk, 5);
    if (kind > CEL_TILES || (size_t)cel.layer >= document->layers.count ||
        document->layers.items[cel.layer].is_group || reader->frame->cels.count == document->layers.count) {
        chunk->failed = true;
        return;
    }
    cel.kind = (AsepriteCelKind)kind;
    if (cel.kind == CEL_LINKED) {
        follow_link(document, chunk, &cel);
    } else {
        read_pixels(document, chunk, &cel);
    }
    AsepriteCel *added = LIST_PUSH(document->arena, &reader->frame->cels);
    if (added != NULL) {
        *added = cel;
    }
}

static void read_tags(Reader *reader, Cursor *chunk) {
    AsepriteDocument *document = reader->document;
    int count = cursor_read_u16(chunk);
    cursor_read_bytes(chunk, 8);
    for (; count > 0 && !chunk->failed; count--) {
        AsepriteTag *tag = LIST_PUSH(document->arena, &document->tags);
        if (tag == NULL) {
            return;
        }
        tag->from = cursor_read_u16(chunk);
        tag->to = cursor_read_u16(chunk);
        uint8_t direction = cursor_read_u8(chunk);
        tag->backwards = direction == 1 || direction == 3;
        tag->bounces = direction == 2 || direction == 3;
        tag->repeats = cursor_read_u16(chunk);
        cursor_read_bytes(chunk, 10);
        tag->name = read_name(reader, chunk);
        tag->span = document->span;
    }
}

static void read_slice(Reader *reader, Cursor *chunk) {
    AsepriteDocument *document = reader->document;
    uint32_t count = cursor_read_u32(chunk);
    uint32_t flags = cursor_read_u32(chunk);
    cursor_read_u32(chunk);
    AsepriteSlice *slice = LIST_PUSH(document->arena, &document->slices);
    if (slice == NULL) {
        return;
    }
    *slice = (AsepriteSlice){.name = read_name(reader, chunk), .span = document->span};
    for (; count > 0 && (flags & SLICE_PIVOT) != 0 && !chunk->failed; count--) {
        uint32_t frame = cursor_read_u32(chunk);
        Vector corner = read_point(chunk);
        bool is_hidden = read_point(chunk).x == 0;
        cursor_read_bytes(chunk, (flags & SLICE_NINE_PATCH) != 0 ? 16 : 0);
        Vector pivot = read_point(chunk);
        AsepritePivot *added = is_hidden ? NULL : LIST_PUSH(document->arena, &slice->pivots);
        if (added != NULL) {
            *added = (AsepritePivot){frame, {corner.x + pivot.x, corner.y + pivot.y}};
        }
    }
}

static bool read_tileset(Reader *reader, Cursor *chunk) {
    AsepriteDocument *document = reader->document;
    if (document->tilesets.count == ASEPRITE_MOST_LAYERS) {
        return report_limit(document, "has too many tile sets");
    }
    AsepriteTileset *set = LIST_PUSH(document->arena, &document->tilesets);
    if (set == NULL) {
        return false;
    }
    set->id = cursor_read_u32(chunk);
    uint32_t flags = cursor_read_u32(chunk);
    set->count = cursor_read_u32(chunk);
    set->tile_size = read_size(chunk);
    cursor_read_bytes(chunk, 16);
    read_name(reader, chunk);
    cursor_read_bytes(chunk, (flags & TILESET_EXTERNAL) != 0 ? 8 : 0);
    bool is_embedded = (flags & TILESET_EMBEDDED) != 0 && set->count > 0;
    Bytes data = cursor_read_bytes(chunk, is_embedded ? cursor_read_u32(chunk) : 0);
    uint64_t tile_bytes = (uint64_t)set->tile_size.width * set->tile_size.height * document->pixel_bytes;
    chunk->failed |= tile_bytes == 0;
    if (chunk->failed || !is_embedded) {
        return true;
    }
    if (set->count > (TROG_MAX_INFLATED_BYTES - reader->tileset_bytes) / tile_bytes) {
        return report_limit(document, "has tile sets that are too large");
    }
    reader->tileset_bytes += set->count * tile_bytes;
    uint8_t *pixels = arena_allocate(document->arena, set->count, tile_bytes);
    set->pixels = pixels;
    return pixels != NULL && aseprite_inflate(document, data, pixels, set->count * tile_bytes);
}

/* Chunks of other types only steer the editor. */
static bool read_chunk(Reader *reader, uint16_t type, Cursor *chunk) {
    if (type == CHUNK_LAYER) {
        return read_layer(reader, chunk);
    }
    if (type == CHUNK_TILESET) {
        return read_tileset(reader, chunk);
    }
    if ((type == CHUNK_OLD_PALETTE || type == CHUNK_SIX_BIT_PALETTE) && !reader->has_new_palette) {
        read_old_palette(reader, chunk, type == CHUNK_SIX_BIT_PALETTE);
    } else if (type == CHUNK_PALETTE) {
        read_palette(reader, chunk);
    } else if (type == CHUNK_CEL) {
        read_cel(reader, chunk);
    } else if (type == CHUNK_TAGS) {
        read_tags(reader, chunk);
    } else if (type == CHUNK_SLICE) {
        read_slice(reader, chunk);
    } else if (type == CHUNK_USER_DATA) {
        reader->document->has_user_data |=
            (cursor_read_u32(chunk) & (USER_DATA_TEXT | USER_DATA_PROPERTIES)) != 0;
    }
    return true;
}

static bool read_frame(Reader *reader, Cursor *file) {
    AsepriteDocument *document = reader->document;
    Cursor frame = {.bytes = cursor_read_bytes(file, cursor_read_u32(file) - sizeof(uint32_t))};
    frame.failed |= cursor_read_u16(&frame) != FRAME_MAGIC;
    uint32_t old_count = cursor_read_u16(&frame);
    int32_t duration = cursor_read_u16(&frame);
    cursor_read_u16(&frame);
    uint32_t count = cursor_read_u32(&frame);
    reader->frame = LIST_PUSH(document->arena, &document->frames);
    if (reader->frame == NULL) {
        return false;
    }
    reader->frame->duration = duration > 0 ? duration : reader->usual_duration;
    for (count = count != 0 ? count : old_count; count > 0 && !frame.failed; count--) {
        size_t size = cursor_read_u32(&frame);
        uint16_t type = cursor_read_u16(&frame);
        Cursor chunk = {.bytes = cursor_read_bytes(&frame, size - CHUNK_HEADER_BYTES)};
        if (!read_chunk(reader, type, &chunk) || document->arena->failed) {
            return false;
        }
        frame.failed |= chunk.failed;
    }
    if (frame.failed) {
        char cause[64];
        snprintf(cause, sizeof cause, "is %s in frame %zu", file->failed ? "cut short" : "damaged",
                 document->frames.count);
        return report_damage(document, cause);
    }
    reader->frame->palette = reader->palette_has_changed
                                 ? arena_copy(document->arena, reader->palette, sizeof reader->palette)
                                 : reader->frame[-1].palette;
    reader->palette_has_changed = false;
    return reader->frame->palette != NULL;
}

/* Gives the number of frames, or 0 for damage. */
static size_t read_header(Reader *reader, Cursor *file) {
    AsepriteDocument *document = reader->document;
    Cursor header = {.bytes = cursor_read_bytes(file, HEADER_BYTES)};
    cursor_read_bytes(&header, 6);
    size_t frame_count = cursor_read_u16(&header);
    document->size = read_size(&header);
    uint16_t bits = cursor_read_u16(&header);
    document->pixel_bytes = bits / 8;
    uint32_t flags = cursor_read_u32(&header);
    reader->layers_have_opacity = (flags & HEADER_LAYER_OPACITY) != 0;
    document->blends_groups = (flags & HEADER_GROUP_BLENDING) != 0;
    int32_t speed = cursor_read_u16(&header);
    reader->usual_duration = speed > 0 ? speed : USUAL_DURATION;
    cursor_read_bytes(&header, 8);
    document->transparent_index = cursor_read_u8(&header);
    cursor_read_bytes(&header, 5);
    int pixel_width = cursor_read_u8(&header);
    int pixel_height = cursor_read_u8(&header);
    document->has_oblong_pixels = pixel_width != pixel_height && pixel_width * pixel_height != 0;
    bool is_sound =
        (bits == 8 || bits == 16 || bits == 32) && document->size.width > 0 && document->size.height > 0;
    return is_sound ? frame_count : 0;
}

bool aseprite_read(AsepriteDocument *document, Bytes file) {
    Reader reader = {.document = document, .palette_has_changed = true};
    Cursor cursor = {.bytes = file};
    size_t frame_count = read_header(&reader, &cursor);
    if (frame_count == 0) {
        return report_damage(document, "has a damaged header");
    }
    if (!image_size_allowed(document->size.width, document->size.height)) {
        return report_limit(document, "is larger than an image can be");
    }
    while (document->frames.count < frame_count) {
        if (!read_frame(&reader, &cursor)) {
            return false;
        }
    }
    return true;
}
