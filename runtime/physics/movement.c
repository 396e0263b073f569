/* One step of a dynamic body: it is carried and pushed, falls, slides along what stops it, and keeps its feet
 * on the ground. */
#include "runtime/physics/internal.h"

/* Surfaces met in one step; a finely curved slope has many. What is left of the motion after them is lost. */
#define MAX_SLIDES 32
/* The edition from which a body does not slide across a gap that it fits. */
#define GAPS_ENTERED_SINCE 2027

typedef struct {
    Mover mover;
    Vector side;  /* at right angles to mover.up */
    bool walking; /* it began the step on the ground or has met it, and is not jumping */
    bool on_ground;
} Movement;

static bool is_ground(const Mover *mover, Vector normal) {
    return dot(normal, mover->up) >= GROUND_COSINE;
}

static void land(Movement *movement) {
    Mover *mover = &movement->mover;
    if (dot(mover->velocity, mover->up) <= 0) {
        mover->velocity = without(mover->velocity, mover->up);
        movement->walking = true;
        movement->on_ground = true;
    }
}

/* Takes away the vector's part along `axis` if that part leads into the surface. */
static Vector without_approach(Vector vector, Vector axis, Vector normal) {
    return dot(vector, axis) * dot(normal, axis) < 0 ? without(vector, axis) : vector;
}

/* What is left of a motion once it has met a surface. Under gravity a surface only ever takes velocity away,
 * as nothing would slow a body that a slope had flung sideways. */
static Vector deflect(Movement *movement, Vector motion, Vector normal) {
    Mover *mover = &movement->mover;
    if (is_zero(mover->up)) {
        mover->velocity = without_approach(mover->velocity, normal, normal);
        movement->on_ground |=
            !is_zero(mover->physics->world->scene->gravity) && stops_one_way(mover->physics, normal);
        return without(motion, normal);
    }
    double rise = dot(normal, mover->up);
    if (rise >= GROUND_COSINE) {
        land(movement);
        Vector across = scaled(movement->side, dot(motion, movement->side));
        if (dot(across, mover->velocity) <= 0) {
            return (Vector){0, 0}; /* it was only sliding off something steep */
        }
        return advance(across, mover->up, -dot(across, normal) / rise);
    }
    Vector axis = rise <= -GROUND_COSINE ? mover->up : movement->side;
    mover->velocity = without_approach(mover->velocity, axis, normal);
    return without_approach(without_approach(motion, axis, normal), normal, normal);
}

/* Only if there is ground on top of the lip, or a body could climb any steep slope by small hops. */
static bool step_over_lip(Movement *movement, Vector *motion) {
    Mover *mover = &movement->mover;
    double distance = dot(*motion, movement->side);
    double stride = clamp(distance, -1, 1);
    if (!movement->walking || fabs(stride) <= SKIN) {
        return false;
    }
    Sweep raised = mover_sweep(mover, mover->position, scaled(mover->up, MAX_LIP));
    Sweep across = mover_sweep(mover, raised.end, scaled(movement->side, stride));
    if (across.stopped) {
        return false;
    }
    Sweep lowered = mover_sweep(mover, across.end, scaled(mover->up, -MAX_LIP));
    if (!lowered.stopped || !is_ground(mover, lowered.normal)) {
        return false;
    }
    mover_follow(mover, &lowered);
    land(movement);
    *motion = scaled(movement->side, distance - stride);
    return true;
}

/* Two surfaces that each turn the motion into the other hold the body. */
static void wedge(Movement *movement, Vector first, Vector second) {
    Mover *mover = &movement->mover;
    if (is_zero(mover->up)) {
        mover->velocity = (Vector){0, 0};
    } else if (is_ground(mover, first) || is_ground(mover, second)) {
        mover->velocity = without(mover->velocity, movement->side);
    } else if (dot(add(first, second), mover->up) > 0) {
        land(movement);
    } else {
        mover->velocity = without_approach(mover->velocity, mover->up, add(first, second));
    }
}

