/* Turning the outlines that people write into the convex pieces that collision needs. */
#ifndef FORMATS_GEOMETRY_OUTLINE_H
#define FORMATS_GEOMETRY_OUTLINE_H

#include "formats/fields/values.h"

/* A record that embeds one takes its keys as its own, and at most one of them. */
typedef struct {
    Box *box;
    Box *ellipse; /* its bounding box */
    VectorList polygon;
    VectorList curve; /* cubic Bezier segments (3n + 1 points), solid down to their lowest point */
} Outline;

typedef struct {
    VectorList points;
} ConvexPiece;
typedef LIST_OF(ConvexPiece) ConvexPieceList;

/* No piece has more points than this. They run clockwise on the screen. */
#define PIECE_MAX_POINTS 32

/* Gives no pieces for a box or an empty outline. Reports, at the origin's key, a polygon or curve that
 * crosses itself or has no area. */
bool outline_split(Arena *arena, const Outline *outline, Origin origin, ConvexPieceList *pieces,
                   const Diagnostics *diagnostics);

#endif
