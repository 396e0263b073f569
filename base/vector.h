/* Arithmetic on vectors and axis-aligned bounds. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include <math.h>
#include <stdbool.h>

#include "base/geometry.h"

typedef struct {
    double left;
    double top;
    double right;
    double bottom;
} Bounds;

#define EMPTY_BOUNDS ((Bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* Unlike fmin and fmax, these compile to one instruction. They give `second` if either is NaN. */
static inline double lesser(double first, double second) {
    return first < second ? first : second;
}

static inline double greater(double first, double second) {
    return first > second ? first : second;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

/* Any number, made safe: NaN and -0 become 0. */
static inline double within(double value, double most) {
    return isnan(value) ? 0 : clamp(value, -most, most) + 0.0;
}

static inline Vector add(Vector first, Vector second) {
    return (Vector){first.x + second.x, first.y + second.y};
}

static inline Vector subtract(Vector first, Vector second) {
    return (Vector){first.x - second.x, first.y - second.y};
}

static inline Vector scaled(Vector vector, double factor) {
    return (Vector){vector.x * factor, vector.y * factor};
}

static inline Vector advance(Vector from, Vector direction, double amount) {
    return add(from, scaled(direction, amount));
}

static inline double dot(Vector first, Vector second) {
    return first.x * second.x + first.y * second.y;
}

static inline double length_of(Vector vector) {
    return sqrt(dot(vector, vector));
}

static inline bool is_zero(Vector vector) {
    return vector.x == 0 && vector.y == 0;
}

/* Zero stays zero. */
static inline Vector direction_of(Vector vector) {
    double length = length_of(vector);
    return length > 0 ? (Vector){vector.x / length, vector.y / length} : (Vector){0, 0};
}

/* The vector without its part along `direction`, which has length 1. */
static inline Vector without(Vector vector, Vector direction) {
    return advance(vector, direction, -dot(vector, direction));
}

static inline Vector transformed(const Transform *transform, Vector point) {
    return (Vector){transform->x + (transform->xx * point.x + transform->xy * point.y),
                    transform->y + (transform->yx * point.x + transform->yy * point.y)};
}

static inline Transform transform_then(Transform first, Transform second) {
    Vector origin = transformed(&second, (Vector){first.x, first.y});
    return (Transform){.xx = second.xx * first.xx + second.xy * first.yx,
                       .xy = second.xx * first.xy + second.xy * first.yy,
                       .yx = second.yx * first.xx + second.yy * first.yx,
                       .yy = second.yx * first.xy + second.yy * first.yy,
                       .x = origin.x,
                       .y = origin.y};
}

static inline bool bounds_are_empty(Bounds bounds) {
    return !(bounds.left <= bounds.right && bounds.top <= bounds.bottom);
}

static inline Bounds bounds_moved(Bounds bounds, Vector shift) {
    return (Bounds){bounds.left + shift.x, bounds.top + shift.y, bounds.right + shift.x,
                    bounds.bottom + shift.y};
}

static inline Bounds bounds_union(Bounds first, Bounds second) {
    return (Bounds){lesser(first.left, second.left), lesser(first.top, second.top),
                    greater(first.right, second.right), greater(first.bottom, second.bottom)};
}

static inline Bounds bounds_with_point(Bounds bounds, Vector point) {
    return bounds_union(bounds, (Bounds){point.x, point.y, point.x, point.y});
}

static inline Bounds bounds_swept(Bounds bounds, Vector motion) {
    return bounds_union(bounds, bounds_moved(bounds, motion));
}

static inline Bounds bounds_grown(Bounds bounds, double margin) {
    return (Bounds){bounds.left - margin, bounds.top - margin, bounds.right + margin, bounds.bottom + margin};
}

/* Touching counts. */
static inline bool bounds_meet(Bounds first, Bounds second) {
    return first.left <= second.right && second.left <= first.right && first.top <= second.bottom &&
           second.top <= first.bottom;
}

#endif
