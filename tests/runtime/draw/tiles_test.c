/* Tiles and layer images, from their pixels. */
#include "tests/runtime/draw/stage.h"

TestSuite(draw_tiles, .init = scratch_enter, .fini = scratch_leave);

/* A scene of 2 by 2 blocks with one tile set. */
static void build(const char *art, const char *tileset, const char *size, const char *layer) {
    stage_art("t.png", art);
    stage_object("T.TOF", arena_format(scratch_arena(), "tileset { image = \"t.png\"; %s }", tileset));
    stage_build("screen = 16 16",
                arena_format(scratch_arena(),
                             "orientation = platform; grid = 8; block = 2 2; size = %s\n"
                             "tileset 1 = \"T.TOF\"\nlayer 1 { %s }",
                             size, layer),
                "");
}

Test(draw_tiles, flips_diagonally_first) {
    build("rg|by", "tile_size = 2 2", "8 1", "tiles t { row 0 = 1 1h 1v 1hv 1d 1hd 1vd 1hvd }");
    assert_overview("rggrbyybrbbrgyyg|byybrggrgyygrbbr");
}

Test(draw_tiles, large_tiles_stand_on_the_bottom_left_corner_even_when_turned) {
    build("rg|by|cm|wk", "tile_size = 2 4", "3 2", "tiles t { row 1 = 1 1d }");
    assert_overview("rg....|by....|cmrbcw|wkgymk");
}

Test(draw_tiles, overlap_follows_the_draw_order) {
    static const char *const cases[][2] = {{"right_down", "rrgg|bbyy|bbyy|bbyy"},
                                           {"right_up", "rrgg|rrgg|bbyy|bbyy"},
                                           {"left_down", "rrrg|bbby|bbby|bbby"},
                                           {"left_up", "rrrg|rrrg|bbby|bbby"}};
    for (size_t index = 0; index < 4; index++) {
        build("rrrgggbbbyyy|rrrgggbbbyyy|rrrgggbbbyyy", "tile_size = 3 3", "2 2",
              arena_format(scratch_arena(), "tiles t { draw_order = %s; row 0 = 1 2; row 1 = 3 4 }",
                           cases[index][0]));
        assert_overview(cases[index][1]);
    }
}

Test(draw_tiles, margin_spacing_offset_and_transparent_colour) {
    build("kkkkkkk|krrkgmk|krrkggk|kkkkkkk",
          "tile_size = 2 2; margin = 1; spacing = 1; offset = 1 1; transparent = \"#ff00ff\"", "2 2",
          "tiles t { row 0 = 2 }");
    assert_overview("....|.g..|.gg.|....");
}

Test(draw_tiles, fit_to_a_block_of_their_own) {
    build("r|g", "tile_size = 1 2; fit = stretch", "2 2", "tiles t { block = 4 4; row 0 = 1 }");
    assert_overview("rrrr|rrrr|gggg|gggg");
    build("r|g", "tile_size = 1 2; fit = contain", "2 2", "tiles t { block = 4 4; row 0 = 1 }");
    assert_overview(".rr.|.rr.|.gg.|.gg.");
}

Test(draw_tiles, may_have_their_own_image) {
    stage_art("own.png", "kkk|kcm");
    build("rrrr|rrrr", "tile_size = 2 2; tile 1 { image = \"own.png\"; area = 1 1 2 1 }", "2 1",
          "tiles t { row 0 = 2 1 }");
    assert_overview("..rr|cmrr");
}

Test(draw_tiles, lie_among_images_in_file_order) {
    stage_art("i.png", "ww");
    build("rr|rr", "tile_size = 2 2", "2 1; overview_area = -1 0 7 3",
          "image under { file = \"i.png\"; offset = -1 0 }; tiles t { row 0 = 1 }\n"
          "image over { file = \"i.png\"; offset = 1 1; tint = \"#00ffff\" }\n"
          "image faint { file = \"i.png\"; offset = 2 0; opacity = 0.5 }; tiles no { visible = false; row 0 "
          "= 1 1 }");
    assert_overview("wrrhh..|.rcc...|.......");
}

