/* Moving a hull in a straight line until something solid stops it.
 *
 * A body is swept several times in a step, over much the same ground. So where it and the solids around it
 * are all upright boxes, those are looked up once, and kept in Physics.nearby. */
#include "runtime/physics/internal.h"

#define FIRST_STRETCH 256.0
/* Only for a sweep this short are the solids kept, and with this much room for those that follow it. */
#define LONGEST_NEARBY_SWEEP 32.0
#define NEARBY_MARGIN 1.0

typedef struct {
    const Mover *mover;
    const SolidSearch *search;
} BodySearch;

static void search_static_body(void *context, IndexEntry *entry) {
    const BodySearch *search = context;
    const Body *body = (const Body *)entry;
    const Mover *mover = search->mover;
    if (!bodies_meet(mover->physics, mover->body, body) ||
        (mover->ignores_moving_solids && !is_zero(displacement_of(mover->physics, body)))) {
        return;
    }
    Hull hull = hull_of_body(body);
    hull_search(&hull, body->settled, body->entity, search->search);
}

static void search_solids(const Mover *mover, const SolidSearch *search) {
    const Physics *physics = mover->physics;
    scenery_visit(&physics->scenery, mover->body->layer, search);
    if (physics->static_count > 0 && mover->body->kind == BODY_DYNAMIC) {
        spatial_index_visit(&physics->solids, mover->body->layer, bounds_swept(search->start, search->motion),
                            search_static_body, &(BodySearch){mover, search});
    }
}

static void keep_nearby(void *context, const Solid *solid) {
    Nearby *nearby = context;
    nearby->is_complete &= solid->piece.count == 0 && nearby->count < MAX_NEARBY_BOXES;
    if (nearby->is_complete) {
        nearby->boxes[nearby->count++] = (NearbyBox){solid->piece.bounds, solid->entity, solid->one_way};
    }
}

void mover_look_around(const Mover *mover, Vector motion) {
    Nearby *nearby = &mover->physics->nearby;
    nearby->count = 0;
    nearby->is_complete = mover->hull.is_box && fabs(motion.x) + fabs(motion.y) <= LONGEST_NEARBY_SWEEP;
    if (nearby->is_complete) {
        nearby->area = bounds_grown(bounds_swept(bounds_moved(mover->hull.bounds, mover->position), motion),
                                    NEARBY_MARGIN);
        nearby->area = bounds_swept(nearby->area,
                                    scaled(mover->up, -GROUND_TANGENT * (fabs(motion.x) + fabs(motion.y))));
        search_solids(mover, &(SolidSearch){nearby->area, .visit = keep_nearby, .context = nearby});
    }
}

