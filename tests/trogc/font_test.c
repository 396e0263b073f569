/* What trogc does to a font's file: unpacking it, and cutting it down. */
#include "tests/runtime/draw/stage.h"
#include "tests/support/fonts.h"

#define SCENE "orientation = platform; grid = 8"
#define PACK "Bin/Stage_L1.TBF"
#define CUT "subset = true"

TestSuite(font_files, .init = scratch_enter, .fini = scratch_leave);

/* The text is a Lua expression. */
static Image draw(int edition, const char *files, const char *keys, const char *text) {
    Arena *arena = scratch_arena();
    stage_build(arena_format(arena, "edition = %d; screen = 400 120\nfont body { %s; size = 21; %s }",
                             edition, files, keys),
                SCENE, arena_format(arena, "function s.draw() gfx.text(%s, 4, 4) end", text));
    return stage_picture("--frames 1 --screenshot");
}

static void assert_cut_alike(int edition, const char *files, const char *text) {
    Image whole = draw(edition, files, "", text);
    size_t whole_size = scratch_read(PACK).size;
    cr_expect(stage_pictures_match(whole, draw(edition, files, CUT, text)), "%s", text);
    cr_expect_lt(scratch_read(PACK).size, whole_size, "%s", text);
}

Test(font_files, a_font_that_is_cut_down_draws_the_same) {
    copy_fonts();
    assert_cut_alike(2027, "file = \"f.ttf\"", "'AVATAR office e\\u{301} Привет ' .. 6 * 7");
    assert_cut_alike(2027, "file = \"f.ttf\"", "'السَّلَامُ «عَلَيْكُمْ\\nשָׁלוֹם'");
    assert_cut_alike(2026, "file = \"f.ttf\"", "'AVATAR To'");
    assert_cut_alike(2027, "file = \"v.ttf\"; weight = 800", "'AVATAR 3:4 -> x'");
    assert_cut_alike(2027, "file = \"f.ttf\"; fallback = \"d.ttf\"", "'हिन्दी क्षत्रिय कर्म'");
}

/* The hinter lines ideographs up with many others, which a font that is cut down lacks. So strokes may move a
 * little, but most of the ink stays where it was. */
static bool look_alike(Image whole, Image part) {
    long ink = 0;
    long moved = 0;
    for (int32_t place = 0; place < whole.width * whole.height; place++) {
        ink += whole.pixels[place].red;
        moved += abs(whole.pixels[place].red - part.pixels[place].red);
    }
    return moved * 2 < ink;
}

Test(font_files, japanese_takes_kilobytes) {
    static const char text[] = "'吾輩は猫である。カ\\u{3099}'";
    copy_fonts();
    Image whole = draw(2027, "file = \"j.ttf\"", "", text);
    cr_expect(look_alike(whole, draw(2027, "file = \"j.ttf\"", CUT, text)));
    cr_expect_lt(scratch_read(PACK).size, 20000);
}

Test(font_files, keep_adds_characters_that_no_file_has) {
    static const char file[] = "file = \"j.ttf\"";
    static const char typed[] = "utf8.char(0x304d)";
    copy_fonts();
    Image whole = draw(2027, file, "", typed);
    cr_expect(!look_alike(whole, draw(2027, file, CUT, typed)));
    cr_expect(!look_alike(whole, draw(2027, file, CUT "; keep = \"ぁ-か\"", typed)));
    cr_expect(look_alike(whole, draw(2027, file, CUT "; keep = \"猫ぁ-ゖ\"", typed)));
    cr_expect(look_alike(whole, draw(2027, file, CUT "; keep = \"-きa\"", typed)));
}

Test(font_files, a_changed_script_cuts_the_font_again) {
    copy_fonts();
    Image whole = draw(2027, "file = \"j.ttf\"", "", "'犬'");
    draw(2027, "file = \"j.ttf\"", CUT, "'猫'");
    cr_assert(look_alike(whole, draw(2027, "file = \"j.ttf\"", CUT, "'犬'")));
}

Test(font_files, a_file_stays_whole_unless_all_its_fonts_ask) {
    copy_fonts();
    stage_build("font a { file = \"j.ttf\"; " CUT " }\nfont b { file = \"j.ttf\" }", SCENE, "");
    cr_expect_gt(scratch_read(PACK).size, 500000);
    assert_contains(run("trogc build").errors, "not every `font` that names it");
}

Test(font_files, woff2_is_unpacked) {
    require_tool(run("command -v woff2_compress").status == 0, "woff2_compress");
    copy_fonts();
    run_ok("woff2_compress d.ttf");
    Image expected = draw(2027, "file = \"d.ttf\"", "", "'क्षत्रिय'");
    cr_expect(stage_pictures_match(expected, draw(2027, "file = \"d.woff2\"", CUT, "'क्षत्रिय'")));
    cr_expect(stage_pictures_match(expected, draw(2027, "file = \"d.woff2\"", "", "'क्षत्रिय'")));
    run_ok("trogc extract " PACK " out");
    cr_expect(!bytes_start_with(scratch_read("out/d.woff2"), "wOF2"));
}
