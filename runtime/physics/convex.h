/* Convex pieces, and what happens when one moves against another.
 *
 * The positions at which a moving piece would overlap a fixed one form a convex region, bounded by one plane
 * for each edge of either. Every question here is asked of that region, a Barrier, about a single point. */
#ifndef RUNTIME_PHYSICS_CONVEX_H
#define RUNTIME_PHYSICS_CONVEX_H

#include "base/vector.h"
#include "formats/geometry/outline.h"

/* Pieces that overlap by less than this many pixels only touch. It is well above the rounding error at the
 * largest coordinate, which is why a body glides over the seam between two flush pieces. */
#define SKIN (1.0 / 65536)

typedef struct {
    Bounds bounds;
    size_t count;                    /* 0: the piece is its bounds */
    Vector points[PIECE_MAX_POINTS]; /* clockwise on the screen */
} Convex;

/* Past any place that an entity can reach, and small enough for every product to stay finite. */
#define MAX_PIECE_COORDINATE 1e15

static inline bool bounds_are_usable(Bounds bounds) {
    return bounds.left < bounds.right && bounds.top < bounds.bottom && bounds.left > -MAX_PIECE_COORDINATE &&
           bounds.top > -MAX_PIECE_COORDINATE && bounds.right < MAX_PIECE_COORDINATE &&
           bounds.bottom < MAX_PIECE_COORDINATE;
}

/* The greatest dot(point, direction) among its points. */
double convex_reach(const Convex *piece, Vector direction);

/* An outline as collision sees it: a box, or else the compiler's pieces. */
typedef struct {
    bool is_box;
    Box box;
    ConvexPieceList pieces;
} Figure;

Figure figure_of_outline(const Outline *outline, ConvexPieceList pieces);
size_t figure_piece_count(const Figure *figure);
/* False for a piece without area, or one that no compiler would write. */
bool figure_piece(const Figure *figure, size_t index, const Transform *transform, Convex *piece);
Bounds figure_bounds(const Figure *figure, const Transform *transform); /* may be empty */

/* A position is on the free side where dot(normal, position) >= offset. */
typedef struct {
    Vector normal;
    double offset;
} Plane;

typedef struct {
    size_t count;
    size_t face_count; /* the planes after these are the moving piece's slanted edges */
    Plane planes[4 + 2 * PIECE_MAX_POINTS];
} Barrier;

/* `moving` is relative to its position. */
void barrier_between(const Convex *moving, const Convex *fixed, Barrier *barrier);

static inline void barrier_between_boxes(Bounds moving, Bounds fixed, Barrier *barrier) {
    barrier->planes[0] = (Plane){{0, -1}, moving.bottom - fixed.top};
    barrier->planes[1] = (Plane){{-1, 0}, moving.right - fixed.left};
    barrier->planes[2] = (Plane){{1, 0}, fixed.right - moving.left};
    barrier->planes[3] = (Plane){{0, 1}, fixed.bottom - moving.top};
    barrier->count = 4;
    barrier->face_count = 4;
}

/* How far inside the position is, or a negative number; and the plane that is the shortest way out. */
double barrier_depth(const Barrier *barrier, Vector position, Plane *nearest);
/* How far a position inside must go along `direction` to be outside. */
double barrier_exit(const Barrier *barrier, Vector position, Vector direction);

typedef enum {
    PASSAGE_CLEAR,
    PASSAGE_ENTERS,
    PASSAGE_STARTS_INSIDE
} Passage;

typedef struct {
    /* The part of the motion after which the skin is pierced. Of two pieces that are touched at once, a face
     * is pierced no later than the corner of its neighbour, so the earliest entry is never a seam. */
    double time;
    Plane plane;
} Entry;

/* Fills in the entry for PASSAGE_ENTERS only. */
Passage barrier_pass(const Barrier *barrier, Vector position, Vector motion, Entry *entry);

/* Negative on the blocked side. */
static inline double plane_gap(Plane plane, Vector position) {
    return dot(plane.normal, position) - plane.offset;
}

/* The part of a motion into the plane after which it touches. */
static inline double plane_time(Plane plane, Vector position, Vector motion) {
    return clamp(plane_gap(plane, position) / -dot(plane.normal, motion), 0, 1);
}

/* The nearest position on the plane, without rounding if the plane is level or upright. Adding 0 turns -0,
 * which a script would print as such, into 0. */
static inline Vector plane_project(Plane plane, Vector position) {
    if (plane.normal.x == 0) {
        return (Vector){position.x, plane.offset * plane.normal.y + 0.0};
    }
    if (plane.normal.y == 0) {
        return (Vector){plane.offset * plane.normal.x + 0.0, position.y};
    }
    return advance(position, plane.normal, -plane_gap(plane, position));
}

#endif
