/* The cells of Tiled's tile layers, in every encoding and compression. */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/strings.h"
#include "trogc/import/tiled/tiled.h"

#define FARTHEST_CELL 10000000
#define GID_BYTES 4
#define GID_FLIPS (CELL_FLIP_HORIZONTAL | CELL_FLIP_VERTICAL | CELL_FLIP_DIAGONAL)

/* A rectangle of cells: a whole layer, or one chunk of an infinite map's. */
typedef struct {
    int32_t x;
    int32_t y;
    Size size;
    const char *encoding;
    const char *compression;
} CellBlock;

static bool decode_base64(const char *text, Buffer *bytes) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text != '\0'; text++) {
        const char *digit = strchr(alphabet, *text);
        if (digit == NULL) {
            if (strchr(" \t\r\n=", *text) == NULL) {
                return false;
            }
            continue;
        }
        bits = (bits & 0xff) << 6 | (uint32_t)(digit - alphabet);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            buffer_write_u8(bytes, (uint8_t)(bits >> bit_count));
        }
    }
    return true;
}

/* These two fill `bytes`, whose size is the most allowed, and shrink it to what came out. */
static bool inflate_deflate(Bytes packed, Buffer *bytes) {
    enum {
        ZLIB_OR_GZIP = MAX_WBITS + 32
    };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = bytes->data,
                       .avail_out = (uInt)bytes->size};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    bytes->size = stream.total_out;
    bytes->failed = status == Z_MEM_ERROR;
    return status == Z_STREAM_END;
}

static bool inflate_zstd(Bytes packed, Buffer *bytes) {
    size_t result = ZSTD_decompress(bytes->data, bytes->size, packed.data, packed.size);
    bytes->size = ZSTD_isError(result) ? 0 : result;
    bytes->failed = ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation;
    return !ZSTD_isError(result);
}

bool tiled_decode(Importer *importer, const Node *data, const char *compression, size_t limit,
                  Buffer *bytes) {
    bool is_compressed = compression[0] != '\0';
    Buffer packed = {0};
    bool is_base64 = decode_base64(data->text, is_compressed ? &packed : bytes);
    bool inflated = !is_compressed;
    if (is_base64 && is_compressed && !packed.failed && buffer_extend(bytes, limit) != NULL) {
        inflated = string_equal(compression, "zstd") ? inflate_zstd(buffer_bytes(&packed), bytes)
                                                     : inflate_deflate(buffer_bytes(&packed), bytes);
    }
    bool had_memory =
        buffer_check(&packed, importer->diagnostics) && buffer_check(bytes, importer->diagnostics);
    buffer_free(&packed);
    if (!had_memory) {
        return importer_fail(importer);
    }
    if (!is_base64) {
        return importer_error(importer, &rule_import_invalid, data->span, NULL,
                              "the data is not valid base64");
    }
    return inflated ||
           importer_error(importer, &rule_import_invalid, data->span, NULL,
                          "the %s data is damaged, or holds more than the layer's size allows", compression);
}

static bool read_csv(Importer *importer, const Node *data, Buffer *gids) {
    static const char separators[] = ", \t\r\n";
    Span span = data->span;
    const char *text = data->text;
    while (true) {
        for (; *text != '\0' && strchr(separators, *text) != NULL; text++) {
            if (*text == '\n') {
                span = (Span){.file = span.file, .line = span.line + data->is_xml, .column = 1};
            }
        }
        size_t length = strcspn(text, separators);
        int64_t gid = 0;
        if (length == 0) {
            return true;
        }
        if (!number_parse_integer(text, length, &gid) || gid < 0 || gid > UINT32_MAX) {
            return importer_error(importer, &rule_import_invalid, span, NULL, "'%.*s' is not a tile number",
                                  length < 40 ? (int)length : 40, text);
        }
        buffer_write_u32(gids, (uint32_t)gid);
        text += length;
    }
}

/* Gives the global ids as base64 has them: four bytes each. */
static bool read_gids(Importer *importer, Node *data, const CellBlock *block, size_t size, Buffer *gids) {
    if (data->kind == NODE_CELLS) {
        for (size_t index = 0; index < data->cells->count; index++) {
            buffer_write_u32(gids, data->cells->items[index]);
        }
        return true;
    }
    if (!data->is_xml && data->kind != NODE_STRING) {
        return importer_error(importer, &rule_import_invalid, data->span, NULL,
                              "the layer's data must be base64 or a list of tile numbers");
    }
    if (string_equal(block->encoding, "base64")) {
        return tiled_decode(importer, data, block->compression, size, gids);
    }
    if (string_equal(block->encoding, "csv")) {
        return read_csv(importer, data, gids);
    }
    for (Node *tile = node_get(data, "tile"); tile != NULL; tile = node_next(tile)) {
        buffer_write_u32(gids, (uint32_t)node_integer(importer, tile, "gid", 0, UINT32_MAX, 0));
    }
    return true;
}

