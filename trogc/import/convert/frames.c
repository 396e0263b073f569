/* A sprite has one image, so the frames of a tile that are separate images are joined into one. */
#include <string.h>

#include "base/limits.h"
#include "trogc/image/image_file.h"
#include "trogc/import/common/images.h"
#include "trogc/import/convert/convert.h"

/* Fills rows from the left. False if that needs too large an image. */
static bool lay_out(Box *areas, size_t count, Size *size) {
    Vector next = {0, 0};
    *size = (Size){0, 0};
    for (Box *area = areas; area < areas + count; area++) {
        if (next.x + area->width > TROG_MAX_IMAGE_SIDE) {
            next = (Vector){0, size->height};
        }
        area->x = next.x;
        area->y = next.y;
        next.x += area->width;
        size->width = next.x > size->width ? (int32_t)next.x : size->width;
        size->height = next.y + area->height > size->height ? (int32_t)(next.y + area->height) : size->height;
        if (!image_size_allowed(size->width, size->height)) {
            return false;
        }
    }
    return true;
}

static bool copy_frame(Importer *importer, MapPicture frame, Box to, Image *joined) {
    const char *path = frame.image->path != NULL ? frame.image->path : frame.image->span.file->path;
    Image source;
    if (!image_file_read(frame.image->png, path, &source, importer->diagnostics)) {
        return false;
    }
    for (size_t row = 0; row < (size_t)to.height; row++) {
        memcpy(joined->pixels + ((size_t)to.y + row) * joined->width + (size_t)to.x,
               source.pixels + ((size_t)frame.area.y + row) * source.width + (size_t)frame.area.x,
               (size_t)to.width * sizeof(Colour));
    }
    image_free(&source);
    return true;
}

const MapImage *join_frames(Importer *importer, const MapTileset *set, const MapTile *tile, Box *areas) {
    Size size;
    const char *name = arena_format(importer->arena, "%s_%d_frames", set->name, tile->index);
    if (name == NULL || !lay_out(areas, tile->frames.count, &size)) {
        return NULL;
    }
    Image joined;
    bool copied = image_allocate(&joined, size, importer->diagnostics);
    for (size_t index = 0; copied && index < tile->frames.count; index++) {
        copied =
            copy_frame(importer, map_tileset_picture(set, tile->frames.items[index]), areas[index], &joined);
    }
    const MapImage *image = copied ? map_image_of_pixels(importer, name, &joined, tile->span) : NULL;
    image_free(&joined);
    if (image == NULL) {
        importer_fail(importer);
    }
    return image;
}
