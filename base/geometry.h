/* Points, boxes and transforms of the plane. y points down. Arithmetic on them is in vector.h. */
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include <math.h>
#include <stdint.h>

#define PI 3.14159265358979323846
#define SQRT_HALF 0.70710678118654752440

typedef struct {
    double x;
    double y;
} Vector;

typedef struct {
    int32_t width;
    int32_t height;
} Size;

typedef struct {
    double x;
    double y;
    double width;
    double height;
} Box;

/* Takes (u, v) to (xx * u + xy * v + x, yx * u + yy * v + y). */
typedef struct {
    double xx;
    double xy;
    double x;
    double yx;
    double yy;
    double y;
} Transform;

/* The nearest whole pixel. Halves go up, so the result does not depend on which side of 0 they lie. */
static inline double snap_to_pixel(double position) {
    return floor(position + 0.5);
}

/* The cosine and sine of a clockwise angle. Quarter turns are exact, so that a box stays a box and a sprite
 * stays on whole pixels. An angle that is not finite counts as 0. */
Vector direction_of_degrees(double degrees);

#endif
