/* Cutting a picture on the screen into triangles that cover the software renderer's pixels. */
#ifndef RUNTIME_DRAW_GPU_TRIANGLES_H
#define RUNTIME_DRAW_GPU_TRIANGLES_H

#include "runtime/draw/gpu/device.h"

/* A clip can leave eight corners of four, which make six triangles. */
#define MOST_PICTURE_VERTICES 18

/* Gives their number, which is 0 if nothing shows. They lie inside the clip, so a device needs no scissors.
 * `u` and `v` are in the picture's own pixels and stay inside it, so no neighbour in a sheet can show. An
 * upright picture whose edges are not on whole pixels may be sampled a pixel off, but the view makes none.
 * The tints are left to the caller. */
size_t picture_triangles(const Transform *transform, Vector size, Clip clip,
                         GpuVertex vertices[MOST_PICTURE_VERTICES]);

#endif
