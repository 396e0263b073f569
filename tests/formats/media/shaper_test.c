/* Shaping, against hb-shape, which reads the font without FreeType. */
#include "formats/media/shaper.h"

#include <math.h>

#include "base/strings.h"
#include "tests/support/fonts.h"

#define SIZE 64
#define MOST_CHARACTERS 100

TestSuite(shaper, .init = scratch_enter, .fini = scratch_leave);

typedef struct {
    const char *file;
    int units_per_em;
    const char *text;
    bool is_right_to_left;
    const char *language;
    int weight;
} Sample;

/* As hb-shape writes them, in the font's units. */
static const char *describe(const ShapedGlyphs *glyphs, double units) {
    const char *text = "";
    for (size_t index = 0; index < glyphs->count; index++) {
        const ShapedGlyph *glyph = &glyphs->items[index];
        const char *offset = glyph->x == 0 && glyph->y == 0
                                 ? ""
                                 : arena_format(scratch_arena(), "@%ld,%ld", lround(glyph->x * units),
                                                lround(-glyph->y * units));
        text = arena_format(scratch_arena(), "%s%c%u=%u%s+%ld", text, index ? '|' : '[', glyph->index,
                            glyph->cluster, offset, lround(glyph->advance * units));
    }
    return arena_format(scratch_arena(), "%s]\n", text);
}

static const char *shape(Sample sample) {
    const Diagnostics *diagnostics = &(Diagnostics){.sink = &(DiagnosticSink){0}};
    uint32_t line[MOST_CHARACTERS];
    TextRun run = {line, .is_right_to_left = sample.is_right_to_left, .language = sample.language};
    for (size_t position = 0; sample.text[position] != '\0'; run.line_length = ++run.length) {
        line[run.length] = (uint32_t)utf8_next(bytes_of_text(sample.text), &position);
        run.system = run.system ? run.system : writing_system_of(line[run.length]);
    }
    FontFace *face = font_face_open(scratch_read(sample.file), sample.file, diagnostics);
    cr_assert(face && font_face_set_weight(face, sample.weight, diagnostics) &&
              font_face_set_size(face, SIZE, &(FontMetrics){0}, diagnostics));
    Shaper *shaper = shaper_open(face, diagnostics);
    ShapedGlyphs glyphs = {0};
    cr_assert(shaper && shaper_shape(shaper, &run, &glyphs, diagnostics));
    const char *described = describe(&glyphs, (double)sample.units_per_em / SIZE);
    ARRAY_FREE(&glyphs);
    shaper_close(shaper);
    font_face_close(face);
    return described;
}

Test(shaper, gives_the_glyphs_and_places_of_hb_shape) {
    static const Sample samples[] = {
        {"f.ttf", 2048, "AVATAR To office waffle, Tiếng q̣̇", false, "en", 400},
        {"f.ttf", 2048, "السَّلَامُ عَلَيْكُمْ (لا)", true, "ar", 400},
        {"f.ttf", 2048, "שָׁלוֹם עולם", true, "he", 400},
        {"f.ttf", 2048, "бгдпт", false, "ru", 400},
        {"f.ttf", 2048, "бгдпт", false, "sr", 400},
        {"d.ttf", 1024, "हिन्दी क्षत्रिय किताब कर्म द्वारा श्री", false, "hi", 400},
        {"j.ttf", 1024, "吾輩は猫である。カ\u3099ッツ、1905年", false, "ja", 400},
        {"v.ttf", 2816, "AVATAR To 3:4 -> x", false, "en", 400},
        {"v.ttf", 2816, "AVATAR To 3:4 -> x", false, "en", 900},
    };
    require_tool(run("command -v hb-shape").status == 0, "hb-shape");
    copy_fonts();
    for (const Sample *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        scratch_write("text", sample->text);
        const char *expected =
            run_ok("hb-shape --no-glyph-names --language=%s --variations=wght=%d --text-file=text %s",
                   sample->language, sample->weight, sample->file);
        const char *shaped = shape(*sample);
        cr_expect_str_eq(shaped, expected, "%s\nshaped   %sexpected %s", sample->text, shaped, expected);
    }
    cr_expect_str_neq(shape(samples[3]), shape(samples[4]));
}
