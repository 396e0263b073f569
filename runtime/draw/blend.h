/* Laying runs of pixels over others. Neither side is premultiplied, and either may be translucent. */
#ifndef RUNTIME_DRAW_BLEND_H
#define RUNTIME_DRAW_BLEND_H

#include "formats/model/values.h"

/* Multiplies every channel. */
Colour colour_tinted(Colour colour, Colour tint);
/* The opacity is kept within 0 and 1. */
Colour colour_faded(Colour colour, double opacity);

void pixels_set(Colour *target, size_t count, Colour colour);
/* Tiled holds its pictures premultiplied in 8 bits, which coarsens the colours of nearly clear pixels. The
 * change cannot be seen, but it counts when an overview is compared with Tiled's own export. */
void pixels_round_as_tiled(Colour *pixels, size_t count);
void pixels_blend_colour(Colour *target, size_t count, Colour colour);
void pixels_blend(Colour *target, const Colour *source, size_t count, Colour tint);

#endif
