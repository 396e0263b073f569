/* It draws with the built-in font straight into a picture, since the pack may be what is at fault. */
#include "runtime/player/trogplay/fault_screen.h"

#include <string.h>

#include "base/platform/interrupts.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/media/pixel_font.h"

enum {
    WIDTH = 480,
    HEIGHT = 270,
    MARGIN = 16,
    /* Where the parts begin. Each is cut off where the next one does. */
    MESSAGE_TOP = 40,
    LOG_TOP = 180,
    KEYS_TOP = 244,
    FRAME_NS = OS_NS_PER_SECOND / 30
};

static const Colour background = {24, 24, 36, 255};
static const Colour heading = {255, 140, 120, 255};
static const Colour plain = {240, 240, 240, 255};
static const Colour faint = {170, 176, 196, 255};

typedef struct {
    Image *image;
    int32_t x;
    int32_t y;
    int32_t bottom;
} Pen;

static void break_line(Pen *pen) {
    pen->x = MARGIN;
    pen->y += PIXEL_FONT_LINE_HEIGHT;
}

static void draw_character(Pen *pen, int32_t character, Colour colour) {
    PixelFontCanvas canvas;
    FontGlyph glyph = pixel_font_glyph(character < 0 ? '?' : character, &canvas);
    if (pen->x + glyph.advance > WIDTH - MARGIN) {
        break_line(pen);
    }
    for (int32_t y = 0; y < glyph.height && pen->y + PIXEL_FONT_LINE_HEIGHT <= pen->bottom; y++) {
        Colour *row = pen->image->pixels + (ptrdiff_t)(pen->y + PIXEL_FONT_ASCENT + glyph.top + y) * WIDTH;
        for (int32_t x = 0; x < glyph.width; x++) {
            if (glyph.coverage[y * glyph.width + x] != 0) {
                row[pen->x + glyph.left + x] = colour;
            }
        }
    }
    pen->x += glyph.advance;
}

static int32_t word_width(const char *word) {
    Bytes bytes = {(const uint8_t *)word, strcspn(word, " \n")};
    int32_t width = 0;
    for (size_t position = 0; position < bytes.size && width < WIDTH;) {
        int32_t character = utf8_next(bytes, &position);
        width += pixel_font_glyph(character < 0 ? '?' : character, &(PixelFontCanvas){0}).advance;
    }
    return width;
}

/* Accepts NULL. */
static void draw_paragraph(Pen *pen, const char *text, Colour colour) {
    text = text != NULL ? text : "";
    Bytes bytes = bytes_of_text(text);
    for (size_t position = 0; position < bytes.size && pen->y < pen->bottom;) {
        int32_t character = utf8_next(bytes, &position);
        if (character == '\n' ||
            (character == ' ' && pen->x + word_width(text + position) > WIDTH - 2 * MARGIN)) {
            break_line(pen);
        } else {
            draw_character(pen, character == '\t' ? ' ' : character, colour);
        }
    }
    if (bytes.size > 0) {
        break_line(pen);
    }
}

static void draw_screen(Image *image, const Diagnostic *fault, const char *log_folder) {
    for (int32_t index = 0; index < WIDTH * HEIGHT; index++) {
        image->pixels[index] = background;
    }
    draw_paragraph(&(Pen){image, MARGIN, MARGIN, MESSAGE_TOP}, "The game has stopped because of an error.",
                   heading);
    Arena arena = {0};
    Pen pen = {image, MARGIN, MESSAGE_TOP, LOG_TOP - PIXEL_FONT_LINE_HEIGHT / 2};
    Place place = fault->place;
    draw_paragraph(&pen,
                   place.path != NULL && place.line > 0
                       ? arena_format(&arena, "%s, line %u:", place.path, place.line)
                       : place.path,
                   faint);
    draw_paragraph(&pen, fault->message, plain);
    draw_paragraph(&pen, fault->hint, plain);
    break_line(&pen);
    draw_paragraph(&pen, fault->details, faint);
    arena_free(&arena);
    if (log_folder != NULL) {
        pen = (Pen){image, MARGIN, LOG_TOP, KEYS_TOP};
        draw_paragraph(&pen, "The log, which will help the game's makers, is in this folder:", faint);
        draw_paragraph(&pen, log_folder, plain);
    }
    draw_paragraph(&(Pen){image, MARGIN, KEYS_TOP, HEIGHT}, "Press Escape or Start to close.", faint);
}

void fault_screen_show(GameWindow *window, const Diagnostic *fault, const char *log_folder) {
    /* The fault has been printed, and a failure to show it as well adds nothing. */
    Diagnostics unheard = {.sink = &(DiagnosticSink){0}};
    GameWindow *own = window == NULL ? window_open("Error", (Size){WIDTH, HEIGHT}, false, &unheard) : NULL;
    window = own != NULL ? own : window;
    Image image = {0};
    if (window != NULL && image_allocate(&image, (Size){WIDTH, HEIGHT}, &unheard)) {
        draw_screen(&image, fault, log_folder);
        while (!interrupts_requested() && window_show(window, &image) && !window_is_dismissed(window)) {
            os_sleep_ns(FRAME_NS);
        }
    }
    image_free(&image);
    window_close(own);
}
