/* Regions of cells. A thinly filled one lists its cells; any other has a palette and an index for each cell.
 * The work of encoding follows the cells that are there, not the size of the grid. */
#include "formats/pack/region.h"

#include <string.h>

#include "base/memory.h"
#include "base/sort.h"

enum {
    FORM_LIST = 0,
    FORM_PALETTE = 1
};

#define MOST_LISTED_CELLS 512
#define NARROW_PALETTE_SIZE 256
#define FLIP_BITS 3
#define FLIP_SHIFT 29
#define LARGEST_CODE UINT32_MAX
#define PALETTE_SLOT_BITS 13

_Static_assert(LONGEST_ROW == REGION_SIDE * REGION_KEY(0, 1), "a region's key reaches every cell");

Size tiles_grid(const Scene *scene, const Tiles *tiles) {
    return tiles_cells(scene, tiles, (Size){scene->grid, scene->grid});
}

Size regions_across(Size cells) {
    return (Size){(cells.width + REGION_SIDE - 1) / REGION_SIDE,
                  (cells.height + REGION_SIDE - 1) / REGION_SIDE};
}

/* A code is a cell with its flips moved to the low bits, which keeps it short as a varint. */
static uint32_t code_of_cell(Cell cell) {
    return (cell << FLIP_BITS) | (cell >> FLIP_SHIFT);
}

static Cell cell_of_code(uint32_t code) {
    return (code >> FLIP_BITS) | (code << FLIP_SHIFT);
}

/* The cells of one region that are not empty, by ascending place. */
typedef struct {
    size_t count;
    uint16_t places[REGION_CELLS];
    uint32_t codes[REGION_CELLS];
} FilledCells;

typedef struct {
    size_t count;
    uint32_t codes[REGION_CELLS];
    uint32_t slot_codes[1 << PALETTE_SLOT_BITS]; /* a hash table; 0 marks a free slot */
    uint16_t slot_indexes[1 << PALETTE_SLOT_BITS];
} Palette;

static size_t palette_slot(const Palette *palette, uint32_t code) {
    size_t slot = (code * 0x9e3779b1U) >> (32 - PALETTE_SLOT_BITS);
    while (palette->slot_codes[slot] != 0 && palette->slot_codes[slot] != code) {
        slot = (slot + 1) % COUNT_OF(palette->slot_codes);
    }
    return slot;
}

static int compare_codes(const void *first, const void *second) {
    uint32_t left = *(const uint32_t *)first;
    uint32_t right = *(const uint32_t *)second;
    return (left > right) - (left < right);
}

static void palette_build(Palette *palette, const FilledCells *filled) {
    memset(palette->slot_codes, 0, sizeof palette->slot_codes);
    palette->count = 0;
    for (size_t index = 0; index < filled->count; index++) {
        size_t slot = palette_slot(palette, filled->codes[index]);
        if (palette->slot_codes[slot] == 0) {
            palette->slot_codes[slot] = filled->codes[index];
            palette->codes[palette->count++] = filled->codes[index];
        }
    }
    sort_stably(palette->codes, palette->count, sizeof *palette->codes, compare_codes);
    for (size_t index = 0; index < palette->count; index++) {
        palette->slot_indexes[palette_slot(palette, palette->codes[index])] = (uint16_t)(index + 1);
    }
}

static void encode_with_palette(Buffer *bytes, const FilledCells *filled, Palette *palette) {
    palette_build(palette, filled);
    buffer_write_u8(bytes, FORM_PALETTE);
    buffer_write_varint(bytes, palette->count);
    for (size_t index = 0; index < palette->count; index++) {
        buffer_write_varint(bytes, palette->codes[index] - (index > 0 ? palette->codes[index - 1] : 0));
    }
    bool wide = palette->count >= NARROW_PALETTE_SIZE;
    size_t size = wide ? 2 * REGION_CELLS : REGION_CELLS;
    uint8_t *planes = buffer_extend(bytes, size);
    if (!planes) {
        return;
    }
    memset(planes, 0, size);
    for (size_t index = 0; index < filled->count; index++) {
        uint16_t value = palette->slot_indexes[palette_slot(palette, filled->codes[index])];
        planes[filled->places[index]] = (uint8_t)value;
        if (wide) {
            planes[REGION_CELLS + filled->places[index]] = (uint8_t)(value >> 8);
        }
    }
}

