/* Small games for tests of drawing, with pictures written as text: a letter a pixel, and "|" between rows.
 * r g b are red, green and blue, y c m their mixtures, w white, k black, h half-clear white and "." clear. */
#ifndef TESTS_RUNTIME_DRAW_STAGE_H
#define TESTS_RUNTIME_DRAW_STAGE_H

#include "formats/media/image.h"
#include "tests/support/scratch.h"

static const struct {
    char letter;
    Colour colour;
} stage_colours[] = {{'r', {255, 0, 0, 255}},   {'g', {0, 255, 0, 255}},     {'b', {0, 0, 255, 255}},
                     {'y', {255, 255, 0, 255}}, {'c', {0, 255, 255, 255}},   {'m', {255, 0, 255, 255}},
                     {'k', {0, 0, 0, 255}},     {'w', {255, 255, 255, 255}}, {'h', {255, 255, 255, 128}},
                     {'.', {0, 0, 0, 0}}};
#define STAGE_COLOUR_COUNT (sizeof(stage_colours) / sizeof(stage_colours[0]))

static inline void stage_art(const char *path, const char *rows) {
    Image image = {.width = (int32_t)strcspn(rows, "|")};
    image.height = (int32_t)(strlen(rows) + 1) / (image.width + 1);
    image.pixels = arena_allocate(scratch_arena(), strlen(rows), sizeof(Colour));
    Colour *pixel = image.pixels;
    for (; *rows != '\0'; rows++) {
        for (size_t index = 0; index < STAGE_COLOUR_COUNT; index++) {
            if (stage_colours[index].letter == *rows) {
                *pixel++ = stage_colours[index].colour;
            }
        }
    }
    Buffer png = {0};
    cr_assert(image_write_png(&png, &image, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    scratch_write_bytes(path, buffer_bytes(&png));
    buffer_free(&png);
}

static inline void stage_object(const char *path, const char *body) {
    scratch_write(path, arena_format(scratch_arena(), "troglodyte object 2\n%s\n", body));
}

/* Builds Bin/Stage_L1.TBF of one scene. The Lua is the body of its script, which returns `s`. */
static inline void stage_build(const char *project, const char *scene, const char *lua) {
    Arena *arena = scratch_arena();
    scratch_write(
        "Stage.TPF",
        arena_format(arena, "troglodyte project 2\nname = Stage\nlevel = \"L.TLF\"\n%s\n", project));
    scratch_write("L.TLF", "troglodyte level 2\nname = L\nscene = \"S.TSF\"\n");
    scratch_write("S.TSF",
                  arena_format(arena, "troglodyte scene 2\nid = 1; name = S; script \"s.lua\"\n%s\n", scene));
    scratch_write("s.lua", arena_format(arena, "local s = {}\n%s\nreturn s\n", lua));
    run_ok("trogc build");
}

/* Plays with options that end in the one that names a picture. The pixels are in the scratch arena. */
static inline Image stage_picture(const char *options) {
    run_ok("rm -f shot.png; trogplay Bin/Stage_L1.TBF --headless %s shot.png", options);
    Image image;
    cr_assert(image_read_png(scratch_read("shot.png"), "shot.png", &image,
                             &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    Image kept = image;
    kept.pixels = arena_copy(scratch_arena(), image.pixels, sizeof(Colour) * image.width * image.height);
    image_free(&image);
    return kept;
}

static inline bool stage_pictures_match(Image first, Image second) {
    return memcmp(first.pixels, second.pixels, (size_t)first.width * first.height * sizeof(Colour)) == 0;
}

/* A colour with no letter is "?". */
static inline const char *stage_text(Image image) {
    char *text = arena_allocate(scratch_arena(), image.height, image.width + 1);
    char *end = text;
    for (int32_t place = 0; place < image.width * image.height; place++) {
        if (place > 0 && place % image.width == 0) {
            *end++ = '|';
        }
        *end = '?';
        for (size_t index = 0; index < STAGE_COLOUR_COUNT; index++) {
            if (memcmp(&stage_colours[index].colour, &image.pixels[place], sizeof(Colour)) == 0) {
                *end = stage_colours[index].letter;
            }
        }
        end++;
    }
    return text;
}

#define assert_picture(options, expected)                                                 \
    do {                                                                                  \
        const char *shown = stage_text(stage_picture(options));                           \
        cr_assert_str_eq(shown, expected, "\nshown    %s\nexpected %s", shown, expected); \
    } while (0)
#define assert_overview(expected) assert_picture("--frames 0 --overview", expected)
#define assert_screen(frames, expected) assert_picture("--frames " #frames " --screenshot", expected)

#endif
