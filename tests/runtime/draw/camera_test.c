/* What the camera shows. */
#include "tests/runtime/draw/stage.h"

TestSuite(draw_camera, .init = scratch_enter, .fini = scratch_leave);

static const char *look_at(const char *place) {
    return arena_format(scratch_arena(), "function s.update() camera.x, camera.y, camera.zoom = %s end",
                        place);
}

static const char *repeated(const char *row) {
    const char *rows = row;
    for (int count = 1; count < 16; count++) {
        rows = arena_format(scratch_arena(), "%s|%s", rows, row);
    }
    return rows;
}

static void build_stripes(const char *size, const char *image, const char *place) {
    stage_art("i.png", "rgbycmwk");
    stage_build("screen = 16 16",
                arena_format(scratch_arena(),
                             "orientation = platform; grid = 8; block = 8 8; size = %s\n"
                             "layer 1 { image i { file = \"i.png\"; repeat_y = true; %s } }",
                             size, image),
                look_at(place));
}

Test(draw_camera, stays_inside_the_scene_and_centres_a_small_one) {
    build_stripes("8 8", "", "-500, 0, 2");
    assert_screen(1, repeated("rrggbbyyccmmwwkk"));
    build_stripes("8 8", "offset = 56 0", "500, 0, 1");
    assert_screen(1, repeated("kkkkkkkkrgbycmwk"));
    build_stripes("1 8", "", "500, 0, 1");
    assert_screen(1, repeated("kkkkrgbycmwkkkkk"));
}

Test(draw_camera, parallax_slows_a_plane) {
    build_stripes("8 8", "parallax = 0.25 1", "16, 8, 1");
    assert_screen(1, repeated("bycmwkkkkkkkkkkk"));
    build_stripes("8 8", "parallax = 0 0", "40, 8, 1");
    assert_screen(1, repeated("rgbycmwkkkkkkkkk"));
}

Test(draw_camera, sees_a_large_tile_whose_block_is_off_the_screen) {
    stage_art("t.png", repeated("rrrrrrrrrrrrrrrg"));
    stage_object("T.TOF", "tileset { image = \"t.png\"; tile_size = 16 16 }");
    stage_build("screen = 16 16",
                "orientation = platform; grid = 128; block = 1 1; tileset 1 = \"T.TOF\"\n"
                "layer 1 { tiles t { row 70 = 0*60 1 } }",
                look_at("82, 48, 1"));
    const char *shown = stage_text(stage_picture("--frames 1 --screenshot"));
    cr_assert_str_eq(shown + 15 * 17, "rgkkkkkkkkkkkkkk");
}

/* Half-clear tiles show both a gap and an overlap. */
Test(draw_camera, leaves_no_seams_at_any_zoom) {
    static const char *const places[] = {"200.5, 200.25, 1", "191.7, 203.3, 1.5", "200, 200, 0.37",
                                         "205.1, 190, 2.93"};
    stage_art("t.png", "hhh|hhh|hhh");
    stage_object("T.TOF", "tileset { image = \"t.png\"; tile_size = 3 3 }");
    const char *rows = "";
    for (int row = 0; row < 128; row++) {
        rows = arena_format(scratch_arena(), "%srow %d = 1*60 1h*4 1d*64\n", rows, row);
    }
    for (size_t index = 0; index < 4; index++) {
        stage_build(
            "screen = 63 41",
            arena_format(
                scratch_arena(),
                "orientation = top_down; grid = 128; block = 3 3; background = \"#000000\"\n"
                "tileset 1 = \"T.TOF\"\nlayer 1 { tiles t { offset = 0.1 0.5; parallax = 0.9 1.1\n%s } }",
                rows),
            look_at(places[index]));
        Image screen = stage_picture("--frames 1 --screenshot");
        for (int place = 0; place < 63 * 41; place++) {
            if (screen.pixels[place].red != 128) {
                cr_assert_fail("%s: pixel %d", places[index], place);
            }
        }
    }
}

Test(draw_camera, an_isometric_screen_is_a_part_of_the_overview) {
    stage_art("t.png", ".rr..gg.|.bb..yy.|rgbycmwr|ycmbgwrb");
    stage_object("T.TOF", "tileset { image = \"t.png\"; tile_size = 4 4 }");
    const char *rows = "";
    uint64_t seed = 1;
    for (int row = 0; row < 32; row++) {
        uint32_t run = 1 + random_below(&seed, 30);
        rows = arena_format(scratch_arena(), "%srow %d = 1*%u 2h*%u\n", rows, row, run, 32 - run);
    }
    stage_build("screen = 20 16",
                arena_format(scratch_arena(),
                             "orientation = isometric; grid = 32; block = 4 2; background = \"#000000\"\n"
                             "tileset 1 = \"T.TOF\"\nlayer 1 { tiles t { %s } }",
                             rows),
                look_at("36, 30, 1"));
    Image whole = stage_picture("--frames 0 --overview");
    Image screen = stage_picture("--frames 1 --screenshot");
    for (int y = 0; y < 16; y++) {
        cr_assert_arr_eq(screen.pixels + y * 20, whole.pixels + (33 - 8 + y) * whole.width + 70 - 10,
                         20 * sizeof(Colour));
    }
}
