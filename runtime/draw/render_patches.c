/* Drawing patches in software. Each gets the pixels that a quad in its place would give. */
#include "runtime/draw/render.h"

/* Source pixels for each pixel of the screen, rounded up so that a centre between two takes the later. */
static uint64_t step_over(double source_length, int32_t length) {
    return ((((uint64_t)source_length) << FRACTION_BITS) + (uint64_t)length - 1) / (uint64_t)length;
}

/* Where the centre of the pixel that many from the patch's edge falls in the source. */
static uint64_t position_after(int32_t pixels, uint64_t step) {
    return (uint64_t)pixels * step + (step + 1) / 2;
}

static void draw_stretched(const DrawCommand *command, const Patch *patch, Clip shown, const Canvas *canvas) {
    const Image *image = command->image;
    Box source = command->source;
    uint64_t across = step_over(source.width, patch->box.right - patch->box.left);
    uint64_t down = step_over(source.height, patch->box.bottom - patch->box.top);
    SourceLine line = {.corner = image->pixels + (size_t)source.y * (size_t)image->width + (size_t)source.x,
                       .stride = (size_t)image->width,
                       .across.step = (int64_t)across};
    for (int32_t y = shown.top; y < shown.bottom; y++) {
        line.across.position = (int64_t)position_after(shown.left - patch->box.left, across);
        line.down.position = (int64_t)position_after(y - patch->box.top, down);
        render_line(command, patch->tint, &line,
                    canvas->image->pixels + (size_t)y * canvas->image->width + shown.left,
                    (size_t)(shown.right - shown.left), canvas->spans);
    }
}

void render_patches(const DrawCommand *command, Clip clip, const Patch *patches, const Canvas *canvas) {
    Image *target = canvas->image;
    for (uint32_t index = 0; index < command->patch_count; index++) {
        const Patch *patch = &patches[command->first_patch + index];
        Clip shown = clip_intersection(patch->box, clip);
        if (clip_is_empty(shown)) {
            continue;
        }
        if (command->image != NULL) {
            draw_stretched(command, patch, shown, canvas);
            continue;
        }
        for (int32_t y = shown.top; y < shown.bottom; y++) {
            canvas->spans->blend_colour(target->pixels + (size_t)y * target->width + shown.left,
                                        (size_t)(shown.right - shown.left), patch->tint, command->blend);
        }
    }
}
