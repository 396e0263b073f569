/* Objects, from their pixels. */
#include "tests/runtime/draw/stage.h"

TestSuite(draw_sprites, .init = scratch_enter, .fini = scratch_leave);

static void build(const char *scene, const char *layers) {
    stage_build("", arena_format(scratch_arena(), "grid = 8; %s\nuse A = \"A.TOF\"\n%s", scene, layers), "");
}

Test(draw_sprites, are_flipped_then_scaled_then_turned_about_the_origin) {
    stage_art("a.png", "kkrg|kkby");
    stage_object("A.TOF", "sprite { image = \"a.png\"; frame_size = 2 2; frame = 1; origin = 0 2 }");
    build("orientation = platform; block = 2 2; size = 7 2",
          "layer 1 { object A { id = 1; at = 0 2 }; object A { id = 2; at = 2 2; flip_x = true }\n"
          "object A { id = 3; at = 4 0; rotation = 90; scale = 2 1 }; object A { id = 4; at = 8 2; scale = "
          "-1 -1 }\n"
          "object A { id = 5; at = 8 2; flip_y = true }\n"
          "object A { id = 6; at = 10 2; visible = false }; object A { id = 7; at = 11.6 2.4; frame = 0 } }");
    assert_overview("rggrbr..by..kk|byybbr..rg..kk|....ygyb......|....yggr......");
}

Test(draw_sprites, trimmed_frames_flip_within_the_whole_frame) {
    stage_art("a.png", "krg");
    stage_object("A.TOF",
                 "sprite { image = \"a.png\"; frame_size = 3 2; region { area = 1 0 2 1; offset = 1 1 } }");
    build("orientation = platform; block = 2 2; size = 3 1",
          "layer 1 { object A { id = 1; at = 0 0 }; object A { id = 2; at = 3 0; flip_x = true; flip_y = "
          "true } }");
    assert_overview("...gr.|.rg...");
}

Test(draw_sprites, are_sorted_by_feet_except_in_a_platform_scene) {
    static const char layers[] =
        "layer 1 { object A { id = 1; at = 0 0; scale = 1 2 }; object A { id = 2; at = 0 1; frame = 1 }\n"
        "object A { id = 3; at = 1 0; scale = 1 2 } }\n"
        "layer 5 { object A { id = 4; at = 1 0; frame = 1 } }";
    stage_art("a.png", "rg|rg");
    stage_object("A.TOF", "sprite { image = \"a.png\"; frame_size = 1 2 }");
    build("orientation = platform; block = 2 2; size = 1 2", layers);
    assert_overview("rg|gg|gr|rr");
    build("orientation = top_down; block = 2 2; size = 1 2", layers);
    assert_overview("rg|rg|rr|rr");
    assert_picture("--frames 0 --no-objects --overview", "..|..|..|..");
}

Test(draw_sprites, order_comes_before_feet) {
    stage_art("a.png", "rg|rg");
    stage_object("A.TOF", "sprite { image = \"a.png\"; frame_size = 1 2 }");
    build("orientation = top_down; block = 1 3; size = 1 1",
          "layer 1 { object A { id = 1; order = 1 }; object A { id = 2; at = 0 1; frame = 1 } }");
    assert_overview("r|r|g");
}

Test(draw_sprites, stand_upright_on_isometric_ground) {
    stage_art("a.png", "rg|rg");
    stage_object("A.TOF", "sprite { image = \"a.png\"; frame_size = 1 2; origin = 0 2 }");
    build("orientation = isometric; block = 4 2; size = 2 2",
          "layer 1 { object A { id = 1; at = 3 3 }; object A { id = 2; at = 2 2; frame = 1 }; object A { id "
          "= 3; at = 1 3 } }");
    assert_overview("..r.g...|..r.r...|....r...|........");
}

Test(draw_sprites, parallax_keeps_a_picture_in_view_of_a_far_camera) {
    stage_art("a.png", "rg");
    stage_object("A.TOF", "sprite { image = \"a.png\" }");
    stage_build(
        "screen = 16 16",
        "grid = 64; orientation = platform; use A = \"A.TOF\"\n"
        "layer 1 { object A { id = 1; at = 401 0; parallax = 0.5 1 }; object A { id = 2; at = 5 0 } }",
        "function s.start() camera.x, camera.y = 808, 8 end");
    cr_assert_arr_eq(stage_text(stage_picture("--frames 1 --screenshot")), "krgkkkkkkkkkkkkk", 16);
}
