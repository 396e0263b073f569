/* Any cells come back from their regions, and false regions are refused. */
#include "formats/pack/region.h"

#include "tests/support/scratch.h"

enum {
    WIDTH = 150,
    HEIGHT = 130
};

TestSuite(region, .init = scratch_enter, .fini = scratch_leave);

typedef LIST_OF(Cell *) Decoded;

static bool decode_part(void *context, Bytes part, bool compressible) {
    Cell *cells = arena_allocate(scratch_arena(), REGION_CELLS, sizeof *cells);
    cr_assert(compressible && region_decode(part, cells));
    Cell spare[REGION_CELLS];
    cr_assert_not(region_decode((Bytes){part.data, part.size - 1}, spare));
    *(Cell **)arena_push(scratch_arena(), context, sizeof(Cell *)) = cells;
    return true;
}

static Cell decoded_cell(const Tiles *tiles, Decoded decoded, int32_t column, int32_t row) {
    for (size_t index = 0; index < tiles->regions.count; index++) {
        if (tiles->regions.items[index] == REGION_KEY(column / REGION_SIDE, row / REGION_SIDE)) {
            return decoded.items[index][row % REGION_SIDE * REGION_SIDE + column % REGION_SIDE];
        }
    }
    return 0;
}

static void check_round_trip(uint32_t per_mille, uint32_t kinds, bool flips) {
    static CellRun runs[HEIGHT][WIDTH];
    static TileRow rows[HEIGHT];
    uint64_t random = per_mille + kinds;
    for (int32_t row = 0; row < HEIGHT; row++) {
        for (int32_t column = 0; column < WIDTH; column++) {
            Cell cell = (CELL_NUMBER_MASK - random_below(&random, kinds)) |
                        (flips ? random_below(&random, 8) << 29 : 0);
            runs[row][column] = (CellRun){random_below(&random, 1000) < per_mille ? cell : 0, 1};
        }
        rows[HEIGHT - 1 - row] = (TileRow){.index = row, .runs = {runs[row], WIDTH}};
    }
    Tiles tiles = {.rows = {rows, HEIGHT}};
    Decoded decoded = {0};
    DiagnosticSink sink = {0};
    cr_assert(regions_encode(scratch_arena(), &tiles, (PartSink){decode_part, &decoded},
                             &(Diagnostics){.sink = &sink}));
    cr_assert(decoded.count == tiles.regions.count && (per_mille > 0 || decoded.count == 0));
    for (int32_t place = 0; place < WIDTH * HEIGHT; place++) {
        if (decoded_cell(&tiles, decoded, place % WIDTH, place / WIDTH) !=
            runs[place / WIDTH][place % WIDTH].cell) {
            cr_assert_fail("cell %d with %u per mille of %u kinds", place, per_mille, kinds);
        }
    }
}

Test(region, any_density_and_any_number_of_kinds_come_back) {
    static const uint32_t densities[] = {0, 1, 125, 900, 1000};
    static const uint32_t kinds[] = {1, 255, 256, 257, CELL_NUMBER_MASK};
    for (size_t index = 0; index < 50; index++) {
        check_round_trip(densities[index % 5], kinds[index / 5 % 5], index >= 25);
    }
}

Test(region, false_regions_are_refused) {
    Cell cells[REGION_CELLS];
    cr_assert(region_decode((Bytes){(const uint8_t *)"\0\1\xff\x1f\x0c", 5}, cells));
    cr_assert_eq(cells[REGION_CELLS - 1], 1 | CELL_FLIP_HORIZONTAL);
    cr_assert_not(region_decode((Bytes){(const uint8_t *)"\0\1\x80\x20\x0c", 5}, cells), "past the end");
    cr_assert_not(region_decode((Bytes){(const uint8_t *)"\0\1\0\7", 4}, cells), "flips without a tile");
    cr_assert_not(region_decode((Bytes){(const uint8_t *)"\0\1\0\x08\0", 5}, cells), "a byte too many");
    cr_assert_not(region_decode((Bytes){(const uint8_t *)"\2\0", 2}, cells), "an unknown form");
    uint8_t paletted[3 + REGION_CELLS] = {1, 1, 8, 1};
    cr_assert(region_decode((Bytes){paletted, sizeof paletted}, cells));
    paletted[3] = 2;
    cr_assert_not(region_decode((Bytes){paletted, sizeof paletted}, cells), "an index past the palette");
    paletted[2] = 0;
    cr_assert_not(region_decode((Bytes){paletted, sizeof paletted}, cells), "an empty cell in the palette");
}
