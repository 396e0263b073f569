/* Drawing and measuring lines of text. */
#include "runtime/draw/text.h"

#include "base/vector.h"
#include "runtime/draw/lines.h"

#define ITALIC_SLANT 0.2
#define ASCENT_PER_STROKE 16
#define STRIKEOUT_HEIGHT 0.4 /* of the ascent */

static Transform posed(const Layout *layout, Transform transform) {
    return layout->look->pose != NULL ? transform_then(transform, *layout->look->pose) : transform;
}

/* The thickness of a ruled line, and what bold adds to a letter. */
static double stroke_width(const Layout *layout) {
    return fmax(1, floor((double)layout->style.metrics.ascent / ASCENT_PER_STROKE)) * layout->style.scale;
}

static bool draw_letter(const Layout *layout, DrawList *list, const Letter *letter, Vector origin,
                        bool outline) {
    Glyph *glyph = glyphs_find(layout->fonts, letter->glyph);
    if (glyph == NULL || glyph->measures.width == 0) {
        return glyph != NULL;
    }
    const FontGlyph *measures = &glyph->measures;
    double scale = layout->style.scale;
    double border = outline ? layout->style.outline_width : 0;
    Box source = {0, 0, measures->width + 2 * border, measures->height + 2 * border};
    double slant = layout->look->italic ? -ITALIC_SLANT * scale : 0;
    Transform placed = {.xx = scale,
                        .xy = slant,
                        .x = origin.x + letter->x + (measures->left - border) * scale +
                             (letter->y + measures->top - border) * slant,
                        .yy = scale,
                        .y = origin.y + letter->y +
                             (layout->style.metrics.ascent + measures->top - border) * scale};
    DrawCommand command = {.source = source,
                           .transform = posed(layout, placed),
                           .tint = outline ? layout->look->outline : layout->look->colour};
    if (!draw_list_shows(list, picture_bounds(&command.transform, source.width, source.height))) {
        return true;
    }
    command.image = glyphs_image(layout->fonts, glyph, outline);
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

static bool next_line(Layout *layout, Line *line) {
    return layout->style.is_shaped ? shaped_next_line(layout, line) : plain_next_line(layout, line);
}

static bool count_shown_letters(Layout *layout, size_t *shown) {
    *shown = SIZE_MAX;
    if (layout->look->hidden <= 0) {
        return true;
    }
    size_t count = 0;
    for (Line line = {0}; !line.is_last; count += line.count) {
        if (!next_line(layout, &line)) {
            return false;
        }
    }
    *shown = (size_t)round((double)count * (1 - layout->look->hidden));
    return true;
}

/* Draws the first `shown` letters, in the order in which they are read. */
static bool draw_lines(Layout *layout, DrawList *list, Vector position, size_t shown, bool outline) {
    Vector origin = {0, snap_to_pixel(position.y)};
    Line line = {0};
    layout->position = 0;
    layout->paragraph = NULL;
    double last_y = layout->look->pose != NULL ? INFINITY : list->size.height + line_height(layout);
    while (!line.is_last && origin.y < last_y) {
        if (!next_line(layout, &line)) {
            return false;
        }
        origin.x = line_left(layout->look, position.x, line.width);
        size_t count = shown < line.count ? shown : line.count;
        size_t first = line.is_right_to_left ? line.count - count : 0;
        shown -= count;
        for (size_t index = first; index < first + count; index++) {
            if (!draw_letter(layout, list, &line.letters[index], origin, outline)) {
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

static bool begin_layout(Layout *layout, Fonts *fonts, Bytes text, const TextLook *look) {
    *layout = (Layout){.fonts = fonts, .text = text, .look = look, .diagnostics = glyphs_diagnostics(fonts)};
    return glyphs_choose(fonts, look, &layout->style);
}

bool fonts_draw(Fonts *fonts, DrawList *list, Bytes text, Vector position, const TextLook *look) {
    Layout layout;
    size_t shown;
    glyphs_begin(fonts, list);
    /* Every outline goes down first, so that none covers a neighbouring letter. */
    bool is_drawn = begin_layout(&layout, fonts, text, look) && count_shown_letters(&layout, &shown) &&
                    (look->outline.alpha == 0 || draw_lines(&layout, list, position, shown, true)) &&
                    draw_lines(&layout, list, position, shown, false);
    ARRAY_FREE(&layout.letters);
    return is_drawn;
}

bool fonts_measure(Fonts *fonts, Bytes text, const TextLook *look, Vector *size) {
    Layout layout;
    Line line = {0};
    *size = (Vector){0, 0};
    bool goes_on = begin_layout(&layout, fonts, text, look);
    while (goes_on && !line.is_last) {
        goes_on = next_line(&layout, &line);
        size->x = fmax(size->x, line.width);
        size->y += line_height(&layout);
    }
    ARRAY_FREE(&layout.letters);
    return goes_on;
}
