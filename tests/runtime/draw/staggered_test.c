/* Tiles on staggered and hexagonal grids, from their pixels. */
#include "tests/runtime/draw/stage.h"

TestSuite(draw_staggered, .init = scratch_enter, .fini = scratch_leave);

static void build(const char *art, const char *tileset, const char *grid, const char *tiles) {
    stage_art("t.png", art);
    stage_object("T.TOF", arena_format(scratch_arena(), "tileset { image = \"t.png\"; %s }", tileset));
    stage_build("screen = 16 16",
                arena_format(scratch_arena(),
                             "grid = 8; %s\ntileset 1 = \"T.TOF\"\nlayer 1 { tiles t { %s } }", grid, tiles),
                "");
}

Test(draw_staggered, lower_cells_cover_higher_ones_on_both_axes_and_with_both_indexes) {
    static const char *const cases[][2] = {{"stagger_axis = y", "rrgg.|rbbyy|.bbyy"},
                                           {"stagger_index = even", ".rrgg|bbyyg|bbyy."},
                                           {"stagger_axis = x", "rr.|rgg|bbg|byy|.yy"},
                                           {"stagger_axis = x; stagger_index = even", ".gg|rrg|ryy|bby|bb."}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        build("rrggbbyy|rrggbbyy", "tile_size = 2 2",
              arena_format(scratch_arena(), "orientation = staggered; block = 2 2; size = 2 2; %s",
                           cases[index][0]),
              "draw_order = left_up; row 0 = 1 2; row 1 = 3 4");
        assert_overview(cases[index][1]);
    }
}

Test(draw_staggered, a_large_tile_stands_on_its_hexagons_box_and_follows_the_offset) {
    build("rg|by|cm|wk|rr", "tile_size = 2 5", "orientation = hexagonal; block = 2 4; size = 2 2",
          "offset = 1 0; row 1 = 1h");
    assert_overview(".....|.....|..gr.|..yb.|..mc.|..kw.|..rr.");
}

/* The centres of some pixels fall on an edge of the turned bar. Those on what was its top edge belong to it.
 */
Test(draw_staggered, hexagons_turn_by_sixths_after_their_flips) {
    static const char *const cases[][2] = {{"1", "......|......|..wgg.|......|......"},
                                           {"1d", "......|......|..w...|...g..|...g.."},
                                           {"1t", "......|......|..w...|.gg...|.g...."},
                                           {"1dt", "......|......|ggw...|......|......"},
                                           {"1hd", ".g....|.gg...|..w...|......|......"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        build(".....|.....|..wgg|.....|.....", "tile_size = 5 5",
              "orientation = hexagonal; block = 6 5; hex_side = 1; size = 1 1",
              arena_format(scratch_arena(), "row 0 = %s", cases[index][0]));
        assert_overview(cases[index][1]);
    }
}
