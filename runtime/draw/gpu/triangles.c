#include "runtime/draw/gpu/triangles.h"

#include "base/vector.h"

#define MOST_CORNERS 8
#define MOST_STRIPS 3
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

/* Some columns or rows of an upright picture: where their two edges lie on the screen, and the places on the
 * screen from which those take their places in the source. */
typedef struct {
    double edges[2];
    double samples[2];
} Strip;

/* Where a column or row of the screen lies in the source. */
typedef struct {
    double start;
    double slope;
    double length; /* of the source */
} Mapping;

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
            add_corner(&kept, advance(from, subtract(to, from), from_depth / (from_depth - to_depth)));
        }
    }
    return kept;
}

static Outline turned_outline(const Transform *transform, Vector size, Clip clip) {
    Outline outline = {{transformed(transform, (Vector){0, 0}), transformed(transform, (Vector){size.x, 0}),
                        transformed(transform, size), transformed(transform, (Vector){0, size.y})},
                       4};
    outline = cut(&outline, (Vector){1, 0}, clip.left);
    outline = cut(&outline, (Vector){0, 1}, clip.top);
    outline = cut(&outline, (Vector){-1, 0}, -clip.right);
    return cut(&outline, (Vector){0, -1}, -clip.bottom);
}

static float within_source(double position, double length) {
    return (float)clamp(position + TIE_BIAS, SOURCE_MARGIN, length - SOURCE_MARGIN);
}

static GpuVertex vertex_at(Vector place, Vector source, Vector size) {
    return (GpuVertex){.x = (float)place.x,
                       .y = (float)place.y,
                       .u = within_source(source.x, size.x),
                       .v = within_source(source.y, size.y)};
}

static size_t add_fan(GpuVertex *vertices, const GpuVertex *corners, size_t corner_count) {
    size_t count = 0;
    for (size_t index = 2; index < corner_count; index++) {
        vertices[count++] = corners[0];
        vertices[count++] = corners[index - 1];
        vertices[count++] = corners[index];
    }
    return count;
}

static size_t turned_triangles(const Transform *transform, Vector size, Clip clip, GpuVertex *vertices) {
    Outline outline = turned_outline(transform, size, clip);
    Transform inverse = transform_inverse(transform);
    GpuVertex corners[MOST_CORNERS];
    for (size_t index = 0; index < outline.count; index++) {
        corners[index] =
            vertex_at(outline.corners[index], transformed(&inverse, outline.corners[index]), size);
    }
    return add_fan(vertices, corners, outline.count);
}

/* Whether within_source would move an edge there. In a source of one pixel that does no harm. */
static bool overhangs(Mapping mapping, double edge) {
    double position = mapping.start + mapping.slope * edge + TIE_BIAS;
    return mapping.length > 1 && (position < SOURCE_MARGIN || position > mapping.length - SOURCE_MARGIN);
}

static Strip strip_of_one(double centre) {
    return (Strip){{centre - REACH, centre + REACH}, {centre, centre}};
}

/* Moving an edge into the source would stretch all that lies between the two. So an outer pixel whose edge
 * overhangs gets a strip of its own. */
static size_t cut_into_strips(double from, double to, Mapping mapping, Strip strips[MOST_STRIPS]) {
    double first = from + 0.5;
    double last = to - 0.5;
    size_t count = 0;
    if (first <= last && overhangs(mapping, first - REACH)) {
        strips[count++] = strip_of_one(first++);
    }
    if (first <= last && overhangs(mapping, last + REACH)) {
        strips[count++] = strip_of_one(last--);
    }
    if (first <= last) {
        strips[count++] = (Strip){{first - REACH, last + REACH}, {first - REACH, last + REACH}};
    }
    return count;
}

static size_t add_crossing(GpuVertex *vertices, const Strip *across, const Strip *down,
                           const Transform *inverse, Vector size) {
    GpuVertex corners[4];
    for (size_t index = 0; index < COUNT_OF(corners); index++) {
        bool is_right = index == 1 || index == 2;
        bool is_bottom = index >= 2;
        Vector source = transformed(inverse, (Vector){across->samples[is_right], down->samples[is_bottom]});
        corners[index] = vertex_at((Vector){across->edges[is_right], down->edges[is_bottom]}, source, size);
    }
    return add_fan(vertices, corners, COUNT_OF(corners));
}

static size_t upright_triangles(const Transform *transform, Vector size, Clip clip, GpuVertex *vertices) {
    Box bounds = picture_bounds(transform, size.x, size.y);
    Transform inverse = transform_inverse(transform);
    bool swaps_axes = transform->xx == 0;
    Mapping to_u = {inverse.x, swaps_axes ? inverse.xy : inverse.xx, size.x};
    Mapping to_v = {inverse.y, swaps_axes ? inverse.yx : inverse.yy, size.y};
    Strip columns[MOST_STRIPS];
    Strip rows[MOST_STRIPS];
    size_t column_count = cut_into_strips(greater(snap_to_pixel(bounds.x), clip.left),
                                          lesser(snap_to_pixel(bounds.x + bounds.width), clip.right),
                                          swaps_axes ? to_v : to_u, columns);
    size_t row_count = cut_into_strips(greater(snap_to_pixel(bounds.y), clip.top),
                                       lesser(snap_to_pixel(bounds.y + bounds.height), clip.bottom),
                                       swaps_axes ? to_u : to_v, rows);
    size_t count = 0;
    for (size_t row = 0; row < row_count; row++) {
        for (size_t column = 0; column < column_count; column++) {
            count += add_crossing(vertices + count, &columns[column], &rows[row], &inverse, size);
        }
    }
    return count;
}

size_t picture_triangles(const Transform *transform, Vector size, Clip clip,
                         GpuVertex vertices[MOST_PICTURE_VERTICES]) {
    return transform_is_upright(transform) ? upright_triangles(transform, size, clip, vertices)
                                           : turned_triangles(transform, size, clip, vertices);
}
