/* A paragraph is first shaped whole, which tells how wide each character is. Lines are filled by those
 * widths. Each line is then shaped again by itself, since letters join and kern otherwise at its ends, and
 * its runs are put in the order in which they are seen. */
#include "runtime/draw/typesetter.h"

#include <assert.h>
#include <fribidi.h>

#include "base/vector.h"
#include "runtime/draw/paragraph.h"

#define SOFT_HYPHEN 0xad
/* How often a line that has come out too wide is shortened. One more time is seldom needed. */
#define MOST_RETRIES 8

/* Of the paragraph's characters. */
typedef struct {
    size_t start;
    size_t end;
} Range;

typedef struct {
    const Layout *layout;
    SetParagraph *result;
    Paragraph paragraph;
    double limit; /* of a line's width */
    /* For each character. Those that share glyphs make a cluster, whose first has all its width. */
    double *widths;
    bool *starts_cluster;
    Range *runs;         /* of the line being set */
    ShapedGlyphs glyphs; /* of the run last shaped */
} Typesetter;

static void reverse_glyphs(ShapedGlyphs *glyphs) {
    for (size_t index = 0; index < glyphs->count / 2; index++) {
        ShapedGlyph kept = glyphs->items[index];
        glyphs->items[index] = glyphs->items[glyphs->count - 1 - index];
        glyphs->items[glyphs->count - 1 - index] = kept;
    }
}

/* The built-in font has one glyph for a letter with its accent, and nothing more to shape. */
static bool shape_built_in(Typesetter *setter, const TextRun *run) {
    const Layout *layout = setter->layout;
    size_t end = run->start + run->length;
    setter->glyphs.count = 0;
    for (size_t next = run->start; next < end;) {
        uint32_t cluster = (uint32_t)next;
        int32_t character = (int32_t)run->line[next++];
        while (next < end && character_compose(&character, (int32_t)run->line[next])) {
            next++;
        }
        if (character_is_invisible(character)) {
            continue;
        }
        uint32_t index = character_is_space(character) ? ' ' : (uint32_t)character;
        if (run->is_right_to_left) {
            fribidi_get_mirror_char(index, &index);
        }
        const Glyph *glyph = glyphs_find(layout->fonts, glyphs_id(layout->fonts, layout->style.built_in_face,
                                                                  (GlyphChoice){.index = index}));
        if (glyph == NULL) {
            return false;
        }
        ShapedGlyph shaped = {index, cluster, .advance = glyph->measures.advance * layout->style.scale};
        if (!ARRAY_PUSH(&setter->glyphs, shaped)) {
            return diagnose_out_of_memory(layout->diagnostics);
        }
    }
    if (run->is_right_to_left) {
        reverse_glyphs(&setter->glyphs);
    }
    return true;
}

static bool shape_run(Typesetter *setter, Range line, Range range) {
    const Layout *layout = setter->layout;
    const Traits *traits = &setter->paragraph.traits[range.start];
    TextRun run = {.line = setter->paragraph.characters + line.start,
                   .line_length = line.end - line.start,
                   .start = range.start - line.start,
                   .length = range.end - range.start,
                   .system = traits->system,
                   .is_right_to_left = traits->level % 2 == 1,
                   .language = layout->style.language};
    if (traits->face == layout->style.built_in_face) {
        return shape_built_in(setter, &run);
    }
    Shaper *shaper = glyphs_shaper(layout->fonts, traits->face);
    return shaper != NULL && shaper_shape(shaper, &run, &setter->glyphs, layout->diagnostics);
}

static bool measure_characters(Typesetter *setter) {
    Range whole = {0, setter->paragraph.count};
    for (Range run = {0}; run.end < whole.end;) {
        run = (Range){run.end, paragraph_run_end(&setter->paragraph, run.end, whole.end)};
        if (!shape_run(setter, whole, run)) {
            return false;
        }
        for (size_t index = 0; index < setter->glyphs.count; index++) {
            const ShapedGlyph *glyph = &setter->glyphs.items[index];
            assert(glyph->cluster < whole.end);
            setter->widths[glyph->cluster] += glyph->advance;
            setter->starts_cluster[glyph->cluster] = true;
        }
    }
    return true;
}

