/* Text, from its measures and its pixels. */
#include "base/platform/os.h"
#include "formats/media/pixel_font.h"
#include "tests/runtime/draw/stage.h"
#include "tests/support/fonts.h"

#define SCENE "orientation = platform; grid = 8"

TestSuite(draw_text, .init = scratch_enter, .fini = scratch_leave);

/* The box around every pixel that is not black. */
static Box ink_of(Image image) {
    int32_t low[] = {INT32_MAX, INT32_MAX};
    int32_t high[] = {0, 0};
    for (int32_t place = 0; place < image.width * image.height; place++) {
        int32_t at[] = {place % image.width, place / image.width};
        for (int axis = 0; axis < 2 && image.pixels[place].red != 0; axis++) {
            low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
            high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
        }
    }
    return (Box){low[0], low[1], high[0] - low[0] + 1, high[1] - low[1] + 1};
}

static Image draw(const char *project, const char *calls) {
    stage_build(project, SCENE, arena_format(scratch_arena(), "function s.draw() %s end", calls));
    return stage_picture("--frames 1 --screenshot");
}

static void assert_ink(const char *calls, Box expected) {
    Box ink = ink_of(draw("screen = 100 60", calls));
    cr_assert(ink.x == expected.x && ink.y == expected.y && ink.width == expected.width &&
                  ink.height == expected.height,
              "%s: %g %g %g %g", calls, ink.x, ink.y, ink.width, ink.height);
}

Test(draw_text, the_built_in_font_covers_latin_and_boxes_the_rest) {
    PixelFontCanvas box;
    PixelFontCanvas canvas;
    pixel_font_glyph(0x65e5, &box);
    cr_assert_not_null(memchr(box.coverage, 255, sizeof(box)));
    for (int32_t character = '!'; character < 0x3000; character++) {
        FontGlyph glyph = pixel_font_glyph(character, &canvas);
        bool latin = character < 0x7f || (character > 0xa0 && character < 0x180 && character != 0xad);
        if (glyph.width > PIXEL_FONT_MAX_WIDTH || (latin && memcmp(&canvas, &box, sizeof(box)) == 0)) {
            cr_assert_fail("U+%04X", character);
        }
    }
}

Test(draw_text, aligns_scales_and_outlines) {
    assert_ink("gfx.text('HH', 10, 20)", (Box){10, 23, 11, 7});
    assert_ink("gfx.text('HH', 50, 20, {align = 'center'})", (Box){44, 23, 11, 7});
    assert_ink("gfx.text('HH', 10, 20, {align = 'right', width = 80})", (Box){78, 23, 11, 7});
    assert_ink("gfx.text('HH', 10, 20, {size = 16, outline = '#ff0000'})", (Box){8, 24, 26, 18});
}

Test(draw_text, an_outline_never_covers_a_letter) {
    const char *shown =
        stage_text(draw("screen = 16 16", "gfx.text('TT', 1, 0, {outline = '#ff0000', color = '#00ff00'})"));
    cr_assert_arr_eq(shown + 2 * 17, "rrrrrrrrrrrrrkkk|rgggggrgggggrkkk|rrrgrrrrrgrrrkkk", 50, "%s", shown);
}

Test(draw_text, wraps_at_spaces_and_hyphens_and_cuts_long_words) {
    stage_build("", SCENE,
                "local function show(text, width) print(string.format('%g %g', gfx.text_size(text, {width = "
                "width}))) end\n"
                "function s.start()\n"
                "show('HH HH'); show('HH  HH HH', 30); show('HHHHH', 13); show('H-HH', 17); show('HH', 1)\n"
                "show('H\\r\\n\\nHH'); show('H H\\u{a0}H', 20); show('é'); show('e\\u{301}'); show('\\xff'); "
                "show('')\nend");
    cr_assert_str_eq(run_ok("trogplay Bin/Stage_L1.TBF --headless --frames 1"),
                     "28 12\n28 24\n12 36\n12 24\n6 24\n12 36\n16 24\n5 12\n5 12\n6 12\n0 12\n");
}

Test(draw_text, draws_a_truetype_font_at_any_size) {
    require_tool(os_exists(SYSTEM_FONT), SYSTEM_FONT);
    run_ok("cp " SYSTEM_FONT " f.ttf");
    static const char project[] = "screen = 100 60\nfont body { file = \"f.ttf\"; size = 20 }";
    Box own = ink_of(draw(project, "gfx.text('Ж', 10, 10)"));
    Box large = ink_of(draw(project, "gfx.text('Ж', 10, 10, {font = 'body', size = 40})"));
    /* Its capitals are 0.73 of the size high, and this one is wider than it is high. */
    cr_assert(own.height >= 14 && own.height <= 15 && own.width > 18 && own.y > 10, "%g", own.height);
    cr_assert(large.height >= 29 && large.height <= 30, "%g", large.height);
    run_ok("head -c 30000 " SYSTEM_FONT " > f.ttf");
    assert_contains(run("trogc build").errors, "this font is cut short");
}

Test(draw_text, a_fallback_draws_what_the_font_lacks_and_nothing_else) {
    copy_fonts();
    static const char own[] = "screen = 100 60\nfont body { file = \"f.ttf\" }";
    static const char both[] = "screen = 100 60\nfont body { file = \"f.ttf\"; fallback = \"j.ttf\" }";
    static const char other[] = "screen = 100 60\nfont body { file = \"j.ttf\" }";
    cr_assert(
        stage_pictures_match(draw(own, "gfx.text('AV 42', 9, 9)"), draw(both, "gfx.text('AV 42', 9, 9)")));
    Box expected = ink_of(draw(other, "gfx.text('日本語', 9, 9)"));
    Box ink = ink_of(draw(both, "gfx.text('日本語', 9, 9)"));
    cr_assert(ink.x == expected.x && ink.width == expected.width && ink.height == expected.height);
    cr_assert_neq(ink_of(draw(own, "gfx.text('日本語', 9, 9)")).width, ink.width);
}

static double stem_width(const char *keys) {
    const char *project = arena_format(
        scratch_arena(), "screen = 100 130\nfont body { file = \"v.ttf\"; size = 100; %s }", keys);
    return ink_of(draw(project, "gfx.text('I', 9, 0)")).width;
}

Test(draw_text, a_variable_font_has_the_weight_asked_for) {
    copy_fonts();
    cr_assert_lt(stem_width("weight = 100") + 3, stem_width("weight = 400"));
    cr_assert_lt(stem_width("weight = 400") + 3, stem_width("weight = 700"));
    cr_assert_eq(stem_width("weight = 1000"), stem_width("weight = 900"));
}
