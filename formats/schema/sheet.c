#include "formats/schema/sheet.h"

#include <math.h>

#include "base/limits.h"

/* As in Tiled, the margin is needed before the first piece but not after the last. */
static int32_t pieces_along(int32_t length, int32_t piece, int32_t margin, int32_t spacing) {
    int64_t room = (int64_t)length - margin + spacing;
    int64_t step = (int64_t)piece + spacing;
    return room > 0 && step > 0 && margin >= 0 && piece > 0 ? (int32_t)(room / step) : 0;
}

Size sheet_grid(Size image, Size piece, int32_t margin, int32_t spacing) {
    Size grid = {pieces_along(image.width, piece.width, margin, spacing),
                 pieces_along(image.height, piece.height, margin, spacing)};
    return grid.width > 0 && grid.height > 0 ? grid : (Size){0};
}

Size sheet_default_frame_size(const Sprite *sprite, Size image) {
    if (sprite->regions.count == 0) {
        return image;
    }
    Vector extent = {1, 1};
    for (size_t index = 0; index < sprite->regions.count; index++) {
        const FrameRegion *region = &sprite->regions.items[index];
        extent.x = fmax(extent.x, region->offset.x + region->area.width);
        extent.y = fmax(extent.y, region->offset.y + region->area.height);
    }
    return (Size){(int32_t)fmin(ceil(extent.x), TROG_MAX_IMAGE_SIDE),
                  (int32_t)fmin(ceil(extent.y), TROG_MAX_IMAGE_SIDE)};
}

void sheet_count_frames(Sprite *sprite, Size image) {
    Size grid = sprite->regions.count > 0
                    ? (Size){1, (int32_t)sprite->regions.count}
                    : sheet_grid(image, sprite->frame_size, sprite->margin, sprite->spacing);
    sprite->columns = grid.width;
    sprite->frame_count = grid.width * grid.height;
}
