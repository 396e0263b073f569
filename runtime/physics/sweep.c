/* Moving a hull in a straight line until something solid stops it. */
#include "runtime/physics/internal.h"

#define FIRST_STRETCH 256.0

typedef struct {
    const Mover *mover;
    const SolidSearch *search;
} BodySearch;

static void search_static_body(void *context, IndexEntry *entry) {
    const BodySearch *search = context;
    const Body *body = (const Body *)entry;
    const Mover *mover = search->mover;
    if (!body->is_static ||
        (mover->ignores_moving_solids && !is_zero(displacement_of(mover->physics, body)))) {
        return;
    }
    Hull hull = hull_of_entity(body->entity);
    hull_search(&hull, entity_position(body->entity), body->entity, search->search);
}

void mover_probe(const Mover *mover, const Probe *probe) {
    if (bounds_are_empty(mover->hull.bounds)) {
        return;
    }
    const Physics *physics = mover->physics;
    int layer = mover->body->entity->layer;
    SolidSearch search = probe_search(probe);
    scenery_visit(&physics->scenery, layer, &search);
    if (physics->static_count > 0) {
        spatial_index_visit(&physics->index, layer, bounds_swept(search.start, search.motion),
                            search_static_body, &(BodySearch){mover, &search});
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
    Sweep sweep;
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
    Sweep *sweep = &sweeping->sweep;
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
        sweeping->sweep.started_inside = true;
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

Sweep mover_sweep(const Mover *mover, Vector position, Vector motion) {
    Sweeping sweeping = {.physics = mover->physics, .position = position, .motion = motion};
    Sweep *sweep = &sweeping.sweep;
    double searched = 0;
    while (searched < 1 && !(sweep->stopped && sweeping.earliest.time <= searched)) {
        double reach = next_stretch(motion, searched);
        mover_probe(mover, &(Probe){&mover->hull, advance(position, motion, searched),
                                    scaled(motion, reach - searched), sweep_barrier, &sweeping});
        searched = reach;
    }
    sweep->time = 1;
    sweep->end = add(position, motion);
    if (sweep->stopped) {
        Plane plane = sweeping.earliest.plane;
        sweep->normal = plane.normal;
        sweep->time = plane_time(plane, position, motion);
        sweep->end = plane_project(plane, advance(position, motion, sweep->time));
    }
    return *sweep;
}

void mover_follow(Mover *mover, const Sweep *sweep) {
    Physics *physics = mover->physics;
    if (!is_zero(subtract(sweep->end, mover->position))) {
        PHYSICS_PUSH(physics, &physics->points, mover->position);
        mover->position = sweep->end;
    }
    for (size_t index = 0; index < sweep->stopper_count; index++) {
        contacts_add(physics, mover->body, sweep->stoppers[index]->body, false);
    }
}