static void encode_as_list(Buffer *bytes, const FilledCells *filled) {
    buffer_write_u8(bytes, FORM_LIST);
    buffer_write_varint(bytes, filled->count);
    size_t next_place = 0;
    for (size_t index = 0; index < filled->count; index++) {
        buffer_write_varint(bytes, filled->places[index] - next_place);
        next_place = (size_t)filled->places[index] + 1;
    }
    for (size_t index = 0; index < filled->count; index++) {
        buffer_write_varint(bytes, filled->codes[index]);
    }
}

typedef struct {
    const TileRow **rows; /* by index; NULL where none is written */
    size_t row_count;
    FilledCells *band; /* one row of regions */
    size_t band_width;
    Palette *palette;
    Buffer bytes;
} Encoder;

/* Cells that a region key cannot reach lie outside every grid, and were reported when the row was read. */
static bool row_is_in_reach(const TileRow *row) {
    return row->index >= 0 && (size_t)row->index < LONGEST_ROW;
}

static bool encoder_prepare(Encoder *encoder, const Tiles *tiles) {
    uint64_t width = 0;
    for (size_t index = 0; index < tiles->rows.count; index++) {
        const TileRow *row = &tiles->rows.items[index];
        uint64_t length = 0;
        for (size_t run = 0; run < row->runs.count; run++) {
            length += row->runs.items[run].count;
        }
        width = length > width ? length : width;
        if (row_is_in_reach(row) && (size_t)row->index >= encoder->row_count) {
            encoder->row_count = (size_t)row->index + 1;
        }
    }
    width = width < LONGEST_ROW ? width : LONGEST_ROW;
    encoder->band_width = (size_t)(width + REGION_SIDE - 1) / REGION_SIDE;
    encoder->rows = memory_allocate_zeroed(encoder->row_count, sizeof(const TileRow *));
    encoder->band = memory_allocate(encoder->band_width * sizeof *encoder->band);
    encoder->palette = memory_allocate(sizeof *encoder->palette);
    if (!encoder->rows || !encoder->band || !encoder->palette) {
        return false;
    }
    for (size_t index = 0; index < tiles->rows.count; index++) {
        if (row_is_in_reach(&tiles->rows.items[index])) {
            encoder->rows[tiles->rows.items[index].index] = &tiles->rows.items[index];
        }
    }
    return true;
}

static void gather_row(Encoder *encoder, const TileRow *row) {
    size_t first_place = (size_t)row->index % REGION_SIDE * REGION_SIDE;
    size_t column = 0;
    for (size_t index = 0; index < row->runs.count; index++) {
        CellRun run = row->runs.items[index];
        size_t end = run.count < LONGEST_ROW - column ? column + run.count : LONGEST_ROW;
        for (; (run.cell & CELL_NUMBER_MASK) != 0 && column < end; column++) {
            FilledCells *filled = &encoder->band[column / REGION_SIDE];
            filled->places[filled->count] = (uint16_t)(first_place + column % REGION_SIDE);
            filled->codes[filled->count++] = code_of_cell(run.cell);
        }
        column = end;
    }
}

static void gather_band(Encoder *encoder, size_t first_row) {
    for (size_t region_x = 0; region_x < encoder->band_width; region_x++) {
        encoder->band[region_x].count = 0;
    }
    for (size_t row = first_row; row < first_row + REGION_SIDE && row < encoder->row_count; row++) {
        if (encoder->rows[row]) {
            gather_row(encoder, encoder->rows[row]);
        }
    }
}