/* Tiled writes each row of CSV on a line of its own, below the tag. */
static Span row_span(const Node *data, const CellBlock *block, int32_t row) {
    if (!data->is_xml || !string_equal(block->encoding, "csv") || data->text[0] != '\n') {
        return data->span;
    }
    const char *line = data->text;
    for (int32_t passed = 0; passed < block->size.height && line != NULL; passed++) {
        line = strchr(line + 1, '\n');
    }
    if (line == NULL) {
        return data->span;
    }
    return (Span){.file = data->span.file, .line = data->span.line + 1 + (uint32_t)row, .column = 1};
}

static void add_cells(TiledReader *reader, const Node *data, const CellBlock *block, Bytes gids,
                      MapLayer *layer) {
    Cursor cursor = {.bytes = gids};
    Cell flips = GID_FLIPS | (reader->hexagonal ? CELL_TURN_THIRD : 0);
    for (int32_t row = 0; row < block->size.height; row++) {
        for (int32_t column = 0; column < block->size.width; column++) {
            uint32_t gid = cursor_read_u32(&cursor);
            if ((gid & CELL_NUMBER_MASK) == 0) {
                continue;
            }
            MapCell cell = {block->x + column, block->y + row, 0};
            const TiledRange *range = tiled_find_range(reader, gid);
            if (range == NULL && tiled_report_unusable(reader, gid)) {
                return;
            }
            if (range == NULL && !layer->appearance.visible) {
                importer_warn(reader->importer, &rule_import_dropped, layer->span,
                              "the tiles of the hidden layer '%s' that no tile set holds are left out",
                              layer->name);
                continue;
            }
            if (range == NULL) {
                importer_error(reader->importer, &rule_import_invalid, row_span(data, block, row),
                               "erase the tile in Tiled, or restore the tile set's image",
                               "layer '%s' has tile %u at column %d, row %d, but no tile set holds that tile",
                               layer->name, gid & CELL_NUMBER_MASK, cell.x, cell.y);
                return;
            }
            cell.cell = (gid & flips) | ((gid & CELL_NUMBER_MASK) + range->first_cell - range->first_gid);
            if (!map_add_cell(reader->importer, layer, cell)) {
                return;
            }
        }
    }
}

static void read_block(TiledReader *reader, Node *data, const CellBlock *block, MapLayer *layer) {
    Importer *importer = reader->importer;
    size_t count = (size_t)block->size.width * block->size.height;
    if (data == NULL || !map_check_size(importer, block->size.width, block->size.height, data->span)) {
        return;
    }
    reader->inflated_bytes += count * GID_BYTES;
    if (reader->inflated_bytes > TROG_MAX_INFLATED_BYTES) {
        importer_error(importer, &rule_import_limit, data->span, "merge layers, or split the map",
                       "the map's layers hold more than %zu MiB of cells",
                       TROG_MAX_INFLATED_BYTES / TROG_MIB);
        return;
    }
    Buffer gids = {0};
    if (!read_gids(importer, data, block, count * GID_BYTES, &gids) ||
        !buffer_check(&gids, importer->diagnostics)) {
        importer_fail(importer);
    } else if (gids.size != count * GID_BYTES) {
        importer_error(importer, &rule_import_invalid, data->span, NULL,
                       "layer '%s' holds %zu cells here, but %d by %d needs %zu", layer->name,
                       gids.size / GID_BYTES, block->size.width, block->size.height, count);
    } else {
        add_cells(reader, data, block, buffer_bytes(&gids), layer);
    }
    buffer_free(&gids);
}

static void read_bounds(Importer *importer, Node *node, CellBlock *block) {
    block->x += (int32_t)node_integer(importer, node, "x", -FARTHEST_CELL, FARTHEST_CELL, 0);
    block->y += (int32_t)node_integer(importer, node, "y", -FARTHEST_CELL, FARTHEST_CELL, 0);
    block->size.width = (int32_t)node_integer(importer, node, "width", 0, INT32_MAX, block->size.width);
    block->size.height = (int32_t)node_integer(importer, node, "height", 0, INT32_MAX, block->size.height);
}

void tiled_read_cells(TiledReader *reader, Node *node, MapLayer *layer) {
    static const char *const encodings[] = {"", "csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    Importer *importer = reader->importer;
    Node *data = node_get(node, "data");
    Node *holder = node->is_xml ? data : node;
    size_t errors_before = importer->error_count;
    CellBlock block = {.size = reader->map_size};
    block.encoding = encodings[node_choice(importer, holder, "encoding", encodings)];
    block.compression = compressions[node_choice(importer, holder, "compression", compressions)];
    read_bounds(importer, node, &block);
    Node *chunk = node_first(holder, "chunks", "chunk");
    bool is_blank = data != NULL && data->is_xml && node_get(data, "tile") == NULL &&
                    data->text[strspn(data->text, " \t\n")] == '\0';
    if (chunk == NULL && !is_blank && importer->error_count == errors_before) {
        read_block(reader, data, &block, layer);
    }
    for (; chunk != NULL && importer->error_count == errors_before; chunk = node_next(chunk)) {
        CellBlock part = block;
        read_bounds(importer, chunk, &part);
        read_block(reader, chunk->is_xml ? chunk : node_get(chunk, "data"), &part, layer);
    }
}
