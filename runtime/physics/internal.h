/* What the files of the physics share. */
#ifndef RUNTIME_PHYSICS_INTERNAL_H
#define RUNTIME_PHYSICS_INTERNAL_H

#include "base/array.h"
#include "base/int_map.h"
#include "base/prefetch.h"
#include "runtime/physics/flat_grid.h"
#include "runtime/physics/physics.h"
#include "runtime/physics/scenery.h"

/* Positions are kept within this, where rounding is still far below SKIN. */
#define MAX_POSITION LARGEST_DISTANCE
#define MAX_SPEED (2 * MAX_POSITION * STEPS_PER_SECOND)
/* A script that moves a body further than this in one step has put it elsewhere, not slid it there. */
#define MAX_SCRIPTED_SLIDE 64.0
/* A walking body passes over a lip this high, as pieces that were meant to be flush often have. */
#define MAX_LIP 0.75
/* A surface is ground up to a slope of 60 degrees: the cosine, with room for rounding, and the tangent. */
#define GROUND_COSINE 0.499
#define GROUND_TANGENT 1.74

/* A body has *changed* in a step if it moved, or if its entity was updated since the step before. Otherwise
 * it *rests*. Its *path* is the points that it moved on from in the step, and ends where it has settled. */
typedef struct Body {
    IndexEntry entry;  /* a static body's covers its last path too */
    Entity *entity;    /* NULL in a free body */
    Vector settled;    /* its position after the last step */
    Bounds bounds;     /* of its hull, from its position; may be empty */
    uint64_t sequence; /* counts up through the bodies as they change, from step to step; 0 in a new one */
    uint32_t first_point;
    uint32_t set; /* the BodySet that it was last in */
    uint8_t point_count;
    uint8_t kind;   /* a BodyKind */
    uint8_t filter; /* see groups.c */
    uint8_t layer;
    bool hears_contacts;
    bool is_box;     /* its hull is just its bounds */
    bool updated;    /* since the last step, so what is cached here may be out of date */
    bool stale : 1;  /* its entry is out of date, or out */
    bool queued : 1; /* it is in Physics.stale_bodies */
} Body;

/* The bodies of a step that look alike to the broad phase. */
typedef struct {
    uint32_t key; /* of all the rest, and of their size */
    uint8_t layer;
    uint8_t filter;
    bool hears_contacts;
    bool changed;
    FlatGrid grid;
} BodySet;

#define MAX_FILTERS 64

/* See groups.c. */
typedef struct {
    const Collider *examples[MAX_FILTERS];
    uint64_t meets[MAX_FILTERS]; /* a bit for each filter */
    uint8_t count;
} Filters;

#define MAX_NEARBY_BOXES 16

typedef struct {
    Bounds bounds;
    Entity *entity;
    bool one_way;
} NearbyBox;

/* The solids around the body that is being moved: see sweep.c. */
typedef struct {
    Bounds area;
    bool is_complete; /* they are all upright boxes, and are all here */
    size_t count;
    NearbyBox boxes[MAX_NEARBY_BOXES];
} Nearby;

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
    Filters filters;

    /* Static bodies are always in their index. Others enter theirs when they rest, or when a query comes. */
    SpatialIndex solids;
    SpatialIndex others;
    ARRAY_OF(Body *) bodies; /* free ones too */
    ARRAY_OF(Body *) free_bodies;
    ARRAY_OF(Body *) stale_bodies; /* at least those that are stale */
    size_t static_count;
    uint64_t sequence;         /* the last that a body was given */
    uint64_t earlier_sequence; /* the same, when the last step began */

    /* Of the last step. */
    ARRAY_OF(Body *) dynamic_bodies;
    ARRAY_OF(Vector) points;
    bool solids_moved;
    Nearby nearby;
    ARRAY_OF(BodySet) sets;
    ARRAY_OF(Pair) new_pairs;
    ARRAY_OF(Pair) sorted_pairs;     /* the new ones */
    ARRAY_OF(uint32_t) bucket_ends;  /* for sorting them */
    ARRAY_OF(Contact) unheard_stops; /* one stopped or pushed the other, and neither hears contacts */
    ARRAY_OF(Pair) pairs;            /* in order */
    ARRAY_OF(Contact) contacts;
    ARRAY_OF(Hit) hits;

    /* Since the last step; see late_contacts.c. */
    IntMap formers; /* by the address of the entity, and by that of the body that it had */
    Arena former_arena;
    ARRAY_OF(Entity *) partners;

    ARRAY_OF(Entity *) found;
    struct Paths *paths; /* NULL until one is asked for */
};

/* physics.c */

/* Reports it once, and returns false. */
bool physics_run_out_of_memory(Physics *physics);
/* Brings the indexes up to date, for a query. */
void physics_index_bodies(Physics *physics);

static inline void physics_visit_bodies(const Physics *physics, int layer, Bounds bounds, IndexVisitor *visit,
                                        void *context) {
    spatial_index_visit(&physics->solids, layer, bounds, visit, context);
    spatial_index_visit(&physics->others, layer, bounds, visit, context);
}

