/* Small maps and art for the import tests. "a.png" is a sheet of four 4 by 4 tiles in two rows: red, green,
 * blue and yellow, each with a white top-left pixel that shows which way it faces. */
#ifndef TESTS_IMPORT_FIXTURE_H
#define TESTS_IMPORT_FIXTURE_H

#include <string.h>

#include "formats/media/image.h"
#include "tests/support/scratch.h"

#define SHEET(inside)                                                                            \
    "<tileset firstgid='1' name='a' tilewidth='4' tileheight='4'><image source='a.png'/>" inside \
    "</tileset>\n"
#define LAYER(attributes, cells) "<layer " attributes "><data encoding='csv'>" cells "</data></layer>\n"
#define SOLID_TILE "<tile id='0'><objectgroup><object width='4' height='4'/></objectgroup></tile>"

static inline void write_sheet(const char *path, int32_t side) {
    static const Colour colours[] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    Image image = {.width = 2 * side, .height = 2 * side};
    image.pixels = arena_allocate(scratch_arena(), (size_t)4 * side * side, sizeof(Colour));
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            bool is_corner = x % side == 0 && y % side == 0;
            image.pixels[y * image.width + x] =
                is_corner ? (Colour){255, 255, 255, 255} : colours[y / side * 2 + x / side];
        }
    }
    Buffer png = {0};
    cr_assert(image_write_png(&png, &image, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    scratch_write_bytes(path, buffer_bytes(&png));
    buffer_free(&png);
}

static inline void enter_with_sheet(void) {
    scratch_enter();
    write_sheet("a.png", 4);
}

/* Single quotes stand for double ones. */
static inline void write_json(const char *path, const char *text) {
    char *json = arena_string(scratch_arena(), text);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    scratch_write(path, json);
}

/* A map of 2 by 2 cells. */
static inline void write_map(const char *path, const char *attributes, const char *inside) {
    scratch_write(path, arena_format(scratch_arena(),
                                     "<map width='2' height='2' tilewidth='4' tileheight='4' %s>\n%s</map>\n",
                                     attributes, inside));
}

/* Imports into Game/ afresh and builds. Gives the warnings. */
static inline const char *import_file(const char *path) {
    Run result = run("rm -rf Game && trogc import %s --into Game && trogc build Game --strict", path);
    cr_assert_eq(result.status, 0, "%s", result.errors);
    return result.errors;
}

/* A file of Game/ on one line, with single spaces and no semicolons, so that tests do not depend on layout.
 */
static inline const char *game_text(const char *path) {
    char *text =
        arena_string(scratch_arena(), scratch_read_text(arena_format(scratch_arena(), "Game/%s", path)));
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        if (strchr(" \n;", *at) == NULL) {
            text[length++] = *at;
        } else if (length > 0 && text[length - 1] != ' ') {
            text[length++] = ' ';
        }
    }
    text[length] = '\0';
    return text;
}

static inline const char *import_map(const char *attributes, const char *inside) {
    write_map("m.tmx", attributes, inside);
    import_file("m.tmx");
    return game_text("Scenes/m.TSF");
}

static inline char letter_of(Colour colour) {
    char letter = ".BGCRMYW"[(colour.red > 127) * 4 + (colour.green > 127) * 2 + (colour.blue > 127)];
    return colour.alpha == 0 ? '.' : colour.alpha < 255 ? (char)(letter - 'A' + 'a') : letter;
}

/* The first scene as letters, a word for each row: the colour's initial, in lower case if translucent. */
static inline const char *overview(void) {
    run_ok("trogplay Game/Bin/*_L1.TBF --headless --frames 1 --overview o.png");
    Image image = {0};
    cr_assert(
        image_read_png(scratch_read("o.png"), "o.png", &image, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    char *letters = arena_allocate(scratch_arena(), image.height, image.width + 1);
    char *end = letters;
    for (int32_t pixel = 0; pixel < image.width * image.height; pixel++) {
        if (pixel > 0 && pixel % image.width == 0) {
            *end++ = ' ';
        }
        *end++ = letter_of(image.pixels[pixel]);
    }
    image_free(&image);
    return letters;
}

#endif
