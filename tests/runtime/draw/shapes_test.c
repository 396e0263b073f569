/* Shapes and patches in the draw list, against plain definitions of the same pixels. */
#include "runtime/draw/shapes.h"

#include <criterion/criterion.h>

#include "base/vector.h"
#include "runtime/draw/fallback.h"
#include "runtime/sandbox/sandbox.h"

#define SIDE 40
#define ROUNDS 400

static const Colour faint = {1, 1, 1, 255};
static DrawList list;
static Image screen;
static RandomState generator;

static void begin(void) {
    random_seed(&generator, 1);
}

static void end(void) {
    draw_list_free(&list);
    image_free(&screen);
}

TestSuite(draw_shapes, .init = begin, .fini = end);

static int32_t between(int32_t low, int32_t high) {
    return low + (int32_t)random_up_to(&generator, (uint64_t)(high - low));
}

static Vector point_between(int32_t low, int32_t high) {
    double x = between(low, high);
    return (Vector){x, between(low, high)};
}

/* Adding a faint colour counts how often each pixel is drawn. */
static void clear(void) {
    draw_list_begin(&list, (Size){SIDE, SIDE}, OPAQUE_BLACK);
    list.brush.blend = BLEND_ADD;
}

static void render(const DrawList *drawn, Image *image) {
    cr_assert(draw_list_render(drawn, image, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
}

static int times_drawn(int x, int y) {
    return screen.pixels[y * SIDE + x].red;
}

static double distance_to_segment(Vector point, Vector from, Vector to) {
    Vector along = subtract(to, from);
    double part = is_zero(along) ? 0 : clamp(dot(subtract(point, from), along) / dot(along, along), 0, 1);
    return length_of(subtract(point, advance(from, along, part)));
}

Test(draw_shapes, a_thin_line_has_one_pixel_for_each_step_along_it) {
    for (int round = 0; round < ROUNDS; round++) {
        Vector from = point_between(0, SIDE - 1);
        Vector to = point_between(0, SIDE - 1);
        clear();
        draw_line(&list, from, to, (Ink){faint, 1});
        draw_line(&list, to, from, (Ink){faint, 1});
        render(&list, &screen);
        int count = 0;
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                count += times_drawn(x, y) > 0;
                cr_assert(times_drawn(x, y) == 0 ||
                          (times_drawn(x, y) == 2 && distance_to_segment((Vector){x, y}, from, to) <= 0.5));
            }
        }
        cr_assert_eq(count, fmax(fabs(to.x - from.x), fabs(to.y - from.y)) + 1);
        cr_assert(times_drawn((int)from.x, (int)from.y) && times_drawn((int)to.x, (int)to.y));
    }
}

static int winding_at(Vector point, const Vector *corners, size_t count) {
    int winding = 0;
    for (size_t index = 0; index < count; index++) {
        Vector from = subtract(corners[index], point);
        Vector to = subtract(corners[(index + 1) % count], point);
        double side = from.x * to.y - from.y * to.x;
        winding += (from.y < 0 && to.y >= 0 && side > 0) - (from.y >= 0 && to.y < 0 && side < 0);
    }
    return winding;
}

static double distance_to_edges(Vector point, const Vector *corners, size_t count) {
    double least = INFINITY;
    for (size_t index = 0; index < count; index++) {
        least = fmin(least, distance_to_segment(point, corners[index], corners[(index + 1) % count]));
    }
    return least;
}

Test(draw_shapes, polygons_and_their_outlines_cover_each_pixel_once) {
    for (int round = 0; round < ROUNDS; round++) {
        Vector corners[8];
        size_t count = (size_t)between(3, 8);
        for (size_t index = 0; index < count; index++) {
            corners[index] = point_between(-20, SIDE + 20);
        }
        double width = round % 2 ? 0 : 2 * between(1, 4) + 1;
        clear();
        draw_polygon(&list, corners, count, (Ink){faint, width});
        render(&list, &screen);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                Vector point = width > 0 ? (Vector){x, y} : (Vector){x + 0.5, y + 0.5};
                double beyond = distance_to_edges(point, corners, count) - width / 2;
                bool inside = width > 0 ? beyond < 0 : winding_at(point, corners, count) != 0;
                bool is_unsure = beyond > -1e-6 && beyond < (width > 0 ? 0.1 : 1e-6);
                cr_assert(times_drawn(x, y) == inside || (is_unsure && times_drawn(x, y) <= 1),
                          "round %d at %d %d", round, x, y);
            }
        }
    }
}

Test(draw_shapes, circles_and_rings_cover_the_centres_within_them) {
    for (int round = 0; round < ROUNDS; round++) {
        Vector centre = point_between(-10, SIDE + 10);
        double radius = between(0, 30);
        double width = between(0, 5);
        clear();
        draw_circle(&list, centre, radius, (Ink){faint, width});
        render(&list, &screen);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                double distance = length_of(subtract((Vector){x + 0.5, y + 0.5}, centre));
                cr_assert_eq(times_drawn(x, y),
                             distance < radius && (width == 0 || distance > radius - width));
            }
        }
    }
}

