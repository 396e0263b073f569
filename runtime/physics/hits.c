/* Where bodies meet tiles and shapes. A sweep says only when, and at what normal. The point and the tile are
 * looked for afterwards, and only for an entity that hears hits. */
#include "base/sort.h"
#include "runtime/physics/internal.h"

/* Pieces this near to each other touch, and corners this near to a plane lie in it. */
#define TOUCH (1.0 / 256)
#define SAME_COSINE 0.9999

typedef struct {
    double low;
    double high;
} Interval;

/* Where along the tangent the piece's corner or edge lies that is furthest in a direction. */
static Interval front_of(const Convex *piece, Vector direction, Vector tangent) {
    Bounds box = piece->bounds;
    Vector corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    const Vector *points = piece->count > 0 ? piece->points : corners;
    double reach = convex_reach(piece, direction);
    Interval front = {INFINITY, -INFINITY};
    for (size_t index = 0; index < (piece->count > 0 ? piece->count : COUNT_OF(corners)); index++) {
        if (dot(points[index], direction) >= reach - TOUCH) {
            front.low = lesser(front.low, dot(points[index], tangent));
            front.high = greater(front.high, dot(points[index], tangent));
        }
    }
    return front;
}

/* Of the solids that a hull touches, the one that has the surface and shares most of it with the hull. */
typedef struct {
    const Hull *hull;
    Vector position;
    PlacedCell at; /* of the solid that is being visited */
    bool found;
    bool has_surface;
    double shared;
    Hit hit;
} Touch;

static void touch_piece(Touch *touch, const Convex *piece, const Solid *solid) {
    Vector normal = touch->hit.normal;
    Barrier barrier;
    barrier_between(piece, &solid->piece, &barrier);
    Entry entry;
    Passage passage = barrier_pass(&barrier, touch->position, scaled(normal, -TOUCH), &entry);
    if (passage == PASSAGE_CLEAR || (passage == PASSAGE_STARTS_INSIDE && solid->one_way)) {
        return;
    }
    if (passage == PASSAGE_STARTS_INSIDE) {
        barrier_depth(&barrier, touch->position, &entry.plane);
    }
    bool has_surface = dot(entry.plane.normal, normal) >= SAME_COSINE;
    Vector tangent = {-normal.y, normal.x};
    Interval own = front_of(piece, scaled(normal, -1), tangent);
    Interval other = front_of(&solid->piece, normal, tangent);
    double low = greater(own.low + dot(touch->position, tangent), other.low);
    double high = lesser(own.high + dot(touch->position, tangent), other.high);
    if (touch->found && (has_surface == touch->has_surface ? high - low <= touch->shared : !has_surface)) {
        return;
    }
    touch->found = true;
    touch->has_surface = has_surface;
    touch->shared = high - low;
    touch->hit.at = touch->at;
    Vector on_surface = scaled(normal, convex_reach(&solid->piece, normal));
    touch->hit.point = advance(on_surface, tangent, clamp((low + high) / 2, other.low, other.high));
}

static void touch_solid(void *context, const Solid *solid) {
    Touch *touch = context;
    Convex piece;
    for (size_t index = 0; index < hull_piece_count(touch->hull); index++) {
        if (hull_piece(touch->hull, index, &piece)) {
            touch_piece(touch, &piece, solid);
        }
    }
}

/* A surface counts once in a step, however many tiles it has and however often it is met. */
void hits_note_stop(const Mover *mover, Vector normal) {
    Physics *physics = mover->physics;
    for (size_t index = mover->first_hit; index < physics->hits.count; index++) {
        if (dot(physics->hits.items[index].normal, normal) >= SAME_COSINE) {
            return;
        }
    }
    Touch touch = {&mover->hull, mover->position,
                   .hit = {mover->body->entity, .normal = normal, .velocity = mover->velocity}};
    Bounds around = bounds_grown(bounds_moved(mover->hull.bounds, mover->position), TOUCH);
    scenery_visit(&physics->scenery, mover->body->layer,
                  &(SolidSearch){around, {0, 0}, touch_solid, &touch, &touch.at});
    if (touch.found) {
        PHYSICS_PUSH(physics, &physics->hits, touch.hit);
    }
}

/* The shortest way out of the piece that a hull is deepest in. */
typedef struct {
    Vector position;
    double depth;
    Vector normal; /* zero if it is in none */
} WayOut;

static void note_depth(void *context, const Barrier *barrier, const Solid *solid) {
    WayOut *way = context;
    Plane nearest;
    double depth = barrier_depth(barrier, way->position, &nearest);
    if (!solid->one_way && depth > way->depth) {
        way->depth = depth;
        way->normal = nearest.normal;
    }
}

static Vector way_out(const Mover *mover) {
    WayOut way = {mover->position, .depth = SKIN};
    mover_probe(mover, &(Probe){&mover->hull, mover->position, {0, 0}, note_depth, &way});
    return way.normal;
}

/* A body that starts inside has a hit if it heads further in, or is still inside at the end. So one that has
 * bounced and comes clear has none. */
void hits_note_passage(Physics *physics, Body *body, Vector from) {
    const Entity *entity = body->entity;
    Mover mover = {
        physics, body, hull_of_body(body), from, entity_velocity(entity), .first_hit = physics->hits.count};
    Vector motion = subtract(entity_position(entity), from);
    Sweep sweep = mover_sweep(&mover, from, motion);
    Vector normal = sweep.started_inside ? way_out(&mover) : sweep.normal;
    if (!sweep.started_inside) {
        mover.position = sweep.end;
    } else if (dot(normal, motion) >= 0) {
        mover.position = entity_position(entity);
        normal = way_out(&mover);
    }
    if (!is_zero(normal)) {
        hits_note_stop(&mover, normal);
    }
}

static int compare_hits(const void *first, const void *second) {
    return entity_compare_ids(&((const Hit *)first)->entity, &((const Hit *)second)->entity);
}

void hits_finish(Physics *physics) {
    sort_stably(physics->hits.items, physics->hits.count, sizeof(Hit), compare_hits);
}

HitList physics_hits(const Physics *physics) {
    return (HitList){physics->hits.items, physics->hits.count};
}