static void slide(Movement *movement, Vector motion) {
    Mover *mover = &movement->mover;
    bool enters_gaps = mover->physics->world->edition >= GAPS_ENTERED_SINCE && !mover->ignores_moving_solids;
    Vector last_normal = {0, 0};
    for (int count = 0; count < MAX_SLIDES; count++) {
        Sweep sweep = mover_sweep(mover, mover->position, motion);
        if (sweep.started_inside && count == 0 && !mover->ignores_moving_solids) {
            mover_escape(mover);
            sweep = mover_sweep(mover, mover->position, motion);
        }
        if (sweep.time > 0) {
            movement->on_ground = movement->on_ground && is_zero(mover->up);
            last_normal = (Vector){0, 0};
        }
        mover_follow(mover, &sweep);
        if (!sweep.stopped) {
            return;
        }
        motion = scaled(motion, 1 - sweep.time);
        if (enters_gaps && mover_enter_gap(mover, sweep.normal, &motion)) {
            movement->walking = movement->on_ground = false;
            last_normal = (Vector){0, 0};
            continue;
        }
        if (!is_ground(mover, sweep.normal) && step_over_lip(movement, &motion)) {
            continue;
        }
        motion = deflect(movement, motion, sweep.normal);
        if (dot(motion, last_normal) < -SKIN) {
            wedge(movement, last_normal, sweep.normal);
            return;
        }
        if (dot(motion, motion) <= SKIN * SKIN) {
            return;
        }
        last_normal = sweep.normal;
    }
}

/* Follows ground that has fallen away no faster than a slope that can be walked. */
static void keep_to_ground(Movement *movement, Vector walked) {
    Mover *mover = &movement->mover;
    double drop = greater(dot(walked, mover->up), 0) + fabs(dot(walked, movement->side)) * GROUND_TANGENT;
    Sweep sweep = mover_sweep(mover, mover->position, scaled(mover->up, -(drop + MAX_LIP)));
    if (sweep.stopped && is_ground(mover, sweep.normal)) {
        mover_follow(mover, &sweep);
        land(movement);
    }
}

static void ride(Movement *movement) {
    Movement carried = *movement;
    Vector shift = mover_ride(&carried.mover);
    if (is_zero(shift)) {
        return;
    }
    carried.mover.ignores_moving_solids = true;
    carried.mover.up = (Vector){0, 0};
    carried.walking = false;
    slide(&carried, shift);
    movement->mover.position = carried.mover.position;
}

void move_dynamic_body(Physics *physics, Body *body) {
    Entity *entity = body->entity;
    Vector gravity = scaled(physics->world->scene->gravity, entity->collider->gravity_scale);
    /* Member by member, since clearing the hull would take longer than the rest. */
    Movement movement;
    movement.on_ground = false;
    Mover *mover = &movement.mover;
    mover->physics = physics;
    mover->body = body;
    mover->hull = hull_of_body(body);
    mover->position = entity_position(entity);
    mover->ignores_moving_solids = false;
    mover->first_hit = physics->hits.count;
    Vector velocity = entity_velocity(entity);
    mover->velocity = (Vector){within(velocity.x + gravity.x / STEPS_PER_SECOND, MAX_SPEED),
                               within(velocity.y + gravity.y / STEPS_PER_SECOND, MAX_SPEED)};
    mover->up = direction_of((Vector){-within(gravity.x, MAX_SPEED), -within(gravity.y, MAX_SPEED)});
    movement.side = (Vector){-mover->up.y, mover->up.x};
    Vector scripted = subtract(mover->position, body->settled);
    bool stayed = dot(scripted, scripted) <= MAX_SCRIPTED_SLIDE * MAX_SCRIPTED_SLIDE;
    movement.walking = entity->on_ground && stayed && dot(scripted, mover->up) <= 0 && !is_zero(mover->up) &&
                       dot(velocity, mover->up) <= 0;
    if (physics->solids_moved) {
        ride(&movement);
    }
    Vector start = stayed ? subtract(mover->position, scripted) : mover->position;
    Vector motion = {mover->velocity.x / STEPS_PER_SECOND, mover->velocity.y / STEPS_PER_SECOND};
    mover_look_around(mover, motion);
    slide(&movement, motion);
    if (movement.walking && !movement.on_ground) {
        keep_to_ground(&movement, subtract(mover->position, start));
    }
    physics->nearby.is_complete = false;
    put_at(entity, mover->position);
    motion_update(entity->motion, AXIS_VX, mover->velocity.x + 0.0);
    motion_update(entity->motion, AXIS_VY, mover->velocity.y + 0.0);
    entity->on_ground = movement.on_ground;
}