static bool holds(Bounds outer, Bounds inner) {
    return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/* False, having done nothing, if the probe may meet more than those. A box that it only touches is left out,
 * as no question about its barrier would find anything. */
static inline bool probe_nearby(const Nearby *nearby, const Probe *probe) {
    Bounds swept = bounds_swept(bounds_moved(probe->hull->bounds, probe->position), probe->motion);
    if (!nearby->is_complete || !holds(nearby->area, swept)) {
        return false;
    }
    Bounds inner = bounds_grown(swept, -SKIN / 2);
    for (const NearbyBox *box = nearby->boxes; box < nearby->boxes + nearby->count; box++) {
        if (bounds_meet(box->bounds, inner)) {
            Barrier barrier;
            barrier_between_boxes(probe->hull->bounds, box->bounds, &barrier);
            Solid solid;
            solid.entity = box->entity;
            solid.one_way = box->one_way;
            solid.piece.bounds = box->bounds;
            solid.piece.count = 0;
            probe->visit(probe->context, &barrier, &solid);
        }
    }
    return true;
}

void mover_probe(const Mover *mover, const Probe *probe) {
    if (!probe_nearby(&mover->physics->nearby, probe) && !bounds_are_empty(mover->hull.bounds)) {
        SolidSearch search = probe_search(probe);
        search_solids(mover, &search);
    }
}

bool stops_one_way(const Physics *physics, Vector normal) {
    return dot(normal, physics->up) >= GROUND_COSINE;
}

typedef struct {
    const Physics *physics;
    Vector position;
    Vector motion;
    Entry earliest;
    Sweep *sweep;
} Sweeping;

/* Ties go by the normal, so that the order of the search does not matter. */
static int compare_entries(const Entry *first, const Entry *second) {
    const double left[] = {first->time, first->plane.normal.y, first->plane.normal.x};
    const double right[] = {second->time, second->plane.normal.y, second->plane.normal.x};
    for (size_t index = 0; index < 3; index++) {
        if (left[index] != right[index]) {
            return left[index] < right[index] ? -1 : 1;
        }
    }
    return 0;
}

static void keep_if_earliest(Sweeping *sweeping, const Entry *entry, Entity *entity) {
    Sweep *sweep = sweeping->sweep;
    int order = sweep->stopped ? compare_entries(entry, &sweeping->earliest) : -1;
    if (order < 0) {
        sweeping->earliest = *entry;
        sweep->stopped = true;
        sweep->stopper_count = 0;
    }
    if (order <= 0 && entity && sweep->stopper_count < MAX_TIED_STOPPERS) {
        sweep->stoppers[sweep->stopper_count++] = entity;
    }
}

static void sweep_barrier(void *context, const Barrier *barrier, const Solid *solid) {
    Sweeping *sweeping = context;
    Entry entry = {0};
    Passage passage = barrier_pass(barrier, sweeping->position, sweeping->motion, &entry);
    if (passage == PASSAGE_STARTS_INSIDE && !solid->one_way) {
        sweeping->sweep->started_inside = true;
        barrier_depth(barrier, sweeping->position, &entry.plane);
        entry.plane.offset = dot(entry.plane.normal, sweeping->position);
        if (dot(entry.plane.normal, sweeping->motion) < -SKIN) {
            keep_if_earliest(sweeping, &entry, solid->entity);
        }
    } else if (passage == PASSAGE_ENTERS &&
               (!solid->one_way || stops_one_way(sweeping->physics, entry.plane.normal))) {
        keep_if_earliest(sweeping, &entry, solid->entity);
    }
}

double next_stretch(Vector motion, double searched) {
    double length = greater(fabs(motion.x), fabs(motion.y));
    return length > FIRST_STRETCH ? lesser(1.5 * searched + FIRST_STRETCH / length, 1) : 1;
}

static void sweep_in_stretches(const Mover *mover, Sweeping *sweeping) {
    double searched = 0;
    while (searched < 1 && !(sweeping->sweep->stopped && sweeping->earliest.time <= searched)) {
        double reach = next_stretch(sweeping->motion, searched);
        mover_probe(mover, &(Probe){&mover->hull, advance(sweeping->position, sweeping->motion, searched),
                                    scaled(sweeping->motion, reach - searched), sweep_barrier, sweeping});
        searched = reach;
    }
}

/* The structs are set member by member, since clearing them whole would take longer than a short sweep. */
Sweep mover_sweep(const Mover *mover, Vector position, Vector motion) {
    Sweep sweep;
    sweep.stopped = sweep.started_inside = false;
    sweep.stopper_count = 0;
    Sweeping sweeping;
    sweeping.physics = mover->physics;
    sweeping.position = position;
    sweeping.motion = motion;
    sweeping.sweep = &sweep;
    if (!probe_nearby(&mover->physics->nearby,
                      &(Probe){&mover->hull, position, motion, sweep_barrier, &sweeping})) {
        sweep_in_stretches(mover, &sweeping);
    }
    sweep.time = 1;
    sweep.end = add(position, motion);
    sweep.normal = (Vector){0, 0};
    if (sweep.stopped) {
        Plane plane = sweeping.earliest.plane;
        sweep.normal = plane.normal;
        sweep.time = plane_time(plane, position, motion);
        sweep.end = plane_project(plane, advance(position, motion, sweep.time));
    }
    return sweep;
}

void mover_follow(Mover *mover, const Sweep *sweep) {
    Physics *physics = mover->physics;
    if (!is_zero(subtract(sweep->end, mover->position))) {
        PHYSICS_PUSH(physics, &physics->points, mover->position);
        mover->position = sweep->end;
    }
    for (size_t index = 0; index < sweep->stopper_count; index++) {
        contacts_add_stop(physics, mover->body, sweep->stoppers[index]->body);
    }
    if (sweep->stopped && mover->body->entity->hears_hits) {
        hits_note_stop(mover, sweep->normal);
    }
}
