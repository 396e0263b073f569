/* The software renderer against the plain definition of what it draws. */
#include <string.h>

#include "runtime/draw/fallback.h"
#include "runtime/draw/planes.h"
#include "tests/support/scratch.h"

#define SIDE 24

static const Colour white = {255, 255, 255, 255};

static Colour random_colour(uint64_t *seed) {
    uint8_t alphas[] = {0, 255, (uint8_t)random_below(seed, 256)};
    return (Colour){random_below(seed, 256), random_below(seed, 256), random_below(seed, 256),
                    alphas[random_below(seed, 3)]};
}

Test(render, blends_to_the_nearest_value_on_any_background) {
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        Colour below[7];
        Colour above[7];
        Colour result[7];
        for (int index = 0; index < 7; index++) {
            result[index] = below[index] = random_colour(&seed);
            above[index] = random_colour(&seed);
        }
        pixels_blend(result, above, 7, white, BLEND_NORMAL);
        for (int index = 0; index < 7; index++) {
            double top = above[index].alpha / 255.0;
            double under = below[index].alpha / 255.0 * (1 - top);
            double green = (above[index].green * top + below[index].green * under) / (top + under);
            double blue = (above[index].blue * top + below[index].blue * under) / (top + under);
            if (fabs(result[index].alpha - (top + under) * 255) > 0.501 ||
                fabs(result[index].green - green) > 0.501 || fabs(result[index].blue - blue) > 0.501) {
                cr_assert_fail("round %d, pixel %d", round, index);
            }
        }
    }
}

/* The untinted colours are those in tmxrasterizer's output. */
Test(render, can_round_faint_pixels_as_tiled_does) {
    Colour pixels[] = {{127, 166, 18, 1}, {127, 166, 18, 3}, {127, 166, 18, 7}, {127, 166, 18, 255}};
    Colour expected[] = {{0, 255, 0, 1}, {85, 170, 0, 3}, {109, 182, 0, 7}, {127, 166, 18, 255}};
    pixels_as_tiled(pixels, 4, white);
    cr_assert_arr_eq(pixels, expected, sizeof(pixels));
    Colour shadow = {0, 0, 0, 64};
    pixels_as_tiled(&shadow, 1, (Colour){255, 0, 0, 255});
    cr_assert_eq(shadow.red, 191);
    Colour faded = {0, 0, 0, 128};
    pixels_as_tiled(&faded, 1, (Colour){255, 255, 255, 128});
    cr_assert(faded.red == 128 && faded.alpha == 64);
}

/* A 9 by 9 image whose pixels give their own place. */
static Image numbered_image(Colour pixels[81]) {
    for (int index = 0; index < 81; index++) {
        pixels[index] = (Colour){index % 9, index / 9, 0, 255};
    }
    return (Image){.width = 9, .height = 9, .pixels = pixels};
}

