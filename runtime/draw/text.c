/* Laying text out in lines and drawing it. */
#include "runtime/draw/text.h"

#include <utf8proc.h>

#include "base/strings.h"
#include "base/vector.h"
#include "runtime/draw/glyphs.h"

#define REPLACEMENT_CHARACTER 0xfffd
#define NO_BREAK_SPACE 0xa0
#define NARROW_NO_BREAK_SPACE 0x202f
#define FIRST_COMBINING_MARK 0x300
#define SPACES_PER_TAB 4
#define ITALIC_SLANT 0.2
#define ASCENT_PER_STROKE 16
#define STRIKEOUT_HEIGHT 0.4 /* of the ascent */

typedef struct {
    Fonts *fonts;
    Bytes text;
    const TextLook *look;
    TypeStyle style;
} Layout;

/* A place in a line, in bytes and in pixels. */
typedef struct {
    size_t position;
    double x;
    int32_t previous; /* the character before it, for kerning; 0: none */
} Pen;

/* A character that the pen has passed. */
typedef struct {
    int32_t character;
    Glyph *glyph; /* NULL if it leaves no ink */
    double x;
} Letter;

typedef struct {
    size_t start;
    size_t end;
    double width;
    size_t next; /* where the next line starts */
    bool is_last;
} Line;

/* A letter and a separate accent are read as the one character that they make, if there is one. */
static int32_t read_character(Bytes text, size_t *position) {
    int32_t character = utf8_next(text, position);
    while (character > ' ' && *position < text.size && text.data[*position] >= 0x80) {
        size_t after = *position;
        int32_t pair[] = {character, utf8_next(text, &after)};
        if (pair[1] < FIRST_COMBINING_MARK ||
            utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) != 1) {
            break;
        }
        character = pair[0];
        *position = after;
    }
    return character < 0 ? REPLACEMENT_CHARACTER : character;
}

