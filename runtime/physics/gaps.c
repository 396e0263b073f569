/* Entering a gap in the surface that a body slides along. A body as wide as the gap fits it at one place
 * only, where no step is likely to end.
 *
 * So the body is sunk a little into the surface, and taken along it from piece to piece. If it comes free and
 * then meets a wall, all within the step, it would have crossed a gap. */
#include "runtime/physics/internal.h"

#define SINKING (1.0 / 64)
#define MAX_PIECES_CROSSED 64
/* The far side of a gap faces the motion. Anything else is only rough ground. */
#define FACING_COSINE 0.99

typedef struct {
    const Physics *physics;
    Vector position;
    Vector direction;
    Vector normal;
    double exit; /* out of all the solids that it is in; 0 if it is in none */
} Sunk;

static void note_exit(void *context, const Barrier *barrier, const Solid *solid) {
    Sunk *sunk = context;
    Plane nearest;
    double depth = barrier_depth(barrier, sunk->position, &nearest);
    bool bears = !solid->one_way || (stops_one_way(sunk->physics, sunk->normal) && depth <= SINKING + SKIN);
    if (depth > SKIN && bears) {
        sunk->exit = greater(barrier_exit(barrier, sunk->position, sunk->direction), sunk->exit);
    }
}

/* Moves it to where the surface ends, and gives the distance to there, or at least `length`. */
static double find_edge(const Mover *mover, Sunk *sunk, double length) {
    double distance = 0;
    for (int crossed = 0; crossed < MAX_PIECES_CROSSED && distance < length; crossed++) {
        sunk->exit = 0;
        mover_probe(mover, &(Probe){&mover->hull, sunk->position, {0, 0}, note_exit, sunk});
        if (sunk->exit == 0) {
            return distance;
        }
        sunk->position = advance(sunk->position, sunk->direction, sunk->exit);
        distance += sunk->exit;
    }
    return length;
}

/* As in most steps: the body is sunk in one solid box at both ends of its way. */
static bool stays_on_one_box(const Mover *mover, Vector start, Vector along) {
    const Nearby *nearby = &mover->physics->nearby;
    Bounds first = bounds_grown(bounds_moved(mover->hull.bounds, start), -2 * SKIN);
    Bounds last = bounds_moved(first, along);
    for (size_t index = 0; nearby->is_complete && index < nearby->count; index++) {
        const NearbyBox *box = &nearby->boxes[index];
        if (!box->one_way && bounds_meet(box->bounds, first) && bounds_meet(box->bounds, last)) {
            return true;
        }
    }
    return false;
}

bool mover_enter_gap(Mover *mover, Vector normal, Vector *motion) {
    double inwards = -dot(*motion, normal);
    Vector along = without(*motion, normal);
    double sinking = lesser(inwards, SINKING);
    if (inwards <= 4 * SKIN || dot(along, along) <= SKIN * SKIN ||
        stays_on_one_box(mover, advance(mover->position, normal, -sinking), along)) {
        return false;
    }
    double length = length_of(along);
    Sunk sunk = {mover->physics, advance(mover->position, normal, -sinking), direction_of(along), normal, 0};
    double edge = find_edge(mover, &sunk, length);
    if (edge >= length) {
        return false;
    }
    Sweep across = mover_sweep(mover, sunk.position, scaled(sunk.direction, length - edge));
    if (!across.stopped || dot(across.normal, sunk.direction) > -FACING_COSINE ||
        mover_sweep(mover, across.end, scaled(normal, -MAX_LIP)).stopped) {
        return false;
    }
    Sweep above =
        mover_sweep(mover, mover->position, scaled(sunk.direction, edge + across.time * (length - edge)));
    if (above.stopped) {
        return false;
    }
    mover_follow(mover, &above);
    mover_follow(mover, &across);
    if (dot(mover->velocity, across.normal) < 0) {
        mover->velocity = without(mover->velocity, across.normal);
    }
    *motion = scaled(normal, sinking - inwards);
    return true;
}
