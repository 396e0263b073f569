/* Ellipses and curves as polygons. Only arithmetic and square roots are used, which every machine rounds
 * alike; sine and cosine differ from one C library to the next. */
#ifndef FORMATS_GEOMETRY_FLATTEN_H
#define FORMATS_GEOMETRY_FLATTEN_H

#include "formats/fields/values.h"

/* These fail only when memory runs out. */

/* The polygon touches all four sides of `bounds`. */
bool flatten_ellipse(Arena *arena, Box bounds, VectorList *polygon);
/* Takes 3n + 1 control points, and closes the polygon along the level of the curve's lowest point. */
bool flatten_curve(Arena *arena, VectorList controls, VectorList *polygon);

#endif
