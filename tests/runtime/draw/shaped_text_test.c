/* Text in edition 2027: directions, fallbacks and wrapping, from its measures and its pixels. */
#include "tests/runtime/draw/stage.h"
#include "tests/support/fonts.h"

#define SCENE "orientation = platform; grid = 8"
#define FONTS                                                                      \
    "edition = 2027; screen = 200 120\n"                                           \
    "font body { file = \"f.ttf\"; fallback = \"d.ttf\"; fallback = \"j.ttf\" }\n" \
    "font hindi { file = \"d.ttf\" }\nfont japanese { file = \"j.ttf\" }\n"

TestSuite(shaped_text, .init = scratch_enter, .fini = scratch_leave);

static Image draw_in(const char *project, const char *text, const char *style) {
    stage_build(
        project, SCENE,
        arena_format(scratch_arena(), "function s.draw() gfx.text('%s', 4, 4, {%s}) end", text, style));
    return stage_picture("--frames 1 --screenshot");
}

static bool looks_like(const char *text, const char *style, const char *other) {
    return stage_pictures_match(draw_in(FONTS, text, style), draw_in(FONTS, other, ""));
}

static const char *printed_by(const char *project, const char *lua) {
    stage_build(project, SCENE, arena_format(scratch_arena(), "function s.start() %s end", lua));
    return run_ok("trogplay Bin/Stage_L1.TBF --headless --frames 1");
}

Test(shaped_text, is_as_wide_as_hb_shape_says) {
    static const char *const samples[][3] = {{"f.ttf", "body", "AVATAR To office"},
                                             {"f.ttf", "body", "مرحبا بالعالم"},
                                             {"d.ttf", "hindi", "हिन्दी क्षत्रिय"},
                                             {"d.ttf", "body", "क्षत्रिय"},
                                             {"j.ttf", "japanese", "吾輩は猫である。12"}};
    require_tool(run("command -v hb-shape").status == 0, "hb-shape");
    copy_fonts();
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        scratch_write("text", samples[index][2]);
        const char *expected =
            run_ok("hb-shape --font-size=102400 --text-file=text %s | grep -o '+[0-9]*' | "
                   "awk '{ sum += $0 } END { printf \"%%.1f\\n\", int(sum / 1024 + 0.5) }'",
                   samples[index][0]);
        const char *width = printed_by(
            FONTS, arena_format(scratch_arena(), "print((gfx.text_size('%s', {font = '%s', size = 100})))",
                                samples[index][2], samples[index][1]));
        cr_expect_str_eq(width, expected, "%s: %s, not %s", samples[index][2], width, expected);
    }
}

/* U+202D makes all that follows run from left to right, as it is written. */
Test(shaped_text, mixes_directions) {
    copy_fonts();
    cr_expect(looks_like("ab אבג 12 דה cd", "", "\\u{202d}ab הד 12 גבא cd"));
    cr_expect(looks_like("אבג (ab) 3.5!", "", "\\u{202d}!3.5 (ab) גבא"));
    cr_expect(looks_like("אבג\\nab!", "", "\\u{202d}גבא\\nab!"));
    cr_expect(!looks_like("אבג", "", "\\u{202d}אבג"));
}

Test(shaped_text, reveals_letters_where_the_whole_text_has_them) {
    copy_fonts();
    cr_expect(looks_like("one seventy", "width = 70, reveal = 0.5", "one\\nse"));
    cr_expect(looks_like("one two", "reveal = 0", ""));
    cr_expect(looks_like("one two", "reveal = 7", "one two"));
    const char *built_in = "edition = 2027; screen = 200 120\n";
    cr_expect(stage_pictures_match(
        draw_in(built_in, "\\u{200f}\\u{202e}abcd", "width = 90, align = 'right', reveal = 0.5"),
        draw_in(built_in, "ba", "width = 90, align = 'right'")));
    cr_expect(stage_pictures_match(draw_in("screen = 200 120", "ab\\ncd", "outline = '#f00', reveal = 0.75"),
                                   draw_in("screen = 200 120", "ab\\nc", "outline = '#f00'")));
}

