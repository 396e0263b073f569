/* Lines, circles and polygons, in screen pixels. Each is cut into rows as it is added, and becomes patches
 * that never overlap: so a translucent shape is even, and every renderer gives it the same pixels. The list's
 * clip and brush apply. Any finite numbers will do, and only what is inside the clip costs time. */
#ifndef RUNTIME_DRAW_SHAPES_H
#define RUNTIME_DRAW_SHAPES_H

#include "runtime/draw/draw_list.h"

typedef struct {
    Colour colour;
    double width; /* of a line or an outline, in whole pixels and at least 1; 0 fills the shape */
} Ink;

/* From one pixel to another, both included. */
void draw_line(DrawList *list, Vector from, Vector to, Ink ink);
/* The outlines of these two lie inside the shape. */
void draw_rectangle(DrawList *list, Box box, Ink ink);
void draw_circle(DrawList *list, Vector centre, double radius, Ink ink);
/* Filled, it covers the pixels whose centres it winds around. Its outline is a line along each edge. */
void draw_polygon(DrawList *list, const Vector *points, size_t count, Ink ink);

#endif