static bool is_space(int32_t character) {
    return character == '\t' || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

static bool is_breaking_space(int32_t character) {
    return is_space(character) && character != NO_BREAK_SPACE && character != NARROW_NO_BREAK_SPACE;
}

static bool takes_no_room(int32_t character) {
    return character == '\n' || character == '\r' || utf8proc_get_property(character)->ignorable;
}

/* Lines may break after a dash, and between the characters of scripts that are written without spaces. */
static bool may_break_between(int32_t first, int32_t second) {
    bool dash = first == '-' || first == U'–' || first == U'—';
    return (dash && second > '9') ||
           (utf8proc_charwidth(second) == 2 && utf8proc_category(second) == UTF8PROC_CATEGORY_LO);
}

static bool pass_letter(const Layout *layout, Pen *pen, Letter *letter) {
    int32_t character = read_character(layout->text, &pen->position);
    *letter = (Letter){.character = character, .x = pen->x};
    if (takes_no_room(character)) {
        return true;
    }
    bool blank = is_space(character);
    Glyph *glyph = glyphs_find(layout->fonts, blank ? ' ' : character);
    if (glyph == NULL) {
        return false;
    }
    if (pen->previous != 0) {
        letter->x += glyphs_kerning(layout->fonts, pen->previous, character);
    }
    letter->glyph = blank || glyph->measures.width == 0 ? NULL : glyph;
    pen->x =
        letter->x + glyph->measures.advance * layout->style.scale * (character == '\t' ? SPACES_PER_TAB : 1);
    pen->previous = character;
    return true;
}

/* Spaces at which a line is broken belong to neither line. A word too long for any line is cut. */
static bool find_line(const Layout *layout, size_t start, Line *line) {
    double limit = layout->look->width > 0 ? layout->look->width : INFINITY;
    Pen pen = {.position = start};
    Pen after_ink = pen;
    Line broken = {.start = start, .end = start};
    while (pen.position < layout->text.size) {
        Pen before = pen;
        Letter letter;
        if (!pass_letter(layout, &pen, &letter)) {
            return false;
        }
        if (letter.character == '\n') {
            *line = (Line){start, before.position, before.x > limit ? after_ink.x : before.x, pen.position,
                           false};
            return true;
        }
        if (is_breaking_space(letter.character) || takes_no_room(letter.character)) {
            continue;
        }
        bool overflows = pen.x > limit && after_ink.position > start;
        if (is_breaking_space(before.previous) || may_break_between(before.previous, letter.character) ||
            (overflows && broken.end == start)) {
            broken = (Line){start, after_ink.position, after_ink.x, before.position, false};
        }
        if (overflows) {
            *line = broken;
            return true;
        }
        after_ink = pen;
    }
    *line = (Line){start, pen.position, pen.x > limit ? after_ink.x : pen.x, pen.position, true};
    return true;
}

static Transform posed(const Layout *layout, Transform transform) {
    return layout->look->pose != NULL ? transform_then(transform, *layout->look->pose) : transform;
}

/* The thickness of a ruled line, and what bold adds to a letter. */
static double stroke_width(const Layout *layout) {
    return fmax(1, floor((double)layout->style.metrics.ascent / ASCENT_PER_STROKE)) * layout->style.scale;
}

static bool draw_letter(const Layout *layout, DrawList *list, const Letter *letter, Vector origin,
                        bool outline) {
    const FontGlyph *measures = &letter->glyph->measures;
    double scale = layout->style.scale;
    double border = outline ? layout->style.outline_width : 0;
    Box source = {0, 0, measures->width + 2 * border, measures->height + 2 * border};
    double slant = layout->look->italic ? -ITALIC_SLANT * scale : 0;
    Transform placed = {.xx = scale,
                        .xy = slant,
                        .x = origin.x + letter->x + (measures->left - border) * scale +
                             (measures->top - border) * slant,
                        .yy = scale,
                        .y = origin.y + (layout->style.metrics.ascent + measures->top - border) * scale};
    DrawCommand command = {.source = source,
                           .transform = posed(layout, placed),
                           .tint = outline ? layout->look->outline : layout->look->colour};
    if (!draw_list_shows(list, picture_bounds(&command.transform, source.width, source.height))) {
        return true;
    }
    command.image = glyphs_image(layout->fonts, letter->glyph, outline);
    if (command.image == NULL) {
        return false;
    }
    draw_list_add(list, &command);
    if (layout->look->bold) {
        placed.x += ceil(stroke_width(layout) / 2);
        command.transform = posed(layout, placed);
        draw_list_add(list, &command);
    }
    return true;
}

/* Along a line of text, with its top that far down from the baseline. */
static void draw_rule(const Layout *layout, DrawList *list, Vector origin, double width, double drop) {
    double y = origin.y + (layout->style.metrics.ascent + drop) * layout->style.scale;
    DrawCommand command = {
        .source = {0, 0, 1, 1},
        .transform =
            posed(layout, (Transform){.xx = width, .x = origin.x, .yy = stroke_width(layout), .y = y}),
        .tint = layout->look->colour};
    draw_list_add(list, &command);
}

static double line_left(const TextLook *look, double x, double line_width) {
    double spare = (look->width > 0 && isfinite(look->width) ? look->width : 0) - line_width;
    return snap_to_pixel(x + (look->align == ALIGN_RIGHT    ? spare
                              : look->align == ALIGN_CENTER ? spare / 2
                                                            : 0));
}

static double line_height(const Layout *layout) {
    return (double)layout->style.metrics.line_height * layout->style.scale;
}

static bool draw_lines(const Layout *layout, DrawList *list, Vector position, bool outline) {
    Vector origin = {0, snap_to_pixel(position.y)};
    Line line = {0};
    double last_y = layout->look->pose != NULL ? INFINITY : list->size.height + line_height(layout);
    while (!line.is_last && origin.y < last_y) {
        if (!find_line(layout, line.next, &line)) {
            return false;
        }
        origin.x = line_left(layout->look, position.x, line.width);
        Pen pen = {.position = line.start};
        while (pen.position < line.end) {
            Letter letter;
            if (!pass_letter(layout, &pen, &letter) ||
                (letter.glyph != NULL && !draw_letter(layout, list, &letter, origin, outline))) {
                return false;
            }
        }
        if (layout->look->underline && !outline) {
            draw_rule(layout, list, origin, line.width, 1);
        }
        if (layout->look->strikeout && !outline) {
            draw_rule(layout, list, origin, line.width,
                      -round(layout->style.metrics.ascent * STRIKEOUT_HEIGHT));
        }
        origin.y += line_height(layout);
    }
    return true;
}

bool fonts_draw(Fonts *fonts, DrawList *list, Bytes text, Vector position, const TextLook *look) {
    Layout layout = {.fonts = fonts, .text = text, .look = look};
    glyphs_begin(fonts, list);
    /* Every outline goes down first, so that none covers a neighbouring letter. */
    return glyphs_choose(fonts, look, &layout.style) &&
           (look->outline.alpha == 0 || draw_lines(&layout, list, position, true)) &&
           draw_lines(&layout, list, position, false);
}

bool fonts_measure(Fonts *fonts, Bytes text, const TextLook *look, Vector *size) {
    Layout layout = {.fonts = fonts, .text = text, .look = look};
    *size = (Vector){0, 0};
    if (!glyphs_choose(fonts, look, &layout.style)) {
        return false;
    }
    Line line = {0};
    while (!line.is_last) {
        if (!find_line(&layout, line.next, &line)) {
            return false;
        }
        size->x = fmax(size->x, line.width);
        size->y += line_height(&layout);
    }
    return true;
}
