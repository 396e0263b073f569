#include "runtime/physics/convex.h"

static bool place_polygon(const Vector *points, size_t count, const Transform *transform, Convex *piece) {
    if (count < 3 || count > PIECE_MAX_POINTS) {
        return false;
    }
    double determinant = transform->xx * transform->yy - transform->yx * transform->xy;
    piece->count = count;
    piece->bounds = EMPTY_BOUNDS;
    for (size_t index = 0; index < count; index++) {
        piece->points[index] = transformed(transform, points[determinant < 0 ? count - 1 - index : index]);
        piece->bounds = bounds_with_point(piece->bounds, piece->points[index]);
    }
    return determinant != 0 && bounds_are_usable(piece->bounds);
}

static bool place_box(Box box, const Transform *transform, Convex *piece) {
    Vector near = {box.x, box.y};
    Vector far = {box.x + box.width, box.y + box.height};
    if (!(box.width > 0 && box.height > 0)) {
        return false;
    }
    if (transform->xx != 0 && transform->yx != 0) {
        return place_polygon((Vector[]){near, {far.x, near.y}, far, {near.x, far.y}}, 4, transform, piece);
    }
    near = transformed(transform, near);
    piece->count = 0;
    piece->bounds = bounds_with_point((Bounds){near.x, near.y, near.x, near.y}, transformed(transform, far));
    return bounds_are_usable(piece->bounds);
}

Figure figure_of_outline(const Outline *outline, ConvexPieceList pieces) {
    return outline->box ? (Figure){.is_box = true, .box = *outline->box} : (Figure){.pieces = pieces};
}

size_t figure_piece_count(const Figure *figure) {
    return figure->is_box ? 1 : figure->pieces.count;
}

bool figure_piece(const Figure *figure, size_t index, const Transform *transform, Convex *piece) {
    if (figure->is_box) {
        return place_box(figure->box, transform, piece);
    }
    VectorList points = figure->pieces.items[index].points;
    return place_polygon(points.items, points.count, transform, piece);
}

Bounds figure_bounds(const Figure *figure, const Transform *transform) {
    Bounds bounds = EMPTY_BOUNDS;
    Convex piece;
    for (size_t index = 0; index < figure_piece_count(figure); index++) {
        if (figure_piece(figure, index, transform, &piece)) {
            bounds = bounds_union(bounds, piece.bounds);
        }
    }
    return bounds;
}

double convex_reach(const Convex *piece, Vector direction) {
    if (piece->count == 0) {
        return direction.x * (direction.x > 0 ? piece->bounds.right : piece->bounds.left) +
               direction.y * (direction.y > 0 ? piece->bounds.bottom : piece->bounds.top);
    }
    double reach = -INFINITY;
    for (size_t index = 0; index < piece->count; index++) {
        reach = greater(dot(piece->points[index], direction), reach);
    }
    return reach;
}

/* Level and upright edges are left out, as the planes of the bounds stand for them. */
static void add_slanted_planes(Barrier *barrier, const Convex *piece, const Convex *other, double sign) {
    for (size_t index = 0; index < piece->count; index++) {
        Vector corner = piece->points[index];
        Vector edge = subtract(piece->points[index + 1 < piece->count ? index + 1 : 0], corner);
        /* Rounding may have turned a very short edge any way. */
        if (edge.x == 0 || edge.y == 0 || dot(edge, edge) < SKIN * SKIN) {
            continue;
        }
        Vector outward = direction_of((Vector){edge.y, -edge.x});
        double offset = convex_reach(piece, outward) + convex_reach(other, scaled(outward, -1));
        barrier->planes[barrier->count++] = (Plane){scaled(outward, sign), offset};
    }
}

void barrier_between(const Convex *moving, const Convex *fixed, Barrier *barrier) {
    barrier_between_boxes(moving->bounds, fixed->bounds, barrier);
    add_slanted_planes(barrier, fixed, moving, 1);
    barrier->face_count = barrier->count;
    add_slanted_planes(barrier, moving, fixed, -1);
}

double barrier_depth(const Barrier *barrier, Vector position, Plane *nearest) {
    double depth = INFINITY;
    *nearest = barrier->planes[0];
    for (size_t index = 0; index < barrier->count; index++) {
        double below = -plane_gap(barrier->planes[index], position);
        if (below < depth) {
            depth = below;
            *nearest = barrier->planes[index];
        }
    }
    return depth;
}

double barrier_exit(const Barrier *barrier, Vector position, Vector direction) {
    double distance = INFINITY;
    for (size_t index = 0; index < barrier->count; index++) {
        double opening = dot(barrier->planes[index].normal, direction);
        if (opening > 0) {
            distance = lesser(-plane_gap(barrier->planes[index], position) / opening, distance);
        }
    }
    return distance;
}

/* A pointed body whose tip lands exactly on a seam meets the corners of both pieces with its own edges. It
 * touches their faces too, and those are what it should slide along. */
static Plane prefer_face(const Barrier *barrier, Plane edge, Vector position, Vector motion) {
    Vector contact = advance(position, motion, plane_time(edge, position, motion));
    for (size_t index = 0; index < barrier->face_count; index++) {
        Plane face = barrier->planes[index];
        if (dot(face.normal, motion) < 0 && plane_gap(face, contact) >= -SKIN) {
            return face;
        }
    }
    return edge;
}

Passage barrier_pass(const Barrier *barrier, Vector position, Vector motion, Entry *entry) {
    const Plane *last_crossed = NULL;
    double enters = 0;
    double leaves = 1;
    for (size_t index = 0; index < barrier->count; index++) {
        const Plane *plane = &barrier->planes[index];
        double gap = plane_gap(*plane, position) + SKIN;
        double closing = -dot(plane->normal, motion);
        if (gap < 0) {
            leaves = closing < 0 ? lesser(gap / closing, leaves) : leaves;
        } else if (closing <= gap) {
            return PASSAGE_CLEAR;
        } else if (!last_crossed || gap / closing > enters) {
            enters = gap / closing;
            last_crossed = plane;
        }
    }
    if (!last_crossed) {
        return PASSAGE_STARTS_INSIDE;
    }
    if (enters >= leaves) {
        return PASSAGE_CLEAR;
    }
    bool is_face = last_crossed < barrier->planes + barrier->face_count;
    *entry = (Entry){enters, is_face ? *last_crossed : prefer_face(barrier, *last_crossed, position, motion)};
    return PASSAGE_ENTERS;
}
