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

static inline Colour tinted(Colour colour, Colour tint) {
    return (Colour){channel_product(colour.red, tint.red), channel_product(colour.green, tint.green),
                    channel_product(colour.blue, tint.blue), channel_product(colour.alpha, tint.alpha)};
}

Colour colour_tinted(Colour colour, Colour tint) {
    return tinted(colour, tint);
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

static uint8_t combine(uint8_t below, uint8_t above, uint8_t alpha, BlendMode mode) {
    if (mode == BLEND_MULTIPLY) {
        return channel_product(below, 255U - channel_product(255U - above, alpha));
    }
    uint32_t sum = below + (uint32_t)channel_product(above, alpha);
    return sum < 255 ? (uint8_t)sum : 255;
}

/* For the modes other than normal. The source shows as it is as far as the target is clear. */
static void combine_pixel(Colour *target, Colour source, BlendMode mode) {
    Colour combined = {combine(target->red, source.red, source.alpha, mode),
                       combine(target->green, source.green, source.alpha, mode),
                       combine(target->blue, source.blue, source.alpha, mode), target->alpha};
    if (target->alpha == 255) {
        *target = combined;
    } else if (source.alpha != 0) {
        *target = source;
        blend_pixel(target, combined);
    }
}

/* What a colour adds to an opaque pixel, with no alpha. */
static inline uint32_t addend_of(Colour colour) {
    uint32_t bits = bits_of(colour);
    return (mix_pair(0, bits, colour.alpha) | mix_pair(0, bits >> 8, colour.alpha) << 8) &
           ~bits_of((Colour){.alpha = 255});
}

/* Adds four channels at once, each up to 255. Their top bits are added apart, so that none carries over. */
static inline void add_to_opaque(Colour *target, uint32_t addend) {
    const uint32_t tops = 0x80808080U;
    uint32_t below = bits_of(*target);
    uint32_t low = (below & ~tops) + (addend & ~tops);
    uint32_t overflows = ((below & addend) | ((below | addend) & low)) & tops;
    uint32_t sum = low | ((below | addend) & tops) | (overflows >> 7) * 0xff;
    memcpy(target, &sum, sizeof(sum));
}

static void add_colour(Colour *target, size_t count, Colour colour) {
    uint32_t addend = addend_of(colour);
    for (size_t index = 0; index < count; index++) {
        if (target[index].alpha == 255) {
            add_to_opaque(&target[index], addend);
        } else {
            combine_pixel(&target[index], colour, BLEND_ADD);
        }
    }
}

static void add_pixels(Colour *target, const Colour *source, size_t count, Colour tint) {
    for (size_t index = 0; index < count; index++) {
        if (source[index].alpha == 0) {
            continue;
        }
        Colour colour = tinted(source[index], tint);
        if (target[index].alpha == 255) {
            add_to_opaque(&target[index], addend_of(colour));
        } else {
            combine_pixel(&target[index], colour, BLEND_ADD);
        }
    }
}

void pixels_blend_colour(Colour *target, size_t count, Colour colour, BlendMode mode) {
    if (mode == BLEND_ADD) {
        add_colour(target, count, colour);
        return;
    }
    if (mode != BLEND_NORMAL) {
        for (size_t index = 0; index < count; index++) {
            combine_pixel(&target[index], colour, mode);
        }
        return;
    }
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

void pixels_blend(Colour *target, const Colour *source, size_t count, Colour tint, BlendMode mode) {
    if (mode == BLEND_ADD) {
        add_pixels(target, source, count, tint);
        return;
    }
    if (mode != BLEND_NORMAL) {
        for (size_t index = 0; index < count; index++) {
            combine_pixel(&target[index], colour_tinted(source[index], tint), mode);
        }
        return;
    }
    if (bits_of(tint) == UINT32_MAX) {
        blend_untinted(target, source, count);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        if (source[index].alpha != 0) {
            blend_pixel(&target[index], tinted(source[index], tint));
        }
    }
}