/* Gives the entity's position afterwards. */
static inline Vector put_at(Entity *entity, Vector position) {
    position = (Vector){within(position.x, MAX_POSITION), within(position.y, MAX_POSITION)};
    motion_update(entity->motion, AXIS_X, position.x);
    motion_update(entity->motion, AXIS_Y, position.y);
    return position;
}

static inline bool has_changed(const Physics *physics, const Body *body) {
    return body->sequence > physics->earlier_sequence;
}

/* The number of points in its path, without the end. */
static inline size_t path_length(const Physics *physics, const Body *body) {
    return has_changed(physics, body) ? body->point_count : 0;
}

/* From the start of a body's path to its end. */
static inline Vector displacement_of(const Physics *physics, const Body *body) {
    return path_length(physics, body) > 0 ? subtract(body->settled, physics->points.items[body->first_point])
                                          : (Vector){0, 0};
}

/* Of all the places where it was in the step. */
static inline Bounds covered_by(const Physics *physics, const Body *body) {
    Bounds covered = bounds_moved(body->bounds, body->settled);
    for (size_t index = 0; index < path_length(physics, body); index++) {
        covered = bounds_union(covered,
                               bounds_moved(body->bounds, physics->points.items[body->first_point + index]));
    }
    return covered;
}

/* groups.c */

void filters_open(Filters *filters);
uint8_t filter_of(Filters *filters, const Collider *collider);

/* If false, no bodies with these filters meet. */
static inline bool filters_may_meet(const Filters *filters, uint8_t first, uint8_t second) {
    return filters->meets[first] >> second & 1;
}

bool bodies_meet(const Physics *physics, const Body *first, const Body *second);

/* hull.c */

/* A collider, scaled and rotated, relative to its entity's position. */
typedef struct {
    Bounds bounds; /* may be empty */
    bool is_box;   /* it is its bounds, and the rest is not set */
    Figure figure;
    Transform transform;
} Hull;

Hull hull_of_entity(const Entity *entity);
Hull hull_unmeasured(const Entity *entity); /* without its bounds */

/* The same as hull_of_entity, from what the body has cached. */
static inline Hull hull_of_body(const Body *body) {
    Hull hull;
    if (!body->is_box) {
        hull = hull_unmeasured(body->entity);
    }
    hull.is_box = body->is_box;
    hull.bounds = body->bounds;
    return hull;
}

Hull hull_of_box(Box box);
size_t hull_piece_count(const Hull *hull);
bool hull_piece(const Hull *hull, size_t index, Convex *piece); /* as figure_piece */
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

/* A body while it is being moved. */
typedef struct {
    Physics *physics;
    Body *body;
    Hull hull;
    Vector position;
    Vector velocity;
    Vector up;                  /* against its own gravity; zero without any */
    bool ignores_moving_solids; /* while they are what moves it */
    size_t first_hit;           /* where its own begin among the step's */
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

/* Makes probes quick that stay near a motion from the mover's position. Clear nearby.is_complete when the
 * mover is done. */
void mover_look_around(const Mover *mover, Vector motion);
/* Visits the tiles and shapes that a probe may meet, and for a dynamic body the static ones too. */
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

/* gaps.c: for a mover that a surface has just stopped, with what is left of its motion. If sliding on would
 * take it right across a gap that it fits, this puts it in the gap, changes the motion and returns true. */
bool mover_enter_gap(Mover *mover, Vector normal, Vector *motion);

/* hits.c */

/* The mover has been stopped where it is. */
void hits_note_stop(const Mover *mover, Vector normal);
/* For a body that nothing stops, once it has moved from there to its position. */
void hits_note_passage(Physics *physics, Body *body, Vector from);
void hits_finish(Physics *physics);

/* escape.c: takes the mover out of the solids that it is in, if there is a sensible way. */
void mover_escape(Mover *mover);

/* movement.c: one step of a dynamic body. Adds the points of its path, and sets the entity. */
void move_dynamic_body(Physics *physics, Body *body);

/* broad_phase.c */

void broad_phase_begin(Physics *physics);
/* Once for each body in a step, when it has settled. */
void broad_phase_add(Physics *physics, Body *body);
void broad_phase_close(Physics *physics);

typedef void PairVisitor(Physics *physics, Body *one, Body *other);

/* Visits once, in no order, at least each pair whose bounds and groups meet, and of which one has changed and
 * one hears contacts. */
void broad_phase_visit(Physics *physics, PairVisitor *visit);
/* The same for one body's pairs with those that do not hear, whether or not they have changed. The other may
 * have been freed or replaced since the step. */
void broad_phase_visit_body(Physics *physics, Body *body, PairVisitor *visit);

/* contacts.c */

typedef enum {
    MEETING_NONE,
    MEETING_PASSED, /* they met on the way */
    MEETING_LASTS   /* they overlap where they have settled */
} Meeting;

Meeting contacts_test(const Physics *physics, const Body *first, const Body *second);
/* One has stopped or pushed the other. */
void contacts_add_stop(Physics *physics, Body *one, Body *other);
/* Finds the changed bodies' overlaps, and fills in `pairs` and `contacts`. */
void contacts_finish(Physics *physics);

/* late_contacts.c */

/* Frees what was kept since the last step. */
void late_contacts_forget(Physics *physics);

#endif