Test(draw_shapes, a_huge_shape_costs_only_its_rows_on_the_screen) {
    clear();
    draw_circle(&list, (Vector){0, 0}, 1e11, (Ink){faint, 0});
    draw_line(&list, (Vector){-1e11, -1e11}, (Vector){1e11, 1e11}, (Ink){faint, 1});
    draw_line(&list, (Vector){-1e11, 5}, (Vector){1e11, 6}, (Ink){faint, 1e11});
    cr_assert_eq(list.commands.count, 1);
    cr_assert_eq(list.patches.count, (size_t)3 * SIDE);
    render(&list, &screen);
    cr_assert(times_drawn(7, 7) == 3 && times_drawn(8, 7) == 2);
}

static Colour any_colour(void) {
    int32_t bits = between(0, INT32_MAX);
    return (Colour){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 23)};
}

Test(draw_shapes, patches_reach_a_host_as_quads_of_the_same_pixels) {
    Colour pixels[7 * 5];
    for (size_t index = 0; index < COUNT_OF(pixels); index++) {
        pixels[index] = any_colour();
    }
    const Image art = {7, 5, pixels, 1};
    Fallback fallback = {0};
    Image again = {0};
    for (int round = 0; round < ROUNDS; round++) {
        clear();
        list.brush.blend = (BlendMode)(round % 3);
        draw_list_clip(&list, (Box){between(0, 9), 3, 30, 30});
        for (int patch = 0; patch < 4; patch++) {
            Vector corner = point_between(-5, 9);
            Vector far = point_between(10, 60);
            Clip box = {(int32_t)corner.x, (int32_t)corner.y, (int32_t)far.x, (int32_t)far.y};
            Colour tint = any_colour();
            tint.alpha |= 1;
            draw_list_add_patch(&list, patch > 0 ? &art : NULL, (Box){1, 1, 6, 3}, (Patch){box, tint});
        }
        const DrawList *quads = fallback_apply(&fallback, &list, (RendererSupport){true, true},
                                               &(Diagnostics){.sink = &(DiagnosticSink){0}});
        cr_assert(list.commands.count == 2 && quads->commands.count == 4);
        render(&list, &screen);
        render(quads, &again);
        cr_assert_arr_eq(screen.pixels, again.pixels, sizeof(Colour) * SIDE * SIDE, "round %d", round);
    }
    image_free(&again);
    fallback_free(&fallback);
}

static double light_on(int x, int y, const Patch *light) {
    Clip box = light->box;
    Vector away = {x + 0.5 - (box.left + box.right) / 2.0, y + 0.5 - (box.top + box.bottom) / 2.0};
    double radius = (box.right - box.left) / 2.0;
    double nearness = fmax(1 - dot(away, away) / (radius * radius), 0);
    return nearness * nearness * light->tint.green * light->tint.alpha / 255;
}

Test(draw_shapes, light_follows_its_formula_whatever_the_clip) {
    Image part = {0};
    for (int round = 0; round < ROUNDS; round++) {
        Colour ground = any_colour();
        Colour ambient = any_colour();
        Patch lights[2];
        draw_list_begin(&list, (Size){SIDE, SIDE}, ground);
        draw_list_add_ambient(&list, ambient);
        for (size_t index = 0; index < COUNT_OF(lights); index++) {
            int32_t radius = between(1, round % 10 ? 40 : 100000000);
            Vector centre = point_between(-radius / 2, SIDE);
            Clip box = {(int32_t)centre.x - radius, (int32_t)centre.y - radius, (int32_t)centre.x + radius,
                        (int32_t)centre.y + radius};
            lights[index] = (Patch){box, any_colour()};
            draw_list_add_light(&list, lights[index]);
        }
        render(&list, &screen);
        list.commands.items[0].clip = (Clip){3, 5, SIDE, SIDE};
        render(&list, &part);
        for (int place = 0; place < SIDE * SIDE; place++) {
            int x = place % SIDE;
            int y = place / SIDE;
            double light = fmin(ambient.green + light_on(x, y, &lights[0]) + light_on(x, y, &lights[1]), 255);
            cr_assert_float_eq(screen.pixels[place].green, ground.green * light / 255, 3, "round %d", round);
            cr_assert_eq(screen.pixels[place].alpha, ground.alpha);
            cr_assert_eq(part.pixels[place].green,
                         x >= 3 && y >= 5 ? screen.pixels[place].green : ground.green);
        }
    }
    image_free(&part);
}

Test(draw_shapes, adding_stops_at_white_in_each_channel_alone) {
    for (int round = 0; round < 100 * ROUNDS; round++) {
        Colour below = any_colour();
        below.alpha = 255;
        Colour above = any_colour();
        Colour sums[] = {below, below};
        pixels_blend_colour(&sums[0], 1, above, BLEND_ADD);
        pixels_blend(&sums[1], &above, 1, OPAQUE_WHITE, BLEND_ADD);
        Colour wanted = {(uint8_t)fmin(below.red + channel_product(above.red, above.alpha), 255),
                         (uint8_t)fmin(below.green + channel_product(above.green, above.alpha), 255),
                         (uint8_t)fmin(below.blue + channel_product(above.blue, above.alpha), 255), 255};
        cr_assert(memcmp(&sums[0], &wanted, sizeof wanted) == 0 &&
                  memcmp(&sums[1], &wanted, sizeof wanted) == 0);
    }
}
