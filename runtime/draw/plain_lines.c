/* Laying out text that is not shaped. */
#include "base/strings.h"
#include "base/vector.h"
#include "runtime/draw/lines.h"

/* A place in a line, in bytes and in pixels. */
typedef struct {
    size_t position;
    double x;
    int32_t previous; /* the character before it, for kerning; 0: none */
    uint32_t face;    /* of that character */
} Pen;

/* A character that the pen has passed. */
typedef struct {
    int32_t character;
    Glyph *glyph; /* NULL if it leaves no ink */
    double x;
} Passed;

typedef struct {
    size_t start;
    size_t end;
    double width;
    size_t next; /* where the next line starts */
    bool is_last;
} Extent;

/* A letter and a separate accent are read as the one character that they make, if there is one. */
static int32_t read_character(Bytes text, size_t *position) {
    int32_t character = utf8_next(text, position);
    while (character > ' ' && *position < text.size && text.data[*position] >= 0x80) {
        size_t after = *position;
        if (!character_compose(&character, utf8_next(text, &after))) {
            break;
        }
        *position = after;
    }
    return character < 0 ? REPLACEMENT_CHARACTER : character;
}

/* Lines may break after a dash, and between the characters of scripts that are written without spaces. */
static bool may_break_between(int32_t first, int32_t second) {
    bool dash = first == '-' || first == U'–' || first == U'—';
    return (dash && second > '9') ||
           (utf8proc_charwidth(second) == 2 && utf8proc_category(second) == UTF8PROC_CATEGORY_LO);
}

/* The first of the font's faces that has the character, or else its own. */
static bool find_glyph(const Layout *layout, int32_t character, uint32_t *face, GlyphChoice *choice) {
    *choice = (GlyphChoice){.index = layout->style.built_in_face == 0 ? (uint32_t)character : 0};
    for (*face = 0; *face < layout->style.built_in_face; ++*face) {
        const FontFace *opened = glyphs_face(layout->fonts, *face);
        if (opened == NULL) {
            return false;
        }
        choice->index = font_face_find(opened, character);
        if (choice->index != 0) {
            return true;
        }
    }
    *face = 0;
    return true;
}

static int32_t kerning(const Layout *layout, const Pen *pen, uint32_t face, int32_t character) {
    if (pen->previous == 0 || face != pen->face || face == layout->style.built_in_face) {
        return 0;
    }
    FontFace *opened = glyphs_face(layout->fonts, face);
    return font_face_kerning(opened, font_face_find(opened, pen->previous),
                             font_face_find(opened, character));
}

static bool pass_letter(const Layout *layout, Pen *pen, Passed *letter) {
    int32_t character = read_character(layout->text, &pen->position);
    *letter = (Passed){.character = character, .x = pen->x};
    if (character_is_invisible(character)) {
        return true;
    }
    bool blank = character_is_space(character);
    uint32_t face;
    GlyphChoice choice;
    if (!find_glyph(layout, blank ? ' ' : character, &face, &choice)) {
        return false;
    }
    Glyph *glyph = glyphs_find(layout->fonts, glyphs_id(layout->fonts, face, choice));
    if (glyph == NULL) {
        return false;
    }
    letter->x += kerning(layout, pen, face, character);
    letter->glyph = blank || glyph->measures.width == 0 ? NULL : glyph;
    pen->x =
        letter->x + glyph->measures.advance * layout->style.scale * (character == '\t' ? SPACES_PER_TAB : 1);
    pen->previous = character;
    pen->face = face;
    return true;
}

/* Spaces at which a line is broken belong to neither line. A word too long for any line is cut. */
static bool find_line(const Layout *layout, size_t start, Extent *line) {
    double limit = layout->look->width > 0 ? layout->look->width : INFINITY;
    Pen pen = {.position = start};
    Pen after_ink = pen;
    Extent broken = {.start = start, .end = start};
    while (pen.position < layout->text.size) {
        Pen before = pen;
        Passed letter;
        if (!pass_letter(layout, &pen, &letter)) {
            return false;
        }
        if (letter.character == '\n') {
            *line = (Extent){start, before.position, before.x > limit ? after_ink.x : before.x, pen.position,
                             false};
            return true;
        }
        if (character_is_breaking_space(letter.character) || character_is_invisible(letter.character)) {
            continue;
        }
        bool overflows = pen.x > limit && after_ink.position > start;
        if (character_is_breaking_space(before.previous) ||
            may_break_between(before.previous, letter.character) || (overflows && broken.end == start)) {
            broken = (Extent){start, after_ink.position, after_ink.x, before.position, false};
        }
        if (overflows) {
            *line = broken;
            return true;
        }
        after_ink = pen;
    }
    *line = (Extent){start, pen.position, pen.x > limit ? after_ink.x : pen.x, pen.position, true};
    return true;
}

bool plain_next_line(Layout *layout, Line *line) {
    Extent extent;
    if (!find_line(layout, layout->position, &extent)) {
        return false;
    }
    layout->position = extent.next;
    layout->letters.count = 0;
    Pen pen = {.position = extent.start};
    while (pen.position < extent.end) {
        Passed letter;
        if (!pass_letter(layout, &pen, &letter)) {
            return false;
        }
        if (letter.glyph != NULL && !ARRAY_PUSH(&layout->letters, (Letter){letter.glyph->id, letter.x, 0})) {
            return diagnose_out_of_memory(layout->diagnostics);
        }
    }
    *line = (Line){layout->letters.items, layout->letters.count, extent.width, extent.is_last, false};
    return true;
}
