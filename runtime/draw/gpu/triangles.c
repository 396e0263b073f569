#include "runtime/draw/gpu/triangles.h"

#include "base/vector.h"

#define MOST_CORNERS 8
/* An upright picture reaches this far past the centres of its outer pixels. Every GPU can place a corner
 * there exactly, and its own rule for a centre on an edge never applies. */
#define REACH 0.125
/* A centre between two source pixels takes the later, as in software. It is more than a float's error. */
#define TIE_BIAS (1.0 / 512)
/* GPUs round a position in a texture to as few as eight bits of a pixel. */
#define SOURCE_MARGIN (1.0 / 128)

typedef struct {
    Vector corners[MOST_CORNERS];
    size_t count;
} Outline;

static Outline upright_outline(Box bounds, Clip clip) {
    double left = greater(snap_to_pixel(bounds.x), clip.left) + 0.5 - REACH;
    double top = greater(snap_to_pixel(bounds.y), clip.top) + 0.5 - REACH;
    double right = lesser(snap_to_pixel(bounds.x + bounds.width), clip.right) - 0.5 + REACH;
    double bottom = lesser(snap_to_pixel(bounds.y + bounds.height), clip.bottom) - 0.5 + REACH;
    return (Outline){{{left, top}, {right, top}, {right, bottom}, {left, bottom}},
                     left < right && top < bottom ? 4 : 0};
}

static void add_corner(Outline *outline, Vector corner) {
    /* Rounding can make a sliver cross a line more than twice. */
    if (outline->count < MOST_CORNERS) {
        outline->corners[outline->count++] = corner;
    }
}

/* Keeps the part that lies at least `least` along the normal. */
static Outline cut(const Outline *outline, Vector normal, double least) {
    Outline kept = {0};
    for (size_t index = 0; index < outline->count; index++) {
        Vector from = outline->corners[index];
        Vector to = outline->corners[(index + 1) % outline->count];
        double from_depth = dot(from, normal) - least;
        double to_depth = dot(to, normal) - least;
        if (from_depth >= 0) {
            add_corner(&kept, from);
        }
        if ((from_depth >= 0) != (to_depth >= 0)) {
            add_corner(&kept, add(from, scaled(subtract(to, from), from_depth / (from_depth - to_depth))));
        }
    }
    return kept;
}

static Vector placed(const Transform *transform, Vector point) {
    return (Vector){transform->x + transform->xx * point.x + transform->xy * point.y,
                    transform->y + transform->yx * point.x + transform->yy * point.y};
}

static Outline turned_outline(const Transform *transform, Vector size, Clip clip) {
    Outline outline = {{placed(transform, (Vector){0, 0}), placed(transform, (Vector){size.x, 0}),
                        placed(transform, size), placed(transform, (Vector){0, size.y})},
                       4};
    outline = cut(&outline, (Vector){1, 0}, clip.left);
    outline = cut(&outline, (Vector){0, 1}, clip.top);
    outline = cut(&outline, (Vector){-1, 0}, -clip.right);
    return cut(&outline, (Vector){0, -1}, -clip.bottom);
}

static float within_source(double position, double length) {
    return (float)clamp(position + TIE_BIAS, SOURCE_MARGIN, length - SOURCE_MARGIN);
}

size_t picture_triangles(const Transform *transform, Vector size, Clip clip,
                         GpuVertex vertices[MOST_PICTURE_VERTICES]) {
    Outline outline = transform_is_upright(transform)
                          ? upright_outline(picture_bounds(transform, size.x, size.y), clip)
                          : turned_outline(transform, size, clip);
    Transform inverse = transform_inverse(transform);
    GpuVertex corners[MOST_CORNERS];
    size_t count = 0;
    for (size_t index = 0; index < outline.count; index++) {
        Vector corner = outline.corners[index];
        Vector source = placed(&inverse, corner);
        corners[index] = (GpuVertex){.x = (float)corner.x,
                                     .y = (float)corner.y,
                                     .u = within_source(source.x, size.x),
                                     .v = within_source(source.y, size.y)};
        if (index >= 2) {
            vertices[count++] = corners[0];
            vertices[count++] = corners[index - 1];
            vertices[count++] = corners[index];
        }
    }
    return count;
}
