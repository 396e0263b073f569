/* Blending in integers, rounded to the nearest, so that every machine draws the same pixels. */
#include "runtime/draw/blend.h"

#include <math.h>
#include <string.h>

/* Most of a picture is wholly opaque or wholly clear, which is tested for this many pixels at once. */
#define GROUP 4
#define EVERY_OTHER_CHANNEL 0x00ff00ffU

static inline uint32_t bits_of(Colour colour) {
    uint32_t bits;
    memcpy(&bits, &colour, sizeof(bits));
    return bits;
}

static inline uint8_t multiply(uint32_t first, uint32_t second) {
    uint32_t product = first * second + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

Colour colour_tinted(Colour colour, Colour tint) {
    return (Colour){multiply(colour.red, tint.red), multiply(colour.green, tint.green),
                    multiply(colour.blue, tint.blue), multiply(colour.alpha, tint.alpha)};
}

Colour colour_faded(Colour colour, double opacity) {
    if (!(opacity >= 1)) {
        colour.alpha = opacity > 0 ? (uint8_t)lround(colour.alpha * opacity) : 0;
    }
    return colour;
}

/* Mixes two channels at once, each in its own half of the word. */
static inline uint32_t mix_pair(uint32_t below, uint32_t above, uint32_t alpha) {
    uint32_t sums =
        (above & EVERY_OTHER_CHANNEL) * alpha + (below & EVERY_OTHER_CHANNEL) * (255 - alpha) + 0x00800080U;
    return ((sums + ((sums >> 8) & EVERY_OTHER_CHANNEL)) >> 8) & EVERY_OTHER_CHANNEL;
}

static void blend_on_translucent(Colour *target, Colour source) {
    uint32_t above = source.alpha * 255U;
    uint32_t below = target->alpha * (255U - source.alpha);
    uint32_t total = above + below;
    *target = (Colour){(uint8_t)((source.red * above + target->red * below + total / 2) / total),
                       (uint8_t)((source.green * above + target->green * below + total / 2) / total),
                       (uint8_t)((source.blue * above + target->blue * below + total / 2) / total),
                       (uint8_t)((total + 127) / 255)};
}

static inline void blend_pixel(Colour *target, Colour source) {
    if (target->alpha == 255) {
        uint32_t below = bits_of(*target);
        uint32_t above = bits_of(source);
        uint32_t mixed = mix_pair(below, above, source.alpha) |
                         mix_pair(below >> 8, above >> 8, source.alpha) << 8 |
                         bits_of((Colour){.alpha = 255});
        memcpy(target, &mixed, sizeof(mixed));
    } else if (source.alpha != 0) {
        blend_on_translucent(target, source);
    }
}

void pixels_set(Colour *target, size_t count, Colour colour) {
    const Colour group[GROUP] = {colour, colour, colour, colour};
    size_t index = 0;
    for (; index + GROUP <= count; index += GROUP) {
        memcpy(target + index, group, sizeof(group));
    }
    for (; index < count; index++) {
        target[index] = colour;
    }
}

/* Gives the channel premultiplied by both alphas. */
static uint8_t tint_as_tiled(uint8_t channel, uint8_t alpha, uint8_t tint, uint8_t tint_alpha) {
    uint32_t on_white = multiply(channel, alpha) + 255U - alpha;
    return multiply(multiply(multiply(on_white, tint), alpha), tint_alpha);
}

static uint8_t divide(uint8_t premultiplied, uint8_t alpha) {
    return alpha > 0 ? (uint8_t)((premultiplied * 255U + alpha / 2U) / alpha) : 0;
}

void pixels_as_tiled(Colour *pixels, size_t count, const Colour *tint) {
    bool is_tinted = tint != NULL && bits_of(*tint) != UINT32_MAX;
    for (Colour *pixel = pixels; pixel < pixels + count; pixel++) {
        uint8_t alpha = pixel->alpha;
        if (alpha == 0 || (alpha == 255 && !is_tinted)) {
            continue;
        }
        Colour dim = colour_tinted(*pixel, (Colour){alpha, alpha, alpha, 255});
        if (is_tinted) {
            dim = (Colour){tint_as_tiled(pixel->red, alpha, tint->red, tint->alpha),
                           tint_as_tiled(pixel->green, alpha, tint->green, tint->alpha),
                           tint_as_tiled(pixel->blue, alpha, tint->blue, tint->alpha),
                           multiply(alpha, tint->alpha)};
        }
        *pixel = (Colour){divide(dim.red, dim.alpha), divide(dim.green, dim.alpha),
                          divide(dim.blue, dim.alpha), dim.alpha};
    }
}

void pixels_blend_colour(Colour *target, size_t count, Colour colour) {
    if (colour.alpha == 255) {
        pixels_set(target, count, colour);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        blend_pixel(&target[index], colour);
    }
}

static void blend_untinted(Colour *target, const Colour *source, size_t count) {
    uint64_t alphas = bits_of((Colour){.alpha = 255}) * 0x100000001U;
    size_t index = 0;
    for (; index + GROUP <= count; index += GROUP) {
        uint64_t pairs[GROUP / 2];
        memcpy(pairs, source + index, sizeof(pairs));
        if ((pairs[0] & pairs[1] & alphas) == alphas) {
            memcpy(target + index, source + index, sizeof(pairs));
        } else if (((pairs[0] | pairs[1]) & alphas) != 0) {
            for (size_t place = index; place < index + GROUP; place++) {
                blend_pixel(&target[place], source[place]);
            }
        }
    }
    for (; index < count; index++) {
        blend_pixel(&target[index], source[index]);
    }
}

void pixels_blend(Colour *target, const Colour *source, size_t count, Colour tint) {
    if (bits_of(tint) == UINT32_MAX) {
        blend_untinted(target, source, count);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        if (source[index].alpha != 0) {
            blend_pixel(&target[index], colour_tinted(source[index], tint));
        }
    }
}
