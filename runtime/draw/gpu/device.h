/* What the GPU renderer needs of SDL's renderer or of WebGL. Every colour here is premultiplied by its alpha,
 * and every texture is sampled at the nearest pixel. */
#ifndef RUNTIME_DRAW_GPU_DEVICE_H
#define RUNTIME_DRAW_GPU_DEVICE_H

#include "runtime/draw/draw_list.h"

/* The device's own. NULL is none. */
typedef struct GpuTexture GpuTexture;

/* Laid out as SDL_Vertex is. */
typedef struct {
    float x; /* in pixels of the target, from its top left */
    float y;
    Colour tint;
    float u; /* from 0 to 1 */
    float v;
} GpuVertex;

/* Triangles, in one draw call. A target's colour becomes `source + target * (1 - source's alpha)`, which adds
 * where that alpha is 0. If it `multiplies`, the first term is `source * target`. Its alpha stays. */
typedef struct {
    GpuTexture *texture;
    bool multiplies;
    const GpuVertex *vertices;
    size_t count;
} GpuBatch;

/* Its functions give NULL or false if it refuses. */
typedef struct {
    GpuTexture *(*create)(void *context, Size size, bool is_target);
    void (*destroy)(void *context, GpuTexture *texture);
    bool (*upload)(void *context, GpuTexture *texture, Clip place, const Colour *pixels);
    /* Chooses the target of the batches to come, and fills it with the colour if that is opaque. */
    bool (*aim)(void *context, GpuTexture *target, Colour filling);
    bool (*draw)(void *context, const GpuBatch *batch);
    void *context;
    int32_t longest_side; /* of a texture */
} GpuDevice;

#endif
