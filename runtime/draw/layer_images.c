/* Drawing a layer's images, which may repeat without end. */
#include "runtime/draw/planes.h"

/* The copies of an image that are in view along one axis of the map. */
typedef struct {
    double start;
    double length;
    int32_t count;
} Copies;

static Copies copies_in_view(Copies one, double source_length, double view_start, double view_length,
                             double zoom) {
    /* Copies of a single pixel, or of what is smaller than one, look the same as one stretched copy. */
    if (source_length <= 1 || one.length * zoom < 1) {
        return (Copies){view_start, view_length, 1};
    }
    double first = floor((view_start - one.start) / one.length);
    return (Copies){one.start + first * one.length, one.length, (int32_t)(view_length / one.length) + 2};
}

void layer_image_draw(DrawList *list, const View *view, const Plane *plane) {
    const LayerImage *image = plane->image;
    if (image->area == NULL) {
        return;
    }
    Box source = *image->area;
    Vector size = {source.width * image->scale.x, source.height * image->scale.y};
    Vector offset = {image->at.x + image->appearance.offset.x, image->at.y + image->appearance.offset.y};
    Copies across = {offset.x + fmin(size.x, 0), fabs(size.x), 1};
    Copies down = {offset.y + fmin(size.y, 0), fabs(size.y), 1};
    if (!(across.length > 0 && down.length > 0)) {
        return;
    }
    Box extent = view_extent(view);
    if (image->repeat_x) {
        across = copies_in_view(across, source.width, extent.x, extent.width, view->zoom);
    }
    if (image->repeat_y) {
        down = copies_in_view(down, source.height, extent.y, extent.height, view->zoom);
    }
    Box all = {across.start, down.start, across.length * across.count, down.length * down.count};
    if (!draw_list_shows(list, view_place_box(view, all))) {
        return;
    }
    Cell flips = (size.x < 0 ? CELL_FLIP_HORIZONTAL : 0) | (size.y < 0 ? CELL_FLIP_VERTICAL : 0);
    DrawCommand command = {.image = scene_data_image(view->world->data, image->file.path, image->transparent),
                           .source = source,
                           .tint = plane->tint};
    for (int32_t row = 0; command.image != NULL && row < down.count && !list->failed; row++) {
        for (int32_t column = 0; column < across.count; column++) {
            Box copy = {all.x + column * across.length, all.y + row * down.length, across.length,
                        down.length};
            command.transform = transform_into(view_place_box(view, copy), source, flips);
            draw_list_add(list, &command);
        }
    }
}
