/* Laying runs of pixels over others. Neither side is premultiplied, and either may be translucent. */
#ifndef RUNTIME_DRAW_BLEND_H
#define RUNTIME_DRAW_BLEND_H

#include "formats/fields/values.h"

/* Multiplies every channel. */
Colour colour_tinted(Colour colour, Colour tint);
/* The opacity is kept within 0 and 1. */
Colour colour_faded(Colour colour, double opacity);

void pixels_set(Colour *target, size_t count, Colour colour);
/* Gives pixels the colours that Tiled would draw, so that an overview equals its export. Tiled premultiplies
 * in 8 bits, which coarsens faint pixels, and tints a pixel as it looks on white. The tint may be NULL. */
void pixels_as_tiled(Colour *pixels, size_t count, const Colour *tint);
void pixels_blend_colour(Colour *target, size_t count, Colour colour);
void pixels_blend(Colour *target, const Colour *source, size_t count, Colour tint);

#endif