static int level_of(const Typesetter *setter, size_t run) {
    return setter->paragraph.traits[setter->runs[run].start].level;
}

static void reverse_runs(Range *runs, size_t count) {
    for (size_t index = 0; index < count / 2; index++) {
        Range kept = runs[index];
        runs[index] = runs[count - 1 - index];
        runs[count - 1 - index] = kept;
    }
}

/* From left to right, and gives their number. From the deepest level down to 1, each stretch of runs of that
 * level or deeper is turned round: rule L2 of Unicode's annex 9. */
static size_t order_runs(Typesetter *setter, Range line) {
    size_t count = 0;
    int deepest = 0;
    for (size_t start = line.start; start < line.end; start = setter->runs[count++].end) {
        setter->runs[count] = (Range){start, paragraph_run_end(&setter->paragraph, start, line.end)};
        deepest = level_of(setter, count) > deepest ? level_of(setter, count) : deepest;
    }
    for (int level = deepest; level > 0; level--) {
        for (size_t first = 0, last = 0; first < count; first = ++last) {
            while (last < count && level_of(setter, last) >= level) {
                last++;
            }
            reverse_runs(setter->runs + first, last - first);
        }
    }
    return count;
}

static bool place_glyphs(Typesetter *setter, const Traits *traits, double *pen) {
    const Layout *layout = setter->layout;
    GlyphForm form = traits->face == layout->style.built_in_face    ? GLYPH_PLAIN
                     : writing_system_suits_hinting(traits->system) ? GLYPH_HINTED
                                                                    : GLYPH_UNHINTED;
    for (size_t index = 0; index < setter->glyphs.count; index++) {
        const ShapedGlyph *glyph = &setter->glyphs.items[index];
        double phases = round((*pen + glyph->x) * FONT_PHASES);
        double x = floor(phases / FONT_PHASES);
        GlyphChoice choice = {glyph->index, form, (uint32_t)(phases - x * FONT_PHASES)};
        if (!ARRAY_PUSH(&setter->result->letters,
                        (Letter){glyphs_id(layout->fonts, traits->face, choice), x, round(glyph->y)})) {
            return diagnose_out_of_memory(layout->diagnostics);
        }
        *pen += glyph->advance;
    }
    return true;
}

/* Replaces the line's letters. */
static bool set_range(Typesetter *setter, Range range, SetLine *line) {
    size_t run_count = order_runs(setter, range);
    double pen = 0;
    uint32_t face = 0;
    setter->result->letters.count = line->first;
    for (size_t index = 0; index < run_count; index++) {
        const Traits *traits = &setter->paragraph.traits[setter->runs[index].start];
        /* A font that is made of pixels stays sharp after one that is not. */
        pen = traits->face != face ? round(pen) : pen;
        face = traits->face;
        if (!shape_run(setter, range, setter->runs[index]) || !place_glyphs(setter, traits, &pen)) {
            return false;
        }
    }
    line->count = setter->result->letters.count - line->first;
    line->width = fmax(0, round(pen));
    return true;
}

static bool is_blank(const Typesetter *setter, size_t index) {
    int32_t character = (int32_t)setter->paragraph.characters[index];
    return character_is_breaking_space(character) || character == ZERO_WIDTH_SPACE;
}

/* Spaces at which a line is broken belong to neither line, and a soft hyphen there is shown. */
static bool set_broken(Typesetter *setter, Range range, SetLine *line) {
    uint32_t *last = &setter->paragraph.characters[range.end - 1];
    bool shows_hyphen = *last == SOFT_HYPHEN && range.end < setter->paragraph.count;
    while (range.end > range.start && is_blank(setter, range.end - 1)) {
        range.end--;
    }
    *last = shows_hyphen ? '-' : *last;
    bool is_set = set_range(setter, range, line);
    *last = shows_hyphen ? SOFT_HYPHEN : *last;
    return is_set;
}