Test(draw_tiles, images_repeat_both_ways) {
    stage_art("i.png", "rgb|cmy");
    build("k", "tile_size = 1 1", "3 2",
          "image i { file = \"i.png\"; offset = 1 0; repeat_x = true; repeat_y = true }");
    assert_overview("brgbrg|ycmycm|brgbrg|ycmycm");
}

Test(draw_tiles, animate_by_rate_or_by_durations) {
    build("rgb",
          "tile_size = 1 1; tile 0 { frames = 1 2; fps = 10 }; tile 1 { frames = 0 2; durations = 50 1000 }",
          "8 8", "tiles t { block = 1 1; row 0 = 1 2 }");
    cr_assert_arr_eq(stage_text(stage_picture("--frames 2 --screenshot")), "gr", 2);
    cr_assert_arr_eq(stage_text(stage_picture("--frames 8 --screenshot")), "bb", 2);
    cr_assert_arr_eq(stage_text(stage_picture("--frames 64 --screenshot")), "gr", 2);
}

Test(draw_tiles, flipped_tiles_between_pixels_slip_only_in_the_tiled_style) {
    const char *layer = "tiles t { offset = 0.5 0; block = 4 1; row 0 = 1h; row 1 = 1 }";
    build("rgb", "tile_size = 3 1", "2 1", layer);
    assert_overview(".bgr|.rgb");
    build("rgb", "tile_size = 3 1", "2 1; overview_style = tiled", layer);
    assert_overview(".grr|.rgb");
}

/* Where Tiled's tmxrasterizer puts them. */
Test(draw_tiles, isometric_tiles_of_an_odd_size) {
    stage_art("t.png", "r....g....|..........|..........");
    stage_object("T.TOF", "tileset { image = \"t.png\"; tile_size = 5 3 }");
    stage_build("",
                "orientation = isometric; grid = 8; block = 5 3; size = 2 2; tileset 1 = \"T.TOF\"\n"
                "layer 1 { tiles t { row 0 = 1 2; row 1 = 2 1 } }",
                "");
    assert_overview("..........|...r......|g....g....|..........|...r......|..........");
}

Test(draw_tiles, isometric_tiles_go_down_the_screen) {
    stage_art("t.png", "rrrrggggbbbbyyyy|rrrrggggbbbbyyyy");
    stage_object("T.TOF", "tileset { image = \"t.png\"; tile_size = 4 2 }");
    stage_build("",
                "orientation = isometric; grid = 8; block = 4 2; size = 3 2; tileset 1 = \"T.TOF\"\n"
                "layer 1 { tiles t { row 0 = 1 2 1; row 1 = 3 4 } }",
                "");
    assert_overview("..rrrr....|bbbbgggg..|bbyyyyrrrr|..yyyyrrrr|..........");
}

/* Tiled draws the same cell a pixel further right once its layer also reaches the map's left edge. */
Test(draw_tiles, odd_isometric_tiles_follow_the_cells_in_use) {
    stage_art("t.png", ".....|.....|.....|.....|.....|r....");
    stage_object("T.TOF", "tileset { image = \"t.png\"; tile_size = 5 6 }");
    for (int far_cell = 0; far_cell <= 1; far_cell++) {
        stage_build("",
                    arena_format(scratch_arena(),
                                 "orientation = isometric; grid = 32; block = 5 2; size = 1 20\n"
                                 "overview_style = tiled\n"
                                 "tileset 1 = \"T.TOF\"\nlayer 1 { tiles t { row 1 = 1; row 19 = %d } }",
                                 far_cell),
                    "");
        Image whole = stage_picture("--frames 0 --overview");
        cr_assert_eq(whole.pixels[far_cell ? 150 : 149].alpha, 255);
    }
}
