#include "formats/geometry/flatten.h"

#include "base/vector.h"
#include <math.h>

/* How far a polygon may stray from the true line, in pixels, until the caps below take over. */
#define TOLERANCE 0.25
#define MIN_ELLIPSE_POINTS 16
#define MAX_ELLIPSE_POINTS 256
#define MAX_SEGMENT_STEPS 64
#define MAX_CURVE_STEPS 4096

static size_t count_ellipse_points(Box bounds) {
    double radius = fmax(bounds.width, bounds.height) / 2;
    size_t count = MIN_ELLIPSE_POINTS;
    /* A chord strays by radius * (1 - cos(pi / count)), which is just under 5 * radius / count^2. */
    while (count < MAX_ELLIPSE_POINTS && 5 * radius > TOLERANCE * (double)(count * count)) {
        count *= 2;
    }
    return count;
}

/* `count` is a power of two, so halving arcs reaches every point. */
static void fill_unit_circle(Vector *points, size_t count) {
    points[0] = (Vector){1, 0};
    points[count / 4] = (Vector){0, 1};
    points[count / 2] = (Vector){-1, 0};
    points[count / 4 * 3] = (Vector){0, -1};
    for (size_t arc = count / 4; arc > 1; arc /= 2) {
        for (size_t start = 0; start < count; start += arc) {
            points[start + arc / 2] = direction_of(add(points[start], points[(start + arc) % count]));
        }
    }
}

bool flatten_ellipse(Arena *arena, Box bounds, VectorList *polygon) {
    size_t count = count_ellipse_points(bounds);
    Vector *points = arena_allocate(arena, count, sizeof *points);
    if (!points) {
        return false;
    }
    fill_unit_circle(points, count);
    for (size_t index = 0; index < count; index++) {
        points[index].x = bounds.x + (points[index].x + 1) / 2 * bounds.width;
        points[index].y = bounds.y + (points[index].y + 1) / 2 * bounds.height;
    }
    *polygon = (VectorList){points, count};
    return true;
}

static double bend_at(const Vector *three) {
    return length_of(add(advance(three[0], three[1], -2), three[2]));
}

/* Wang's bound on the even steps that keep a cubic within the tolerance. */
static size_t count_steps(const Vector *four, size_t most) {
    double steps = ceil(sqrt(0.75 * fmax(bend_at(four), bend_at(four + 1)) / TOLERANCE));
    return (size_t)fmin(fmax(steps, 1), (double)most);
}

static Vector blend(Vector from, Vector target, double part) {
    return advance(from, subtract(target, from), part);
}

static Vector point_on_segment(const Vector *four, double part) {
    Vector middle = blend(four[1], four[2], part);
    return blend(blend(blend(four[0], four[1], part), middle, part),
                 blend(middle, blend(four[2], four[3], part), part), part);
}

bool flatten_curve(Arena *arena, VectorList controls, VectorList *polygon) {
    size_t segments = (controls.count - 1) / 3;
    size_t most = MAX_SEGMENT_STEPS;
    while (most > 1 && most * segments > MAX_CURVE_STEPS) {
        most /= 2;
    }
    Vector *points = arena_allocate(arena, segments * most + 3, sizeof *points);
    if (!points) {
        return false;
    }
    size_t count = 0;
    for (size_t segment = 0; segment < segments; segment++) {
        const Vector *four = &controls.items[segment * 3];
        size_t steps = count_steps(four, most);
        for (size_t step = 0; step < steps; step++) {
            points[count++] = point_on_segment(four, (double)step / (double)steps);
        }
    }
    Vector last = controls.items[segments * 3];
    points[count++] = last;
    double lowest = last.y;
    for (size_t index = 0; index < count; index++) {
        lowest = points[index].y > lowest ? points[index].y : lowest;
    }
    points[count++] = (Vector){last.x, lowest};
    points[count++] = (Vector){points[0].x, lowest};
    *polygon = (VectorList){points, count};
    return true;
}
