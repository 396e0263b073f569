/* Building a draw list. Every command passes through draw_list_add, so a renderer can trust what it reads. */
#include "runtime/draw/draw_list.h"

#include "base/memory.h"

#define MAX_COMMANDS ((size_t)16 * 1024 * 1024)
/* Far past any screen, and small enough that products of such numbers stay finite. */
#define MAX_MAGNITUDE 1e15

Box picture_bounds(const Transform *transform, double width, double height) {
    double right_x = transform->xx * width;
    double right_y = transform->yx * width;
    double down_x = transform->xy * height;
    double down_y = transform->yy * height;
    return (Box){transform->x + (right_x < 0 ? right_x : 0) + (down_x < 0 ? down_x : 0),
                 transform->y + (right_y < 0 ? right_y : 0) + (down_y < 0 ? down_y : 0),
                 fabs(right_x) + fabs(down_x), fabs(right_y) + fabs(down_y)};
}

void draw_list_begin(DrawList *list, Size size, Colour background) {
    list->size = size;
    list->background = background;
    list->count = 0;
    list->failed = false;
    list->serial++;
}

bool draw_list_shows(const DrawList *list, Box box) {
    return box.width > 0 && box.height > 0 && box.x < list->size.width && box.y < list->size.height &&
           box.x + box.width > 0 && box.y + box.height > 0;
}

static void cut_source_to_image(DrawCommand *command) {
    Box *source = &command->source;
    const Image *image = command->image;
    double left = source->x < 0 ? 0 : floor(source->x);
    double top = source->y < 0 ? 0 : floor(source->y);
    double right = source->x + source->width;
    double bottom = source->y + source->height;
    Transform *transform = &command->transform;
    transform->x += transform->xx * (left - source->x) + transform->xy * (top - source->y);
    transform->y += transform->yx * (left - source->x) + transform->yy * (top - source->y);
    *source = (Box){left, top, (right > image->width ? image->width : ceil(right)) - left,
                    (bottom > image->height ? image->height : ceil(bottom)) - top};
}

static bool would_show(const DrawList *list, const DrawCommand *command) {
    const Transform *transform = &command->transform;
    Box bounds = picture_bounds(transform, command->source.width, command->source.height);
    return command->tint.alpha > 0 && command->source.width > 0 && command->source.height > 0 &&
           bounds.width < MAX_MAGNITUDE && bounds.height < MAX_MAGNITUDE && draw_list_shows(list, bounds) &&
           transform->xx * transform->yy != transform->xy * transform->yx;
}

void draw_list_add(DrawList *list, const DrawCommand *command) {
    DrawCommand added = *command;
    if (added.image != NULL) {
        cut_source_to_image(&added);
    }
    if (list->failed || !would_show(list, &added)) {
        return;
    }
    if (list->count == list->capacity &&
        (list->count >= MAX_COMMANDS ||
         !memory_reserve(&list->commands, &list->capacity, list->count + 1, sizeof(added)))) {
        list->failed = true;
        return;
    }
    list->commands[list->count++] = added;
}

static double clamp(double value, double highest) {
    return value < 0 ? 0 : value > highest ? highest : value;
}

/* A box is cut to the screen here, so that it may be of any size. */
void draw_list_add_box(DrawList *list, Box box, Colour colour) {
    double left = clamp(snap_to_pixel(box.x), list->size.width);
    double top = clamp(snap_to_pixel(box.y), list->size.height);
    double right = clamp(snap_to_pixel(box.x + box.width), list->size.width);
    double bottom = clamp(snap_to_pixel(box.y + box.height), list->size.height);
    DrawCommand command = {.source = {0, 0, right - left, bottom - top},
                           .transform = {.xx = 1, .yy = 1, .x = left, .y = top},
                           .tint = colour};
    draw_list_add(list, &command);
}

void draw_list_add_image(DrawList *list, const Image *image, Box target) {
    double left = snap_to_pixel(target.x);
    double top = snap_to_pixel(target.y);
    DrawCommand command = {
        .image = image,
        .source = {0, 0, image->width, image->height},
        .transform = {.xx = (snap_to_pixel(target.x + target.width) - left) / image->width,
                      .yy = (snap_to_pixel(target.y + target.height) - top) / image->height,
                      .x = left,
                      .y = top},
        .tint = {255, 255, 255, 255}};
    draw_list_add(list, &command);
}

void draw_list_free(DrawList *list) {
    memory_free(list->commands);
    *list = (DrawList){0};
}
