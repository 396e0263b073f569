/* The GPU renderer: it draws a list into a texture of the screen's size, in batches of triangles. The picture
 * is the software renderer's, but for rounding. */
#ifndef RUNTIME_DRAW_GPU_GPU_H
#define RUNTIME_DRAW_GPU_GPU_H

#include "runtime/draw/gpu/textures.h"

/* The owner fills in the device and the budget of `textures`, and leaves the rest zero. */
typedef struct {
    Textures textures;
    GpuTexture *picture; /* the last that was drawn */
    GpuTexture *light;
    Size size; /* of those two */
    Image falloff;
    GpuBatch batch; /* the one being gathered, without its vertices */
    ARRAY_OF(GpuVertex) vertices;
    uint64_t frame_count;
    uint64_t call_count;
    bool failed; /* the device or memory had no room. It draws nothing more until gpu_reset */
} Gpu;

/* A list's background is opaque, or else clear, to draw over the last picture. False if it has failed: draw
 * in software then. */
bool gpu_draw(Gpu *gpu, const DrawList *list);
/* Frees all that it holds, and leaves it usable. Call it when the device has lost its textures too. */
void gpu_reset(Gpu *gpu);
/* Whether a driver or adapter of this name draws on the processor, where the software renderer is faster. */
bool gpu_is_emulated(const char *name);

#endif
