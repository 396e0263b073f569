/* Makes the built-in font's glyphs from their shapes, putting accents on letters as Unicode decomposes them.
 */
#include "formats/media/pixel_font.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

#define CAPITAL_TOP 3

typedef struct {
    int32_t character;
    int32_t top;
    const char *rows; /* '#' is ink, and a space starts the next row */
} GlyphShape;

#define GLYPH(character, top, rows) {character, top, rows},
static const GlyphShape shapes[] = {
#include "formats/media/pixel_font_glyphs.inc"
};

static const GlyphShape missing = {0, 0, "##### #...# #...# #...# #...# #...# #####"};

typedef enum {
    ACCENT_ABOVE,
    ACCENT_BELOW,
    ACCENT_BELOW_RIGHT
} AccentPlace;

/* Some have a second form, so that they sit evenly on a letter of even width. */
typedef struct {
    int32_t character;
    AccentPlace place;
    const char *rows;
    const char *even_rows;
} Accent;

static const Accent accents[] = {
    {0x300, ACCENT_ABOVE, "#.. .#.", "#. .#"},              /* grave */
    {0x301, ACCENT_ABOVE, "..# .#.", ".# #."},              /* acute */
    {0x302, ACCENT_ABOVE, ".#. #.#", ".##. #..#"},          /* circumflex */
    {0x303, ACCENT_ABOVE, ".##.# #..#.", ".#.# #.#."},      /* tilde */
    {0x304, ACCENT_ABOVE, "###", "####"},                   /* macron */
    {0x306, ACCENT_ABOVE, "#...# .###.", "#..# ####"},      /* breve */
    {0x307, ACCENT_ABOVE, "#", "##"},                       /* dot */
    {0x308, ACCENT_ABOVE, "#.#", "#..#"},                   /* diaeresis */
    {0x30a, ACCENT_ABOVE, ".#. #.# .#.", ".##. #..# .##."}, /* ring */
    {0x30b, ACCENT_ABOVE, "..#.# .#.#.", ".#.# #.#."},      /* double acute */
    {0x30c, ACCENT_ABOVE, "#.# .#.", "#..# .##."},          /* caron */
    {0x323, ACCENT_BELOW, ". #", ".. ##"},                  /* dot */
    {0x326, ACCENT_BELOW, "... ##.", ".. ##"},              /* comma */
    {0x327, ACCENT_BELOW, ".#. ##.", ".# ##"},              /* cedilla */
    {0x328, ACCENT_BELOW_RIGHT, "#. ##", "#. ##"},          /* ogonek */
};

static int compare_shape(const void *character, const void *shape) {
    return *(const int32_t *)character - ((const GlyphShape *)shape)->character;
}

static const GlyphShape *find_shape(int32_t character) {
    return bsearch(&character, shapes, COUNT_OF(shapes), sizeof(shapes[0]), compare_shape);
}

static const Accent *find_accent(int32_t character) {
    for (size_t index = 0; index < COUNT_OF(accents); index++) {
        if (accents[index].character == character) {
            return &accents[index];
        }
    }
    return NULL;
}

static int32_t width_of(const char *rows) {
    return (int32_t)strcspn(rows, " ");
}

static int32_t height_of(const char *rows) {
    return (int32_t)(strlen(rows) + 1) / (width_of(rows) + 1);
}

static void stamp(PixelFontCanvas *canvas, int32_t canvas_width, const char *rows, int32_t left,
                  int32_t top) {
    int32_t width = width_of(rows);
    for (int32_t place = 0; rows[place] != '\0'; place++) {
        if (rows[place] == '#') {
            canvas->coverage[(top + place / (width + 1)) * canvas_width + left + place % (width + 1)] = 255;
        }
    }
}

/* Returns the glyph's width. */
static int32_t compose(PixelFontCanvas *canvas, const GlyphShape *letter, const Accent *accent) {
    int32_t letter_width = width_of(letter->rows);
    const char *mark = letter_width % 2 == 0 ? accent->even_rows : accent->rows;
    int32_t mark_width = width_of(mark);
    int32_t width = letter_width > mark_width ? letter_width : mark_width;
    int32_t mark_top = PIXEL_FONT_ASCENT;
    if (accent->place == ACCENT_ABOVE) {
        mark_top = CAPITAL_TOP + letter->top - 1 - height_of(mark);
    }
    stamp(canvas, width, letter->rows, (width - letter_width) / 2, CAPITAL_TOP + letter->top);
    stamp(canvas, width, mark, (width - mark_width) / (accent->place == ACCENT_BELOW_RIGHT ? 1 : 2),
          mark_top > 0 ? mark_top : 0);
    return width;
}

/* NULL unless the character is a letter that we have, with one accent that we have. */
static const GlyphShape *split_accent(int32_t character, const Accent **accent) {
    int32_t parts[2];
    int boundary = 0;
    if (utf8proc_decompose_char(character, parts, 2, UTF8PROC_DECOMPOSE, &boundary) != 2) {
        return NULL;
    }
    *accent = find_accent(parts[1]);
    if (*accent == NULL) {
        return NULL;
    }
    if ((*accent)->place == ACCENT_ABOVE && (parts[0] == 'i' || parts[0] == 'j')) {
        return find_shape(parts[0] == 'i' ? U'ı' : U'ȷ');
    }
    return find_shape(parts[0]);
}

FontGlyph pixel_font_glyph(int32_t character, PixelFontCanvas *canvas) {
    *canvas = (PixelFontCanvas){0};
    const Accent *accent = NULL;
    const GlyphShape *shape = find_shape(character);
    const GlyphShape *letter = shape == NULL ? split_accent(character, &accent) : NULL;
    int32_t width = 0;
    if (letter != NULL) {
        width = compose(canvas, letter, accent);
    } else {
        shape = shape != NULL ? shape : &missing;
        width = width_of(shape->rows);
        stamp(canvas, width, shape->rows, 0, CAPITAL_TOP + shape->top);
    }
    return (FontGlyph){.advance = width + 1,
                       .top = -PIXEL_FONT_ASCENT,
                       .width = width,
                       .height = PIXEL_FONT_LINE_HEIGHT,
                       .coverage = canvas->coverage};
}

bool pixel_font_has(int32_t character) {
    const Accent *accent = NULL;
    return find_shape(character) != NULL || split_accent(character, &accent) != NULL;
}
