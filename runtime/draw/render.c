/* The software renderer. A pixel belongs to a command if its centre does, and takes the nearest source pixel.
 */
#include "runtime/draw/render.h"

#include <assert.h>

#include "base/platform/os.h"

#define FIXED_ONE ((int64_t)1 << FRACTION_BITS)
/* A centre that falls just between two source pixels always takes the later, whatever the rounding. */
#define TIE_BIAS 1e-6

/* Pixels from `first` up to `end`. */
typedef struct {
    int32_t first;
    int32_t end;
} Range;

typedef struct {
    const DrawCommand *command;
    Transform inverse;    /* from the screen to the source */
    const Colour *corner; /* the source's first pixel; NULL for a box */
    size_t stride;
    const Spans *spans;
} Sampler;

/* The pixels of `within` whose centres lie after `from`, up to and including `to`. It may be inside out.
 * This is snap_to_pixel, but between a range's ends a cast rounds down too, and costs much less. */
static inline Range covered(double from, double to, Range within) {
    double first = from + 0.5;
    double end = to + 0.5;
    if (!(first < within.end && end > within.first)) {
        return (Range){0, 0};
    }
    return (Range){(int32_t)(first > within.first ? first : within.first),
                   (int32_t)(end < within.end ? end : within.end)};
}

/* Narrows a row to where `start + slope * x` lies between 0 and `size`. */
static Range narrow(Range row, double start, double slope, double size) {
    if (slope == 0) {
        return start >= 0 && start < size ? row : (Range){0, 0};
    }
    double enter = -start / slope;
    double leave = (size - start) / slope;
    return slope > 0 ? covered(enter, leave, row) : covered(leave, enter, row);
}

static int64_t fixed_within(double position, double size) {
    position += TIE_BIAS;
    if (!(position > 0)) {
        return 0;
    }
    return position < size ? (int64_t)(position * FIXED_ONE) : (int64_t)size * FIXED_ONE - 1;
}

/* Both ends are kept inside the source, so no step between them can leave it. */
static Walk walk_along(Range row, double start, double slope, double size) {
    int64_t first = fixed_within(start + slope * (row.first + 0.5), size);
    int64_t last = fixed_within(start + slope * (row.end - 0.5), size);
    int32_t steps = row.end - row.first - 1;
    return (Walk){first, last != first ? (last - first) / steps : 0};
}

void render_line(const DrawCommand *command, Colour tint, SourceLine *line, Colour *target, size_t count,
                 const Spans *spans) {
    Colour gathered[GATHER_PIXELS];
    for (size_t done = 0; done < count; done += GATHER_PIXELS) {
        size_t batch = count - done < GATHER_PIXELS ? count - done : GATHER_PIXELS;
        spans->gather(gathered, batch, line);
        for (size_t index = 0; command->silhouette && index < batch; index++) {
            gathered[index] = (Colour){UINT8_MAX, UINT8_MAX, UINT8_MAX, gathered[index].alpha};
        }
        spans->blend(target + done, gathered, batch, tint, command->blend);
        line->across.position += (int64_t)batch * line->across.step;
        line->down.position += (int64_t)batch * line->down.step;
    }
}

static void draw_row(const Sampler *sampler, Colour *line, int32_t y, Range row) {
    const Transform *inverse = &sampler->inverse;
    Box source = sampler->command->source;
    double start_u = inverse->xy * (y + 0.5) + inverse->x;
    double start_v = inverse->yy * (y + 0.5) + inverse->y;
    if (!transform_is_upright(inverse)) {
        row = narrow(narrow(row, start_u, inverse->xx, source.width), start_v, inverse->yx, source.height);
    }
    if (row.first >= row.end) {
        return;
    }
    size_t count = (size_t)(row.end - row.first);
    const DrawCommand *command = sampler->command;
    if (sampler->corner == NULL) {
        sampler->spans->blend_colour(line + row.first, count, command->tint, command->blend);
        return;
    }
    SourceLine sampled = {sampler->corner, sampler->stride,
                          walk_along(row, start_u, inverse->xx, source.width),
                          walk_along(row, start_v, inverse->yx, source.height)};
    render_line(command, command->tint, &sampled, line + row.first, count, sampler->spans);
}

static bool is_plain_copy(const Transform *transform) {
    return transform->xx == 1 && transform->yy == 1 && transform->xy == 0 && transform->yx == 0 &&
           transform->x == floor(transform->x) && transform->y == floor(transform->y);
}

static inline bool lies_inside(Box box, const Image *image) {
    return box.x >= 0 && box.y >= 0 && box.x + box.width <= image->width &&
           box.y + box.height <= image->height;
}

static void render_quad(const DrawCommand *command, Clip clip, const Canvas *canvas) {
    Image *target = canvas->image;
    const Transform *transform = &command->transform;
    Box bounds = picture_bounds(transform, command->source.width, command->source.height);
    Range columns = covered(bounds.x, bounds.x + bounds.width, (Range){clip.left, clip.right});
    Range rows = covered(bounds.y, bounds.y + bounds.height, (Range){clip.top, clip.bottom});
    if (rows.first >= rows.end || columns.first >= columns.end) {
        return;
    }
    Sampler sampler = {.command = command, .spans = canvas->spans};
    if (command->image != NULL) {
        assert(lies_inside(command->source, command->image));
        sampler.stride = (size_t)command->image->width;
        sampler.corner =
            command->image->pixels + (size_t)command->source.y * sampler.stride + (size_t)command->source.x;
    }
    if (sampler.corner != NULL && !command->silhouette && is_plain_copy(transform)) {
        const Colour *source = sampler.corner + (columns.first - (int32_t)transform->x);
        for (int32_t y = rows.first; y < rows.end; y++) {
            canvas->spans->blend(target->pixels + (size_t)y * target->width + columns.first,
                                 source + (y - (int32_t)transform->y) * sampler.stride,
                                 (size_t)(columns.end - columns.first), command->tint, command->blend);
        }
        return;
    }
    sampler.inverse = transform_inverse(transform);
    for (int32_t y = rows.first; y < rows.end; y++) {
        draw_row(&sampler, target->pixels + (size_t)y * target->width, y, columns);
    }
}

void render_band(const DrawList *list, const Canvas *canvas, int32_t top, int32_t bottom) {
    Image *target = canvas->image;
    size_t width = (size_t)target->width;
    pixels_set(target->pixels + (size_t)top * width, (size_t)(bottom - top) * width, list->background);
    for (size_t index = 0; index < list->commands.count; index++) {
        const DrawCommand *command = &list->commands.items[index];
        Clip clip = clip_intersection(command->clip, (Clip){0, top, target->width, bottom});
        switch (command->kind) {
        case DRAW_QUAD:
            render_quad(command, clip, canvas);
            break;
        case DRAW_PATCHES:
            render_patches(command, clip, list->patches.items, canvas);
            break;
        case DRAW_LIGHT:
            render_light(command, clip, list->patches.items, target);
            break;
        }
    }
}

bool draw_list_render(const DrawList *list, Image *target, const Diagnostics *diagnostics) {
    if (list->failed) {
        return diagnose_out_of_memory(diagnostics);
    }
    if (target->pixels == NULL || target->width != list->size.width || target->height != list->size.height) {
        image_free(target);
        if (!image_allocate(target, list->size, diagnostics)) {
            return false;
        }
    }
#ifdef __wasm__
    /* With one thread, a plan would only add to the download. */
    render_band(list, &(Canvas){target, fastest_spans()}, 0, target->height);
#else
    render_as_planned(list, target, render_plan(list, os_processor_count()));
#endif
    return true;
}
