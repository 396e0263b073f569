/* Captions, in the built-in font, whose "L" is a stem of 7 pixels with a foot. */
#include "base/vector.h"
#include "tests/runtime/draw/stage.h"

TestSuite(draw_caption, .init = scratch_enter, .fini = scratch_leave);

/* "x y width height" of what is not black on a screen of 100 by 60, where the object stands at 20 20. */
static const char *ink_after(const char *placement, const char *lua) {
    stage_object("O.TOF", "caption { text = \"L\" }");
    stage_build(
        "screen = 100 60",
        arena_format(
            scratch_arena(),
            "orientation = platform; grid = 8; block = 100 60; size = 1 1; background = \"#000000\"\n"
            "use O = \"O.TOF\"\nlayer 1 { object O { id = 1; at = 20 20; %s } }",
            placement),
        arena_format(scratch_arena(), "function s.start() local o = scene.get(1) %s return o end", lua));
    Image image = stage_picture("--frames 1 --screenshot");
    Bounds ink = EMPTY_BOUNDS;
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            ink = image.pixels[y * image.width + x].red != 0 ? bounds_with_point(ink, (Vector){x, y}) : ink;
        }
    }
    return bounds_are_empty(ink) ? "none"
                                 : arena_format(scratch_arena(), "%g %g %g %g", ink.left, ink.top,
                                                ink.right - ink.left + 1, ink.bottom - ink.top + 1);
}

#define expect_ink(placement, lua, expected)                               \
    do {                                                                   \
        const char *ink = ink_after(placement, lua);                       \
        cr_expect_str_eq(ink, expected, "%s %s: %s", placement, lua, ink); \
    } while (0)

Test(draw_caption, follows_its_object) {
    expect_ink("", "", "20 23 4 7");
    expect_ink("scale = 2 3", "", "20 29 8 21");
    expect_ink("rotation = 90", "", "10 20 7 4");
    expect_ink("", "camera.zoom = 2 camera.x = 25 camera.y = 20", "40 36 8 14");
    expect_ink("visible = false", "", "none");
    expect_ink("tint = \"#00ffff\"", "", "none");
    expect_ink("caption { text = \"L\"; box = 500 0 9 12 }", "o.x = -500", "0 23 4 7");
}

Test(draw_caption, lies_in_its_box_and_shrinks_to_fit) {
    expect_ink("caption { text = \"L\"; box = 0 0 40 30; align = right; vertical_align = bottom }", "",
               "55 41 4 7");
    expect_ink("caption { text = \"L L\"; box = 0 0 6 30; wrap = true }", "", "20 23 4 19");
    expect_ink("caption { text = \"L\"; size = 16; box = 0 0 40 24 }", "", "20 26 8 14");
    expect_ink("caption { text = \"L\"; size = 16; box = 0 0 40 19 }", "", "20 23 8 14");
    expect_ink("caption { text = \"L\"; size = 16; box = 0 0 40 14 }", "", "20 23 4 7");
}

Test(draw_caption, styles) {
    expect_ink("caption { text = \"L\"; bold = true }", "", "20 23 5 7");
    expect_ink("caption { text = \"L\"; underline = true }", "", "20 23 5 9");
    expect_ink("caption { text = \"L\"; strikeout = true }", "", "20 23 5 7");
    expect_ink("caption { text = \"T\"; italic = true }", "", "21 23 5 7");
}

Test(draw_caption, a_script_replaces_and_drops_it) {
    expect_ink("caption { text = \"\" }", "o:add('caption', {text = 'L\\nL'})", "20 23 4 19");
    expect_ink("", "o:add('caption', {text = '1 1', box = '0 0 6 30', wrap = true})", "21 23 3 19");
    expect_ink("", "o:add('caption', {text = ''})", "none");
    expect_ink("caption { text = \"L\" }", "o:drop('caption')", "none");
}
