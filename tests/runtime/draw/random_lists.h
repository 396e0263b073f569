/* Seeded draw lists with every kind of command, for comparing renderers. */
#ifndef TESTS_RUNTIME_DRAW_RANDOM_LISTS_H
#define TESTS_RUNTIME_DRAW_RANDOM_LISTS_H

#include <stdlib.h>

#include "runtime/draw/draw_list.h"
#include "tests/support/scratch.h"

static inline uint8_t random_channel(uint64_t *seed) {
    const uint8_t edges[] = {0, 1, 254, 255, 255};
    return random_below(seed, 2) ? (uint8_t)random_below(seed, 256)
                                 : edges[random_below(seed, COUNT_OF(edges))];
}

static inline Colour random_colour(uint64_t *seed) {
    return (Colour){random_channel(seed), random_channel(seed), random_channel(seed), random_channel(seed)};
}

static inline Colour random_tint(uint64_t *seed) {
    const Colour tints[] = {OPAQUE_WHITE, {255, 255, 255, random_channel(seed)}, random_colour(seed)};
    return tints[random_below(seed, COUNT_OF(tints))];
}

static inline double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_below(seed, 1000003) / 1000003.0;
}

/* Clear, opaque and mixed pixels come in runs, so that whole vectors of each occur. */
static inline Image random_image(uint64_t *seed, int32_t width, int32_t height) {
    Image image = {width, height, malloc((size_t)width * height * sizeof(Colour)), 0};
    cr_assert_not_null(image.pixels);
    int kind = 0;
    for (int32_t index = 0; index < width * height; index++) {
        kind = random_below(seed, 12) == 0 ? (int)random_below(seed, 3) : kind;
        image.pixels[index] = random_colour(seed);
        image.pixels[index].alpha = kind == 0 ? image.pixels[index].alpha : kind == 1 ? 0 : 255;
    }
    image_identify(&image);
    return image;
}

static inline Patch random_patch(uint64_t *seed, Size size) {
    int32_t left = (int32_t)random_between(seed, -20, size.width);
    int32_t top = (int32_t)random_between(seed, -20, size.height);
    int32_t reach = random_below(seed, 2) ? 12 : 400;
    return (Patch){{left, top, left + (int32_t)random_between(seed, 1, reach),
                    top + (int32_t)random_between(seed, 1, reach)},
                   random_tint(seed)};
}

static inline Transform random_transform(uint64_t *seed, Size size) {
    double x = random_between(seed, -30, size.width);
    double y = random_between(seed, -30, size.height);
    double across = random_between(seed, -12, 12);
    double down = random_between(seed, -3, 3);
    Vector turn = direction_of_degrees(random_between(seed, 0, 360));
    const Transform transforms[] = {
        {.xx = 1, .yy = 1, .x = floor(x), .y = floor(y)},
        {.xx = across, .yy = down, .x = x, .y = y},
        {.xx = -2, .yy = 0.5, .x = floor(x) + 0.5, .y = floor(y)},
        {.xy = across, .yx = down, .x = x, .y = y},
        {.xx = across * turn.x,
         .xy = -down * turn.y,
         .yx = across * turn.y,
         .yy = down * turn.x,
         .x = x,
         .y = y},
    };
    return transforms[random_below(seed, COUNT_OF(transforms))];
}

static inline void add_random_command(DrawList *list, uint64_t *seed, const Image *sheet) {
    Size size = list->size;
    draw_list_unclip(list);
    if (random_below(seed, 4) == 0) {
        draw_list_clip(list,
                       (Box){random_between(seed, -9, size.width), random_between(seed, -9, size.height),
                             random_between(seed, 1, size.width), random_between(seed, 1, size.height)});
    }
    list->brush = (Brush){(BlendMode)(random_below(seed, 4) % 3),
                          random_below(seed, 6) == 0 ? random_colour(seed) : (Colour){0}};
    const Image *image = random_below(seed, 4) ? sheet : NULL;
    Box source = {random_below(seed, sheet->width), random_below(seed, sheet->height), 0, 0};
    source.width = 1 + random_below(seed, sheet->width - (int)source.x);
    source.height = 1 + random_below(seed, sheet->height - (int)source.y);
    int kind = (int)random_below(seed, 12);
    if (kind == 0) {
        draw_list_add_ambient(list, random_colour(seed));
        draw_list_add_light(list, random_patch(seed, size));
    } else if (kind < 4) {
        draw_list_add_patch(list, image, source, random_patch(seed, size));
        draw_list_add_patch(list, image, source, random_patch(seed, size));
    } else {
        DrawCommand quad = {.image = image, .source = source, .transform = random_transform(seed, size)};
        quad.tint = random_tint(seed);
        draw_list_add(list, &quad);
    }
}

#endif