/* Where a line should end, before `range.end` if `must_shorten`. A word too long for any line is cut between
 * clusters. Gives `range.end` if there is no place to break. */
static size_t find_line_end(const Typesetter *setter, Range range, bool must_shorten) {
    size_t last_break = range.end;
    size_t last_cluster = range.end;
    bool has_ink = false;
    double width = 0;
    for (size_t index = range.start; index < range.end; index++) {
        bool is_ink = !is_blank(setter, index);
        if (has_ink && setter->paragraph.traits[index].break_before == BREAK_ALLOWED) {
            last_break = index;
        }
        if (has_ink && is_ink && setter->starts_cluster[index]) {
            last_cluster = index;
        }
        width += setter->widths[index];
        has_ink |= is_ink;
        if (is_ink && round(width) > setter->limit && (last_break < range.end || last_cluster < range.end)) {
            must_shorten = true;
            break;
        }
    }
    return !must_shorten ? range.end : last_break < range.end ? last_break : last_cluster;
}

/* Sets as much of the range as fits on a line, and shortens it to that. */
static bool fill_line(Typesetter *setter, Range *range, SetLine *line) {
    size_t end = find_line_end(setter, *range, false);
    if (end == range->end) {
        /* Spaces at the very end count if they fit, so that a cursor can follow them. */
        if (!set_range(setter, *range, line)) {
            return false;
        }
        if (line->width <= setter->limit) {
            return true;
        }
    }
    for (int retries = 0; retries <= MOST_RETRIES; retries++) {
        range->end = end;
        if (!set_broken(setter, *range, line)) {
            return false;
        }
        end = line->width > setter->limit ? find_line_end(setter, *range, true) : range->end;
        if (end == range->end) {
            break;
        }
    }
    return true;
}

static size_t next_required_break(const Paragraph *paragraph, size_t start) {
    size_t end = start < paragraph->count ? start + 1 : start;
    while (end < paragraph->count && paragraph->traits[end].break_before != BREAK_REQUIRED) {
        end++;
    }
    return end;
}

static bool set_lines(Typesetter *setter) {
    size_t start = 0;
    size_t required = 0;
    do {
        required = start < required ? required : next_required_break(&setter->paragraph, start);
        Range range = {start, required};
        SetLine line = {.first = setter->result->letters.count};
        if (!fill_line(setter, &range, &line)) {
            return false;
        }
        if (!ARRAY_PUSH(&setter->result->lines, line)) {
            return diagnose_out_of_memory(setter->layout->diagnostics);
        }
        start = range.end;
    } while (start < setter->paragraph.count);
    return true;
}

bool typeset_paragraph(const Layout *layout, Bytes text, SetParagraph *result) {
    Arena arena = {.sink = layout->diagnostics->sink};
    Typesetter setter = {layout, result, .limit = layout->look->width > 0 ? layout->look->width : INFINITY};
    bool is_set = paragraph_read(&arena, layout, text, &setter.paragraph);
    if (is_set) {
        result->is_right_to_left = setter.paragraph.is_right_to_left;
        size_t room = setter.paragraph.count + 1;
        setter.widths = arena_allocate(&arena, room, sizeof(*setter.widths));
        setter.starts_cluster = arena_allocate(&arena, room, sizeof(*setter.starts_cluster));
        setter.runs = arena_allocate(&arena, room, sizeof(*setter.runs));
        is_set = !arena.failed && (isinf(setter.limit) || measure_characters(&setter)) && set_lines(&setter);
    }
    ARRAY_FREE(&setter.glyphs);
    arena_free(&arena);
    return is_set;
}

void set_paragraph_free(SetParagraph *paragraph) {
    ARRAY_FREE(&paragraph->letters);
    ARRAY_FREE(&paragraph->lines);
}