Test(shaped_text, joins_arabic_letters) {
    copy_fonts();
    cr_expect(looks_like("سلام", "", "\\u{feb3}\\u{fefc}\\u{fee1}"));
    cr_expect(!looks_like("سلام", "", "س\\u{200c}ل\\u{200c}ام"));
}

Test(shaped_text, wraps_by_the_rules_of_unicode) {
    copy_fonts();
    cr_expect(looks_like("猫である。名前", "width = 64", "猫であ\\nる。名前"));
    cr_expect(looks_like("猫で（名前）", "width = 48", "猫で\\n（名\\n前）"));
    cr_expect(looks_like("Oui oui ! Non", "width = 60", "Oui\\noui !\\nNon"));
    cr_expect(looks_like("Il dit « oui oui »", "width = 64", "Il dit\\n« oui\\noui »"));
    cr_expect(looks_like("Donau\\u{ad}dampf\\u{ad}er", "width = 80", "Donau-\\ndampfer"));
    cr_expect(looks_like("a\\r\\nb\\u{2028}c\\td", "", "a\\nb\\nc    d"));
    cr_expect(looks_like("WWWWW", "width = 40", "WW\\nWW\\nW"));
    cr_expect(looks_like("किकि", "width = 1", "कि\\nकि"));
    /* The first words go on the first line, whichever way they run. */
    cr_expect(looks_like("אבג דהו זחט", "width = 60", "אבג דהו\\nזחט"));
}

Test(shaped_text, the_built_in_font_is_the_last_fallback) {
    copy_fonts();
    cr_expect_str_eq(printed_by(FONTS, "print(gfx.text_size('↵', {font = 'hindi', size = 30}) // 3)"),
                     printed_by("edition = 2027", "print((gfx.text_size('↵')))"));
}

Test(shaped_text, the_built_in_font_keeps_its_pixels) {
    static const char text[] = "Cafe\\u{301}: 3 ♥\\tand a well-known word\\n\\xff";
    static const char style[] = "width = 150, size = 16, outline = '#ff0000', align = 'center'";
    cr_assert(stage_pictures_match(draw_in("screen = 200 120", text, style),
                                   draw_in("screen = 200 120; edition = 2027", text, style)));
}

/* Seeded. There are enough texts for the cache to be emptied on the way. */
Test(shaped_text, any_text_fits_its_width_and_measures_the_same_again) {
    copy_fonts();
    const char *printed = printed_by(
        FONTS,
        "local pool = {32, 32, 9, 10, 13, 0, 0xad, 65, 86, 102, 105, 40, 41, 49, 45, 0x301, 0x5d0, 0x644, "
        "0x627, 0x64e,\n"
        "    0x915, 0x94d, 0x93f, 0x732b, 0x3002, 0x200b, 0x200d, 0x202e, 0x202c, 0x2067, 0x2069, 0x2028, "
        "0xab, 0xbb,\n"
        "    0xfe0f, 0x1f600, 0xd800, 0x10ffff}\n"
        "local texts, heights = {}, {}\n"
        "math.randomseed(1)\n"
        "for n = 1, 4000 do\n"
        "    local text = ''\n"
        "    for _ = 1, math.random(0, 60) do text = text .. utf8.char(pool[math.random(#pool)]) end\n"
        "    local width, height = gfx.text_size(text, {width = 90})\n"
        "    assert(width <= 90 and height > 0, text)\n"
        "    texts[n], heights[n] = text, height\n"
        "end\n"
        "for n = 1, 100 do assert(select(2, gfx.text_size(texts[n], {width = 90})) == heights[n]) end\n"
        "print(select(2, gfx.text_size(('word '):rep(30000))) // select(2, gfx.text_size('')))");
    cr_assert_str_eq(printed, "3.0\n");
}
