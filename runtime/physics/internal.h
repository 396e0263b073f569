/* What the files of the physics share. */
#ifndef RUNTIME_PHYSICS_INTERNAL_H
#define RUNTIME_PHYSICS_INTERNAL_H

#include "base/array.h"
#include "base/prefetch.h"
#include "runtime/physics/physics.h"
#include "runtime/physics/scenery.h"

/* Positions are kept within this, where rounding is still far below SKIN. */
#define MAX_POSITION LARGEST_DISTANCE
#define MAX_SPEED (2 * MAX_POSITION * STEPS_PER_SECOND)
/* A script that moves a body further than this in one step has put it elsewhere, not slid it there. */
#define MAX_SCRIPTED_SLIDE 64.0
/* A surface is ground up to a slope of 60 degrees: the cosine, with room for rounding, and the tangent. */
#define GROUND_COSINE 0.499
#define GROUND_TANGENT 1.74

typedef struct Body {
    IndexEntry entry; /* covers its last path too */
    Entity *entity;   /* NULL in a free body */
    Vector settled;   /* its position after the last step */
    uint32_t path;    /* during a step, 1 + its place in `paths` if it has one */
    bool changed;     /* its overlaps must be found again; stays set in a free body */
    bool is_static;
} Body;

/* A changed body and the places that it moved on from in this step, if any. It ends at its position. */
typedef struct {
    Body *body;
    uint32_t first_point;
    uint32_t point_count;
} Path;

/* See neighbours.c. */
typedef struct {
    IndexEntry entry;
    Body *body;
    uint32_t path;
} BodyCopy;

typedef struct {
    Body *first;
    Body *second;
    int64_t first_id; /* kept here so that sorting reads nothing else */
    int64_t second_id;
    bool lasting; /* they overlap, and will until one changes */
} Pair;

/* These report a failure and set physics->failed. */
#define PHYSICS_RESERVE(physics, array, needed) \
    (ARRAY_RESERVE(array, needed) || physics_run_out_of_memory(physics))
#define PHYSICS_PUSH(physics, array, ...) \
    (void)(ARRAY_PUSH(array, __VA_ARGS__) || physics_run_out_of_memory(physics))

struct Physics {
    World *world;
    Diagnostics diagnostics;
    bool failed; /* and has reported why */
    Arena arena;
    Scenery scenery;
    Vector up; /* against the scene's gravity, or up the screen */

    SpatialIndex index;
    ARRAY_OF(Body *) bodies; /* free ones too */
    ARRAY_OF(Body *) free_bodies;
    size_t static_count;

    /* Of the current step. */
    ARRAY_OF(Body *) dynamic_bodies;
    ARRAY_OF(Path) paths;
    ARRAY_OF(Vector) points;
    bool solids_moved;
    ARRAY_OF(Pair) new_pairs;
    SpatialIndex copied_index;
    ARRAY_OF(BodyCopy) copies;
    ARRAY_OF(uint32_t) copy_places;

    ARRAY_OF(Pair) pairs; /* of the last step, in order */
    ARRAY_OF(Contact) contacts;
    ARRAY_OF(Entity *) found;
};

/* physics.c */

/* Reports it once, and returns false. */
bool physics_run_out_of_memory(Physics *physics);

static inline void put_at(Entity *entity, Vector position) {
    motion_update(entity->motion, AXIS_X, within(position.x, MAX_POSITION));
    motion_update(entity->motion, AXIS_Y, within(position.y, MAX_POSITION));
}

PREFETCHER entity_prefetch(const Entity *entity) {
    __builtin_prefetch(entity);
    __builtin_prefetch(&entity->collider);
}

static inline const Path *path_of(const Physics *physics, const Body *body) {
    return body->path ? &physics->paths.items[body->path - 1] : NULL;
}

/* From the start of a body's path to its position. */
static inline Vector displacement_of(const Physics *physics, const Body *body) {
    const Path *path = path_of(physics, body);
    if (!path || path->point_count == 0) {
        return (Vector){0, 0};
    }
    return subtract(entity_position(body->entity), physics->points.items[path->first_point]);
}

/* hull.c */

/* A collider, scaled and rotated, relative to its entity's position. */
typedef struct {
    Figure figure;
    Transform transform;
    Bounds bounds; /* may be empty */
} Hull;

Hull hull_of_entity(const Entity *entity);
Hull hull_of_box(Box box);
void hull_search(const Hull *hull, Vector position, Entity *entity, const SolidSearch *search);

typedef void BarrierVisitor(void *context, const Barrier *barrier, const Solid *solid);

/* A hull on its way, and who wants to know what it may meet. */
typedef struct {
    const Hull *hull;
    Vector position;
    Vector motion;
    BarrierVisitor *visit;
    void *context;
} Probe;

/* The search that gives the probe a barrier for each piece of its hull and each solid. Borrows the probe. */
SolidSearch probe_search(const Probe *probe);
/* PASSAGE_STARTS_INSIDE if any two pieces do. */
Passage hull_pass(const Hull *moving, Vector position, Vector motion, const Hull *fixed,
                  Vector fixed_position);

/* sweep.c */

/* A dynamic body while it is being moved. */
typedef struct {
    Physics *physics;
    Body *body;
    Hull hull;
    Vector position;
    Vector velocity;
    Vector up;                  /* against its own gravity; zero without any */
    bool ignores_moving_solids; /* while they are what moves it */
} Mover;

#define MAX_TIED_STOPPERS 8

typedef struct {
    bool stopped;
    bool started_inside;
    Vector end;
    double time; /* the part of the motion that was made */
    Vector normal;
    Entity *stoppers[MAX_TIED_STOPPERS];
    size_t stopper_count;
} Sweep;

/* Visits the tiles, shapes and static bodies that a probe may meet. */
void mover_probe(const Mover *mover, const Probe *probe);
/* Where the mover would stop. A solid that it starts in stops it only from going deeper. */
Sweep mover_sweep(const Mover *mover, Vector position, Vector motion);
/* Goes to the end of a sweep, and notes the path and the contacts. */
void mover_follow(Mover *mover, const Sweep *sweep);
/* A long motion is searched in growing stretches, since most end early. Gives the part of the motion at which
 * the stretch that begins at `searched` ends. */
double next_stretch(Vector motion, double searched);
/* Whether a one-way solid stops what meets it at this normal. */
bool stops_one_way(const Physics *physics, Vector normal);

/* riding.c: how far this step's moving solids carry and push the mover. */
Vector mover_ride(Mover *mover);

/* escape.c: takes the mover out of the solids that it is in, if there is a sensible way. */
void mover_escape(Mover *mover);

/* movement.c: one step of a dynamic body. Adds the points of its path, and sets the entity. */
void move_dynamic_body(Physics *physics, Body *body);

/* neighbours.c */

typedef void NeighbourVisitor(Physics *physics, Body *changed, Body *other);

/* Visits, in no order, each pair whose bounds meet and of which a body has a path. */
void neighbours_visit(Physics *physics, NeighbourVisitor *visit);

/* contacts.c */

void contacts_add(Physics *physics, Body *one, Body *other, bool lasting);
/* Finds the changed bodies' overlaps, and fills in `pairs` and `contacts`. */
void contacts_finish(Physics *physics);

#endif
