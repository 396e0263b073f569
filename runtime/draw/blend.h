/* Laying runs of pixels over others. Neither side is premultiplied, and either may be translucent. */
#ifndef RUNTIME_DRAW_BLEND_H
#define RUNTIME_DRAW_BLEND_H

#include <stddef.h>

#include "base/colour.h"

/* The product of two channels, in which 255 stands for 1. */
static inline uint8_t channel_product(uint32_t first, uint32_t second) {
    uint32_t product = first * second + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline Colour colour_premultiplied(Colour colour) {
    return (Colour){channel_product(colour.red, colour.alpha), channel_product(colour.green, colour.alpha),
                    channel_product(colour.blue, colour.alpha), colour.alpha};
}

/* Multiplies every channel. */
Colour colour_tinted(Colour colour, Colour tint);
/* The opacity is kept within 0 and 1. */
Colour colour_faded(Colour colour, double opacity);

void pixels_set(Colour *target, size_t count, Colour colour);
void pixels_blend_colour(Colour *target, size_t count, Colour colour, BlendMode mode);
void pixels_blend(Colour *target, const Colour *source, size_t count, Colour tint, BlendMode mode);

#endif
