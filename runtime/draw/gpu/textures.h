/* The images that are on the GPU, kept by their identity. Small ones share sheets, so that they can be drawn
 * in one batch. Large ones are cut into pieces, so that any device takes them and only what shows is sent. */
#ifndef RUNTIME_DRAW_GPU_TEXTURES_H
#define RUNTIME_DRAW_GPU_TEXTURES_H

#include "base/int_map.h"
#include "runtime/draw/gpu/device.h"

/* One texture. It is filled in shelves, from the top. */
typedef struct {
    GpuTexture *texture;
    Size size;
    struct Spot *spots;
    Clip shelf;           /* what is free of the lowest */
    size_t filled_pixels; /* of all its spots */
    size_t used_pixels;   /* of those that were used in `frame` */
    uint64_t frame;       /* the last that used it */
} Sheet;

/* Where a piece of an image lies. */
typedef struct Spot {
    Sheet *sheet;
    int32_t left;
    int32_t top;
    uint64_t key;
    uint64_t frame;    /* the last that used it */
    struct Spot *next; /* in its sheet */
} Spot;

/* The owner fills in the first two, and leaves the rest zero. */
typedef struct {
    GpuDevice device;
    size_t budget; /* bytes */

    IntMap spots;
    ARRAY_OF(Sheet *) sheets;
    Sheet *open; /* takes the next small image */
    uint64_t frame;
    size_t bytes;
    size_t peak_bytes;
    uint64_t upload_count;
} Textures;

/* Pieces are squares of this side, counted from the image's top left and cut off at its edges. */
int32_t textures_piece_side(const Textures *textures);
/* Uploads the piece if need be. The spot lasts for this frame. NULL if the device or memory has no room:
 * clear the textures then. */
const Spot *textures_find(Textures *textures, const Image *image, Clip piece, bool silhouette);
/* Evicts down to the budget. What the last frame used may stay over it, or it would be sent every time. */
void textures_begin_frame(Textures *textures);
/* Destroys every texture, and leaves it usable. */
void textures_clear(Textures *textures);

#endif
