/* Every instruction set, number of threads and height of band against the scalar spans in one band. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "runtime/draw/render.h"
#include "tests/runtime/draw/random_lists.h"

#define MOST_SPANS 3

static size_t usable_spans(const Spans *spans[MOST_SPANS]) {
    size_t count = 0;
    spans[count++] = &scalar_spans;
#ifdef __x86_64__
    spans[count++] = &sse2_spans;
    if (__builtin_cpu_supports("avx2")) {
        spans[count++] = &avx2_spans;
    }
#endif
    return count;
}

/* It is filled first, so that a pixel that is missed shows. */
static Image rendered(const DrawList *list, RenderPlan plan, int filling) {
    size_t bytes = (size_t)list->size.width * list->size.height * sizeof(Colour);
    Image image = {list->size.width, list->size.height, malloc(bytes), 0};
    cr_assert_not_null(image.pixels);
    memset(image.pixels, filling, bytes);
    render_as_planned(list, &image, plan);
    return image;
}

static void expect_scalar_pixels(const DrawList *list, uint64_t *seed, int round) {
    const Spans *spans[MOST_SPANS];
    size_t count = usable_spans(spans);
    Image expected = rendered(list, (RenderPlan){&scalar_spans, 1, list->size.height}, 0x11);
    for (size_t way = 0; way <= count; way++) {
        RenderPlan plan = render_plan(list, 4);
        if (way < count) {
            plan = (RenderPlan){spans[way], 1 + (int)random_below(seed, 3), 1 + (int)random_below(seed, 70)};
        }
        Image actual = rendered(list, plan, 0x22);
        size_t bytes = (size_t)actual.width * actual.height * sizeof(Colour);
        cr_assert(memcmp(actual.pixels, expected.pixels, bytes) == 0, "round %d, way %zu", round, way);
        free(actual.pixels);
    }
    free(expected.pixels);
}

Test(render_plans, give_the_scalar_pixels_for_random_lists) {
    uint64_t seed = 19;
    for (int round = 0; round < 400; round++) {
        Image sheet = random_image(&seed, 1 + (int)random_below(&seed, 90), 1 + (int)random_below(&seed, 40));
        Size size = {1 + (int)random_below(&seed, round % 4 ? 60 : 600), 1 + (int)random_below(&seed, 80)};
        Colour background = random_colour(&seed);
        background.alpha = round % 3 ? 255 : background.alpha;
        DrawList list = {0};
        draw_list_begin(&list, round % 200 ? size : (Size){803, 517}, background);
        for (int left = 1 + (int)random_below(&seed, 20); left > 0; left--) {
            add_random_command(&list, &seed, &sheet);
        }
        expect_scalar_pixels(&list, &seed, round);
        draw_list_free(&list);
        free(sheet.pixels);
    }
}

Test(render_plans, give_the_scalar_pixels_for_the_longest_images) {
    uint64_t seed = 2;
    for (int round = 0; round < 2; round++) {
        Image strip = random_image(&seed, round ? 3 : TROG_MAX_IMAGE_SIDE, round ? TROG_MAX_IMAGE_SIDE : 3);
        DrawList list = {0};
        draw_list_begin(&list, (Size){45, 45}, OPAQUE_BLACK);
        draw_list_add_image(&list, &strip, (Box){0, 0, 45, 45});
        draw_list_add_image(&list, &strip, (Box){9, 9, 2, 2});
        expect_scalar_pixels(&list, &seed, round);
        draw_list_free(&list);
        free(strip.pixels);
    }
}

Test(render_plans, round_every_channel_under_every_alpha_alike) {
    const Spans *spans[MOST_SPANS];
    size_t count = usable_spans(spans);
    for (int pair = 0; pair < 256 * 256; pair++) {
        Colour source[86];
        Colour below[86];
        for (int index = 0; index < 86; index++) {
            source[index] = (Colour){pair % 256, pair % 256, pair % 256, pair / 256};
            below[index] = (Colour){index, index + 85, index + 170, 255};
        }
        for (BlendMode mode = BLEND_NORMAL; mode <= BLEND_MULTIPLY; mode++) {
            Colour results[MOST_SPANS][86];
            for (size_t way = 0; way < count; way++) {
                memcpy(results[way], below, sizeof below);
                spans[way]->blend(results[way], source, 86, OPAQUE_WHITE, mode);
                if (memcmp(results[way], results[0], sizeof below) != 0) {
                    cr_assert_fail("channel %d, alpha %d, mode %d, way %zu", pair % 256, pair / 256, mode,
                                   way);
                }
            }
        }
    }
}

Test(render_plans, share_only_large_pictures_among_threads) {
    cr_assert_eq(render_plan(&(DrawList){.size = {640, 360}}, 8).thread_count, 1);
    cr_assert_eq(render_plan(&(DrawList){.size = {1920, 1080}}, 8).thread_count, 8);
    cr_assert_eq(render_plan(&(DrawList){.size = {1920, 1080}}, 1).thread_count, 1);
}
