/* What moving static bodies do to a dynamic one. They have moved already, so each is taken back to where it
 * began the step, and the dynamic body is swept against it by their relative motion. */
#include "runtime/physics/internal.h"

/* How far above a solid a body may be and still stand on it. */
#define FOOTING (1.0 / 64)

typedef struct {
    Mover *mover;
    Vector shift;          /* of the mover, so far */
    const Entity *carrier; /* the solid that it stands on */
    /* Against the solid that is being tried. */
    Probe probe;
    bool met;
    Entry entry;
} Riding;

static void meet_barrier(void *context, const Barrier *barrier, const Solid *solid) {
    Riding *riding = context;
    Entry entry;
    if (barrier_pass(barrier, riding->probe.position, riding->probe.motion, &entry) == PASSAGE_ENTERS &&
        (!solid->one_way || stops_one_way(riding->mover->physics, entry.plane.normal)) &&
        (!riding->met || entry.time < riding->entry.time)) {
        riding->met = true;
        riding->entry = entry;
    }
}

static bool meets(Riding *riding, const Body *solid, Vector solid_motion, Vector motion) {
    Hull hull = hull_of_body(solid);
    riding->probe = (Probe){&riding->mover->hull, riding->mover->position, motion, meet_barrier, riding};
    riding->met = false;
    SolidSearch search = probe_search(&riding->probe);
    hull_search(&hull, subtract(entity_position(solid->entity), solid_motion), solid->entity, &search);
    return riding->met;
}

static Vector motion_of_solid(const Riding *riding, const Body *body) {
    const Mover *mover = riding->mover;
    return bodies_meet(mover->physics, mover->body, body) ? displacement_of(mover->physics, body)
                                                          : (Vector){0, 0};
}

/* Of several, the one that rises most lifts the body off the others. */
static void try_as_carrier(void *context, IndexEntry *entry) {
    Riding *riding = context;
    const Body *body = (const Body *)entry;
    Vector upwards = riding->mover->up;
    Vector motion = motion_of_solid(riding, body);
    if (is_zero(motion) || !meets(riding, body, motion, scaled(upwards, -FOOTING)) ||
        dot(riding->entry.plane.normal, upwards) < GROUND_COSINE) {
        return;
    }
    double lead = dot(subtract(motion, riding->shift), upwards);
    if (!riding->carrier || lead > 0 || (lead == 0 && body->entity->id < riding->carrier->id)) {
        riding->carrier = body->entity;
        riding->shift = motion;
    }
}

static void try_as_pusher(void *context, IndexEntry *entry) {
    Riding *riding = context;
    Body *body = (Body *)entry;
    Mover *mover = riding->mover;
    Vector motion = motion_of_solid(riding, body);
    Vector relative = subtract(riding->shift, motion);
    if (is_zero(motion) || !meets(riding, body, motion, relative)) {
        return;
    }
    Plane plane = riding->entry.plane;
    double depth = -plane_gap(plane, add(mover->position, relative));
    double rise = dot(plane.normal, mover->up);
    /* Ground lifts straight up, or the body would creep down its slope. */
    riding->shift = rise >= GROUND_COSINE ? advance(riding->shift, mover->up, depth / rise)
                                          : advance(riding->shift, plane.normal, depth);
    contacts_add_stop(mover->physics, mover->body, body);
}

Vector mover_ride(Mover *mover) {
    const Entity *entity = mover->body->entity;
    const SpatialIndex *index = &mover->physics->solids;
    Riding riding = {.mover = mover};
    Bounds bounds = bounds_grown(bounds_moved(mover->hull.bounds, mover->position), FOOTING);
    if (!is_zero(mover->up)) {
        spatial_index_visit(index, entity->layer, bounds, try_as_carrier, &riding);
    }
    spatial_index_visit(index, entity->layer, bounds_swept(bounds, riding.shift), try_as_pusher, &riding);
    return riding.shift;
}
