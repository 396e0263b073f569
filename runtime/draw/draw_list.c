/* Building a draw list. Every command passes through draw_list_add, so a renderer can trust what it reads. */
#include "runtime/draw/draw_list.h"

#include <assert.h>
#include <string.h>

#include "base/vector.h"

#define MAX_COMMANDS ((size_t)16 * 1024 * 1024)
#define MAX_PATCHES ((size_t)64 * 1024 * 1024)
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

Transform transform_inverse(const Transform *transform) {
    double determinant = transform->xx * transform->yy - transform->xy * transform->yx;
    Transform inverse = {.xx = transform->yy / determinant,
                         .xy = -transform->xy / determinant,
                         .yx = -transform->yx / determinant,
                         .yy = transform->xx / determinant};
    inverse.x = -(inverse.xx * transform->x + inverse.xy * transform->y);
    inverse.y = -(inverse.yx * transform->x + inverse.yy * transform->y);
    return inverse;
}

void draw_list_begin(DrawList *list, Size size, Colour background) {
    list->size = size;
    list->background = background;
    list->commands.count = 0;
    list->patches.count = 0;
    list->brush = (Brush){0};
    draw_list_unclip(list);
    arena_free(&list->images);
    list->failed = false;
    list->serial++;
}

/* NaN gives 0. */
static int32_t edge_within(double edge, int32_t highest) {
    return (int32_t)clamp(snap_to_pixel(edge), 0, highest);
}

static Clip pixels_of(const DrawList *list, Box box) {
    return (Clip){edge_within(box.x, list->size.width), edge_within(box.y, list->size.height),
                  edge_within(box.x + box.width, list->size.width),
                  edge_within(box.y + box.height, list->size.height)};
}

void draw_list_clip(DrawList *list, Box box) {
    Clip clip = pixels_of(list, box);
    list->clip = clip.left < clip.right && clip.top < clip.bottom ? clip : (Clip){0};
}

void draw_list_unclip(DrawList *list) {
    list->clip = (Clip){0, 0, list->size.width, list->size.height};
}

bool draw_list_shows(const DrawList *list, Box box) {
    Clip clip = list->clip;
    return box.width > 0 && box.height > 0 && clip.right > 0 && box.x < clip.right && box.y < clip.bottom &&
           box.x + box.width > clip.left && box.y + box.height > clip.top;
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

static void push_command(DrawList *list, const DrawCommand *command) {
    list->failed =
        list->failed || list->commands.count >= MAX_COMMANDS || !ARRAY_PUSH(&list->commands, *command);
}

/* A flash that is not opaque is laid over the picture. */
static void push_flashed(DrawList *list, DrawCommand command) {
    Colour flash = list->brush.flash;
    if (flash.alpha < UINT8_MAX) {
        push_command(list, &command);
    }
    flash.alpha = channel_product(flash.alpha, command.tint.alpha);
    if (flash.alpha > 0) {
        command.tint = flash;
        command.silhouette = command.image != NULL;
        push_command(list, &command);
    }
}

void draw_list_add(DrawList *list, const DrawCommand *command) {
    assert(command->kind == DRAW_QUAD);
    DrawCommand added = *command;
    added.clip = list->clip;
    added.blend = added.blend == BLEND_NORMAL ? list->brush.blend : added.blend;
    if (added.image != NULL) {
        cut_source_to_image(&added);
    }
    if (would_show(list, &added)) {
        push_flashed(list, added);
    }
}

/* A box is cut to the screen here, so that it may be of any size. */
void draw_list_add_box(DrawList *list, Box box, Colour colour) {
    Clip pixels = pixels_of(list, box);
    DrawCommand command = {.source = {0, 0, pixels.right - pixels.left, pixels.bottom - pixels.top},
                           .transform = {.xx = 1, .yy = 1, .x = pixels.left, .y = pixels.top},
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
        .tint = OPAQUE_WHITE};
    draw_list_add(list, &command);
}

static bool patch_shows(const DrawList *list, Patch patch) {
    Clip box = patch.box;
    Clip clip = list->clip;
    return patch.tint.alpha > 0 && box.left < box.right && box.top < box.bottom && clip.right > 0 &&
           box.left < clip.right && box.top < clip.bottom && box.right > clip.left && box.bottom > clip.top;
}

/* For the last command. */
static void push_patch(DrawList *list, Patch patch) {
    list->failed = list->failed || list->patches.count >= MAX_PATCHES || !ARRAY_PUSH(&list->patches, patch);
    if (!list->failed) {
        list->commands.items[list->commands.count - 1].patch_count++;
    }
}

static bool last_command_takes(const DrawList *list, const Image *image, Box source) {
    if (list->commands.count == 0) {
        return false;
    }
    const DrawCommand *last = &list->commands.items[list->commands.count - 1];
    return last->kind == DRAW_PATCHES && last->image == image && last->blend == list->brush.blend &&
           last->source.x == source.x && last->source.y == source.y && last->source.width == source.width &&
           last->source.height == source.height && memcmp(&last->clip, &list->clip, sizeof(Clip)) == 0;
}

void draw_list_add_patch(DrawList *list, const Image *image, Box source, Patch patch) {
    if (!patch_shows(list, patch)) {
        return;
    }
    if (!last_command_takes(list, image, source)) {
        push_command(list, &(DrawCommand){.kind = DRAW_PATCHES,
                                          .image = image,
                                          .source = source,
                                          .blend = list->brush.blend,
                                          .clip = list->clip,
                                          .first_patch = (uint32_t)list->patches.count});
    }
    push_patch(list, patch);
}

void draw_list_add_ambient(DrawList *list, Colour ambient) {
    push_command(list, &(DrawCommand){.kind = DRAW_LIGHT,
                                      .tint = ambient,
                                      .blend = BLEND_MULTIPLY,
                                      .clip = list->clip,
                                      .first_patch = (uint32_t)list->patches.count});
}

void draw_list_add_light(DrawList *list, Patch light) {
    assert(list->failed || list->commands.items[list->commands.count - 1].kind == DRAW_LIGHT);
    if (patch_shows(list, light)) {
        push_patch(list, light);
    }
}

void draw_list_free(DrawList *list) {
    ARRAY_FREE(&list->patches);
    ARRAY_FREE(&list->commands);
    arena_free(&list->images);
    *list = (DrawList){0};
}
