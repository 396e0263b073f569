/* Cutting a picture on the screen into triangles that cover the software renderer's pixels. */
#ifndef RUNTIME_DRAW_GPU_TRIANGLES_H
#define RUNTIME_DRAW_GPU_TRIANGLES_H

#include "runtime/draw/gpu/device.h"

/* An upright picture can be three by three boxes. A turned one has eight corners at most, which take fewer.
 */
#define MOST_PICTURE_VERTICES 54

/* Gives their number, which is 0 if nothing shows. They lie inside the clip, so a device needs no scissors.
 * `u` and `v` are in the picture's own pixels and stay inside it, so no neighbour in a sheet can show.
 * The tints are left to the caller. */
size_t picture_triangles(const Transform *transform, Vector size, Clip clip,
                         GpuVertex vertices[MOST_PICTURE_VERTICES]);

#endif
