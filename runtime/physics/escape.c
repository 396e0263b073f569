/* Getting a body out of solids that it was placed in, or that have closed on it. It takes the shortest of a
 * few ways, and under gravity would rather go up. */
#include "base/memory.h"
#include "runtime/physics/internal.h"

#define MAX_NUDGES 4
#define MAX_PIECES_CROSSED 64
#define UPWARD_DISCOUNT 0.5
/* A body that a moving solid has pinned gives way by this much, and otherwise stays pinned. */
#define MAX_SQUEEZE 4.0

/* The solids that the mover is in at one position. */
typedef struct {
    const Mover *mover;
    Vector position;
    Vector direction;
    double exit;  /* along the direction, out of all of them */
    double depth; /* in the deepest; 0 if the position is free */
    Plane nearest;
    bool in_scenery;
    bool in_moving_solid;
} Overlap;

static void note_overlap(void *context, const Barrier *barrier, const Solid *solid) {
    Overlap *overlap = context;
    Plane nearest;
    double depth = barrier_depth(barrier, overlap->position, &nearest);
    if (solid->one_way || depth <= SKIN) {
        return;
    }
    if (depth > overlap->depth) {
        overlap->depth = depth;
        overlap->nearest = nearest;
    }
    overlap->exit = greater(barrier_exit(barrier, overlap->position, overlap->direction), overlap->exit);
    overlap->in_scenery |= !solid->entity;
    overlap->in_moving_solid |=
        solid->entity && !is_zero(displacement_of(overlap->mover->physics, solid->entity->body));
}

static Overlap find_overlap(const Mover *mover, Vector position, Vector direction) {
    Overlap overlap = {mover, position, .direction = direction};
    mover_probe(mover, &(Probe){&mover->hull, position, {0, 0}, note_overlap, &overlap});
    return overlap;
}

/* Leaves each solid by its nearest side, which suits slopes and corners. */
static bool nudge_out(const Mover *mover, Vector *position) {
    for (int nudge = 0; nudge <= MAX_NUDGES; nudge++) {
        Overlap overlap = find_overlap(mover, *position, (Vector){0, 0});
        if (overlap.depth == 0) {
            return true;
        }
        *position = plane_project(overlap.nearest, *position);
    }
    return false;
}

static bool walk_out(const Mover *mover, Vector direction, Vector *position) {
    for (int crossed = 0; crossed < MAX_PIECES_CROSSED; crossed++) {
        Overlap overlap = find_overlap(mover, *position, direction);
        if (overlap.depth == 0) {
            return true;
        }
        *position = advance(*position, direction, overlap.exit);
    }
    return false;
}

typedef struct {
    Probe probe;
    bool enters;
} Crossing;

static void note_crossing(void *context, const Barrier *barrier, const Solid *solid) {
    Crossing *crossing = context;
    Entry entry;
    crossing->enters |= !solid->one_way && barrier_pass(barrier, crossing->probe.position,
                                                        crossing->probe.motion, &entry) == PASSAGE_ENTERS;
}

static bool crosses_another_solid(const Mover *mover, Vector way) {
    Crossing crossing = {{&mover->hull, mover->position, way, note_crossing, &crossing}, false};
    mover_probe(mover, &crossing.probe);
    return crossing.enters;
}

/* Infinite for a way that may not be taken. Only a body that is buried in scenery may pass through more. */
static double cost_of(const Mover *mover, const Overlap *start, Vector target) {
    Vector way = subtract(target, mover->position);
    double length = length_of(way);
    if (!start->in_scenery &&
        ((start->in_moving_solid && length > MAX_SQUEEZE) || crosses_another_solid(mover, way))) {
        return INFINITY;
    }
    return dot(way, mover->up) > 0.99 * length ? length * UPWARD_DISCOUNT : length;
}

void mover_escape(Mover *mover) {
    static const Vector directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    Overlap start = find_overlap(mover, mover->position, (Vector){0, 0});
    Vector best = mover->position;
    double best_cost = INFINITY;
    for (size_t way = 0; way <= COUNT_OF(directions); way++) {
        Vector target = mover->position;
        bool found = way < COUNT_OF(directions) ? walk_out(mover, directions[way], &target)
                                                : nudge_out(mover, &target);
        double cost = found ? cost_of(mover, &start, target) : INFINITY;
        if (cost < best_cost) {
            best_cost = cost;
            best = target;
        }
    }
    mover->position = best;
}