static Image render_clipped(const DrawCommand *command, Colour background, Box clip) {
    DrawList list = {0};
    Image screen = {0};
    draw_list_begin(&list, (Size){SIDE, SIDE}, background);
    draw_list_clip(&list, clip);
    draw_list_add(&list, command);
    cr_assert(draw_list_render(&list, &screen, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    draw_list_free(&list);
    return screen;
}

static Image render_one(const DrawCommand *command) {
    return render_clipped(command, (Colour){0}, (Box){0, 0, SIDE, SIDE});
}

static double random_real(uint64_t *seed, double reach) {
    return (random_below(seed, 1000003) / 500001.0 - 1) * reach;
}

static bool matches_definition(const DrawCommand *command, const Image *screen, int x, int y) {
    const Transform *to = &command->transform;
    double determinant = to->xx * to->yy - to->xy * to->yx;
    double u = (to->yy * (x + 0.5 - to->x) - to->xy * (y + 0.5 - to->y)) / determinant;
    double v = (to->xx * (y + 0.5 - to->y) - to->yx * (x + 0.5 - to->x)) / determinant;
    Colour pixel = screen->pixels[y * SIDE + x];
    if (fabs(u - round(u)) < 1e-5 || fabs(v - round(v)) < 1e-5) {
        return true;
    }
    if (u < 0 || v < 0 || u > command->source.width || v > command->source.height) {
        return pixel.alpha == 0;
    }
    return pixel.alpha == 255 && pixel.red == (int)(command->source.x + u) &&
           pixel.green == (int)(command->source.y + v);
}

Test(render, takes_the_source_pixel_under_each_centre) {
    Colour pixels[81];
    Image image = numbered_image(pixels);
    uint64_t seed = 2;
    for (int round = 0; round < 2000; round++) {
        Transform to = {random_real(&seed, 4), random_real(&seed, 4), 12 + random_real(&seed, 20),
                        random_real(&seed, 4), random_real(&seed, 4), 12 + random_real(&seed, 20)};
        Transform kinds[] = {to,
                             {to.xx, 0, to.x, 0, to.yy, to.y},
                             {0, to.xy, to.x, to.yx, 0, to.y},
                             {1, 0, floor(to.x), 0, 1, floor(to.y)}};
        DrawCommand command = {
            .image = &image, .source = {2, 1, 5, 7}, .transform = kinds[round % 4], .tint = white};
        Image screen = render_one(&command);
        for (int place = 0; place < SIDE * SIDE; place++) {
            if (!matches_definition(&command, &screen, place % SIDE, place / SIDE)) {
                cr_assert_fail("round %d, pixel %d", round, place);
            }
        }
        image_free(&screen);
    }
}

Test(render, stretches_across_a_wide_screen) {
    Colour pixels[81];
    Image image = numbered_image(pixels);
    DrawList list = {0};
    Image screen = {0};
    draw_list_begin(&list, (Size){900, 1}, white);
    draw_list_add_image(&list, &image, (Box){0, 0, 900, 9});
    cr_assert(draw_list_render(&list, &screen, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    for (int x = 0; x < 900; x++) {
        cr_assert_eq(screen.pixels[x].red, x / 100);
    }
    image_free(&screen);
    draw_list_free(&list);
}

Test(render, stays_inside_its_images_whatever_the_numbers) {
    static const double numbers[] = {0,    0,   1,    1,    -1,    3,     20,       0.5,       1e-300,
                                     1e-9, 1e9, -1e9, 1e14, -1e14, 1e300, INFINITY, -INFINITY, NAN};
    Colour pixels[81];
    Image image = numbered_image(pixels);
    uint64_t seed = 3;
    size_t drawn = 0;
    for (int round = 0; round < 20000; round++) {
        double pick[10];
        for (int index = 0; index < 10; index++) {
            pick[index] = numbers[random_below(&seed, sizeof(numbers) / sizeof(numbers[0]))];
        }
        DrawCommand command = {.image = &image,
                               .source = {pick[0], pick[1], pick[2], pick[3]},
                               .transform = {pick[4], pick[5], pick[6], pick[7], pick[8], pick[9]},
                               .tint = white};
        command.source = round % 2 ? command.source : (Box){0, 0, 9, 9};
        Image screen = render_one(&command);
        for (int place = 0; place < SIDE * SIDE; place++) {
            Colour pixel = screen.pixels[place];
            drawn += pixel.alpha == 255;
            if (pixel.red > 8 || pixel.green > 8 || pixel.blue != 0) {
                cr_assert_fail("round %d", round);
            }
        }
        image_free(&screen);
    }
    cr_assert_gt(drawn, 1000);
}

Test(render, a_box_of_any_size_is_cut_to_the_screen) {
    DrawList list = {0};
    draw_list_begin(&list, (Size){SIDE, SIDE}, white);
    draw_list_add_box(&list, (Box){-1e300, 1.5, 1e301, 2}, white);
    draw_list_add_box(&list, (Box){NAN, 0, 5, 5}, white);
    draw_list_add_box(&list, (Box){SIDE, 0, 5, 5}, white);
    cr_assert_eq(list.commands.count, 1);
    cr_assert(list.commands.items[0].source.width == SIDE && list.commands.items[0].transform.y == 2);
    draw_list_free(&list);
}

Test(render, adds_and_multiplies_boxes_and_pictures) {
    static const struct {
        BlendMode blend;
        Colour below;
        Colour above;
        Colour result;
    } cases[] = {
        {BLEND_ADD, {100, 200, 0, 255}, {50, 100, 30, 255}, {150, 255, 30, 255}},
        {BLEND_ADD, {100, 200, 0, 255}, {50, 200, 30, 51}, {110, 240, 6, 255}},
        {BLEND_ADD, {0, 0, 0, 0}, {50, 100, 30, 51}, {50, 100, 30, 51}},
        {BLEND_ADD, {100, 0, 0, 51}, {50, 100, 30, 255}, {70, 100, 30, 255}},
        {BLEND_MULTIPLY, {100, 200, 255, 255}, {51, 255, 0, 255}, {20, 200, 0, 255}},
        {BLEND_MULTIPLY, {100, 200, 255, 255}, {0, 255, 0, 51}, {80, 200, 204, 255}},
        {BLEND_MULTIPLY, {0, 0, 0, 0}, {50, 100, 30, 255}, {50, 100, 30, 255}},
        {BLEND_MULTIPLY, {100, 200, 255, 255}, {9, 9, 9, 0}, {100, 200, 255, 255}},
    };
    for (size_t index = 0; index < sizeof(cases) / sizeof(cases[0]); index++) {
        Colour above = cases[index].above;
        Colour blank = white;
        DrawCommand ways[] = {
            {.transform = {.xx = 1, .yy = 1}, .tint = above},
            {.image = &(Image){1, 1, &above, 0}, .transform = {.xx = 1, .yy = 1}, .tint = white},
            {.image = &(Image){1, 1, &blank, 0}, .transform = {.xx = 3, .yy = 1}, .tint = above},
        };
        for (int way = 0; way < 3; way++) {
            ways[way].source = (Box){0, 0, 1, 1};
            ways[way].blend = cases[index].blend;
            Image screen = render_clipped(&ways[way], cases[index].below, (Box){0, 0, SIDE, SIDE});
            cr_assert_arr_eq(screen.pixels, &cases[index].result, sizeof(Colour), "case %zu.%d", index, way);
            cr_assert_arr_eq(&screen.pixels[SIDE], &cases[index].below, sizeof(Colour));
            image_free(&screen);
        }
    }
}

Test(render, a_clip_hides_what_is_outside_it_and_changes_nothing_inside) {
    Colour pixels[81];
    Image image = numbered_image(pixels);
    uint64_t seed = 4;
    size_t hidden = 0;
    size_t shown = 0;
    for (int round = 0; round < 600; round++) {
        Transform turned = {random_real(&seed, 4), random_real(&seed, 4), 12,
                            random_real(&seed, 4), random_real(&seed, 4), 12};
        DrawCommand command = {.image = round % 3 ? &image : NULL,
                               .source = {0, 0, 9, 9},
                               .transform = round % 2 ? turned : (Transform){1, 0, 7, 0, 1, 7},
                               .tint = white};
        Box clip = {random_below(&seed, 24) - 4.0, random_below(&seed, 24) - 4.0,
                    random_below(&seed, 24) - 2.0, random_below(&seed, 24) - 2.0};
        Image whole = render_one(&command);
        Image clipped = render_clipped(&command, (Colour){0}, clip);
        for (int place = 0; place < SIDE * SIDE; place++) {
            int x = place % SIDE;
            int y = place / SIDE;
            bool inside = x >= clip.x && x < clip.x + clip.width && y >= clip.y && y < clip.y + clip.height;
            *(inside ? &shown : &hidden) += whole.pixels[place].alpha != 0;
            if (memcmp(&clipped.pixels[place], inside ? &whole.pixels[place] : &(Colour){0}, 4) != 0) {
                cr_assert_fail("round %d, pixel %d", round, place);
            }
        }
        image_free(&whole);
        image_free(&clipped);
    }
    cr_assert(shown > 5000 && hidden > 5000, "%zu shown, %zu hidden", shown, hidden);
}

Test(render, a_frame_beyond_a_renderer_becomes_one_picture) {
    const Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}};
    DrawList list = {0};
    Fallback fallback = {0};
    Image expected = {0};
    Image screen = {0};
    for (int round = 0; round < 16; round++) {
        bool blends = round & 1;
        bool cuts = round & 2;
        RendererSupport support = {.blend = round & 4, .clip = round & 8};
        draw_list_begin(&list, (Size){4, 1}, (Colour){0, 0, 90, 255});
        draw_list_add_box(&list, (Box){0, 0, 3, 1}, (Colour){90, 0, 0, 255});
        draw_list_clip(&list, (Box){0, 0, cuts ? 1 : 2, 1});
        draw_list_add(&list, &(DrawCommand){.source = {0, 0, 5, 5},
                                            .transform = {1, 0, -3, 0, 1, -3},
                                            .tint = {0, 90, 0, 255},
                                            .blend = blends ? BLEND_ADD : BLEND_NORMAL});
        const DrawList *given = fallback_apply(&fallback, &list, support, &diagnostics);
        if ((!blends || support.blend) && (!cuts || support.clip)) {
            cr_assert_eq(given, &list, "round %d", round);
            continue;
        }
        const DrawCommand *only = given->commands.items;
        cr_assert(given->commands.count == 1 && only->blend == BLEND_NORMAL && only->clip.right == 4);
        cr_assert(draw_list_render(&list, &expected, &diagnostics) &&
                  draw_list_render(given, &screen, &diagnostics));
        cr_assert_arr_eq(screen.pixels, expected.pixels, 4 * sizeof(Colour));
        cr_assert(screen.pixels[0].red == (blends ? 90 : 0) && screen.pixels[1].green == (cuts ? 0 : 90));
    }
    image_free(&expected);
    image_free(&screen);
    fallback_free(&fallback);
    draw_list_free(&list);
}
