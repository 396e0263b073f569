/* Drawing patches in software. Each gets the pixels that a quad in its place would give. */
#include "runtime/draw/render.h"

#define FRACTION_BITS 40

/* Source pixels for each pixel of the screen, rounded up so that a centre between two takes the later. */
static uint64_t step_over(double source_length, int32_t length) {
    return ((((uint64_t)source_length) << FRACTION_BITS) + (uint64_t)length - 1) / (uint64_t)length;
}

/* Where the centre of the pixel that many from the patch's edge falls in the source. */
static uint64_t position_after(int32_t pixels, uint64_t step) {
    return (uint64_t)pixels * step + (step + 1) / 2;
}

static void draw_stretched(const DrawCommand *command, const Patch *patch, Clip shown, Image *target) {
    const Image *image = command->image;
    Box source = command->source;
    uint64_t across = step_over(source.width, patch->box.right - patch->box.left);
    uint64_t down = step_over(source.height, patch->box.bottom - patch->box.top);
    Colour gathered[GATHER_PIXELS];
    for (int32_t y = shown.top; y < shown.bottom; y++) {
        size_t row = (size_t)source.y + (size_t)(position_after(y - patch->box.top, down) >> FRACTION_BITS);
        const Colour *line = image->pixels + row * (size_t)image->width + (size_t)source.x;
        uint64_t position = position_after(shown.left - patch->box.left, across);
        for (int32_t x = shown.left; x < shown.right; x += GATHER_PIXELS) {
            size_t count = shown.right - x < GATHER_PIXELS ? (size_t)(shown.right - x) : GATHER_PIXELS;
            for (size_t index = 0; index < count; index++, position += across) {
                gathered[index] = line[position >> FRACTION_BITS];
            }
            pixels_blend(target->pixels + (size_t)y * target->width + x, gathered, count, patch->tint,
                         command->blend);
        }
    }
}

void render_patches(const DrawCommand *command, const Patch *patches, Image *target) {
    for (uint32_t index = 0; index < command->patch_count; index++) {
        const Patch *patch = &patches[command->first_patch + index];
        Clip shown = clip_intersection(patch->box, command->clip);
        if (clip_is_empty(shown)) {
            continue;
        }
        if (command->image != NULL) {
            draw_stretched(command, patch, shown, target);
            continue;
        }
        for (int32_t y = shown.top; y < shown.bottom; y++) {
            pixels_blend_colour(target->pixels + (size_t)y * target->width + shown.left,
                                (size_t)(shown.right - shown.left), patch->tint, command->blend);
        }
    }
}
