/* The software renderer's parts, one for each kind of command but the quad. For the files of this folder. */
#ifndef RUNTIME_DRAW_RENDER_H
#define RUNTIME_DRAW_RENDER_H

#include "runtime/draw/draw_list.h"

/* Pixels that are sampled at a time, and then blended. */
#define GATHER_PIXELS 256

/* It may be empty or inside out. */
static inline Clip clip_intersection(Clip first, Clip second) {
    return (Clip){first.left > second.left ? first.left : second.left,
                  first.top > second.top ? first.top : second.top,
                  first.right < second.right ? first.right : second.right,
                  first.bottom < second.bottom ? first.bottom : second.bottom};
}

static inline bool clip_is_empty(Clip clip) {
    return clip.left >= clip.right || clip.top >= clip.bottom;
}

/* `patches` are the list's. */
void render_patches(const DrawCommand *command, const Patch *patches, Image *target);
void render_light(const DrawCommand *command, const Patch *patches, Image *target);

#endif