static bool send_region(Encoder *encoder, const FilledCells *filled, PartSink sink,
                        const Diagnostics *diagnostics) {
    encoder->bytes.size = 0;
    if (filled->count <= MOST_LISTED_CELLS) {
        encode_as_list(&encoder->bytes, filled);
    } else {
        encode_with_palette(&encoder->bytes, filled, encoder->palette);
    }
    return buffer_check(&encoder->bytes, diagnostics) &&
           sink.add(sink.context, buffer_bytes(&encoder->bytes), true);
}

bool regions_encode(Arena *arena, Tiles *tiles, PartSink sink, const Diagnostics *diagnostics) {
    Encoder encoder = {0};
    tiles->regions = (IntegerList){0};
    bool done = encoder_prepare(&encoder, tiles) || diagnose_out_of_memory(diagnostics);
    for (size_t region_y = 0; done && region_y * REGION_SIDE < encoder.row_count; region_y++) {
        gather_band(&encoder, region_y * REGION_SIDE);
        for (size_t region_x = 0; done && region_x < encoder.band_width; region_x++) {
            if (encoder.band[region_x].count == 0) {
                continue;
            }
            done = LIST_ADD(arena, &tiles->regions, (int32_t)REGION_KEY(region_x, region_y)) &&
                   send_region(&encoder, &encoder.band[region_x], sink, diagnostics);
        }
    }
    memory_free(encoder.rows);
    memory_free(encoder.band);
    memory_free(encoder.palette);
    buffer_free(&encoder.bytes);
    return done;
}

static bool code_is_a_tile(uint64_t code) {
    return code <= LARGEST_CODE && (cell_of_code((uint32_t)code) & CELL_NUMBER_MASK) != 0;
}

static bool decode_list(Cursor *cursor, size_t count, Cell cells[REGION_CELLS]) {
    uint16_t places[REGION_CELLS];
    size_t next_place = 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t gap = cursor_read_varint(cursor);
        if (gap >= REGION_CELLS - next_place) {
            return false;
        }
        places[index] = (uint16_t)(next_place + gap);
        next_place += gap + 1;
    }
    memset(cells, 0, REGION_CELLS * sizeof *cells);
    for (size_t index = 0; index < count; index++) {
        uint64_t code = cursor_read_varint(cursor);
        if (!code_is_a_tile(code)) {
            return false;
        }
        cells[places[index]] = cell_of_code((uint32_t)code);
    }
    return true;
}

static bool decode_with_palette(Cursor *cursor, size_t count, Cell cells[REGION_CELLS]) {
    Cell palette[REGION_CELLS + 1];
    palette[0] = 0;
    uint64_t code = 0;
    for (size_t index = 1; index <= count; index++) {
        uint64_t step = cursor_read_varint(cursor);
        code += step;
        if (step == 0 || step > LARGEST_CODE || !code_is_a_tile(code)) {
            return false;
        }
        palette[index] = cell_of_code((uint32_t)code);
    }
    bool wide = count >= NARROW_PALETTE_SIZE;
    Bytes planes = cursor_read_bytes(cursor, wide ? 2 * REGION_CELLS : REGION_CELLS);
    for (size_t place = 0; !cursor->failed && place < REGION_CELLS; place++) {
        size_t index = planes.data[place] | (wide ? (size_t)planes.data[REGION_CELLS + place] << 8 : 0);
        if (index > count) {
            return false;
        }
        cells[place] = palette[index];
    }
    return true;
}

bool region_decode(Bytes bytes, Cell cells[REGION_CELLS]) {
    Cursor cursor = {.bytes = bytes};
    uint8_t form = cursor_read_u8(&cursor);
    uint64_t count = cursor_read_varint(&cursor);
    if (form > FORM_PALETTE || count > REGION_CELLS) {
        return false;
    }
    bool decoded =
        form == FORM_LIST ? decode_list(&cursor, count, cells) : decode_with_palette(&cursor, count, cells);
    return decoded && !cursor.failed && cursor_left(&cursor) == 0;
}
