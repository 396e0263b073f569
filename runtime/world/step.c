/* The order of a step. */
#include "runtime/world/camera.h"

/* In a crowd, a pass over the contacts mostly waits for memory. */
#define CONTACTS_FORESEEN 64

bool world_start_entity(World *world, Entity *entity) {
    entity->started = true;
    FOR_COMPONENTS_WITH(start) {
        if (!type->start(world, entity)) {
            return false;
        }
    }
    return true;
}

static void drift(World *world) {
    for (size_t index = 0; world->any_drift && index < world->motions.count; index++) {
        Motion *motion = &world->motions.items[index];
        for (Axis axis = AXIS_X; motion->drifts && axis <= AXIS_Y; axis++) {
            double speed = motion->axes[AXIS_VX + axis];
            if (speed != 0) {
                motion->axes[axis] += speed * (1.0 / STEPS_PER_SECOND);
                motion->integers &= (uint8_t) ~(1U << axis);
            }
        }
    }
}

static bool step_components(World *world, StepPhase phase) {
    FOR_COMPONENTS_WITH(step) {
        if (type->phase == phase && !type->step(world)) {
            return false;
        }
    }
    return true;
}

/* A handler may add to the contacts that follow its own. */
static void collide(World *world, const WorldHandlers *handlers) {
    const ContactList *contacts = &world->contacts;
    for (size_t index = 0; index < contacts->count; index++) {
        if (handlers->foresee && index % CONTACTS_FORESEEN == 0) {
            size_t left = contacts->count - index;
            handlers->foresee(handlers->context, &contacts->items[index],
                              left < CONTACTS_FORESEEN ? left : CONTACTS_FORESEEN);
        }
        Contact contact = contacts->items[index];
        world->contacts_told = index + 1;
        /* Tested once for the pair, so that it does not matter which of the two has the lower id. */
        if (!contact.first->removed && !contact.second->removed) {
            handlers->collide(handlers->context, contact.first, contact.second);
        }
    }
    world->contacts.count = 0;
    for (size_t index = 0; index < world->hits.count; index++) {
        if (!world->hits.items[index].entity->removed) {
            handlers->hit(handlers->context, &world->hits.items[index]);
        }
    }
}

static bool settle(World *world, const WorldHandlers *handlers, bool is_step) {
    world_sweep(world, handlers);
    camera_update(world, is_step);
    return step_components(world, PHASE_SETTLING);
}

bool world_settle(World *world, const WorldHandlers *handlers) {
    return settle(world, handlers, false);
}

bool world_step(World *world, const WorldHandlers *handlers) {
    phase_begin(world->phases, "update");
    world->shake.steps_left -= world->shake.steps_left > 0;
    handlers->update(handlers->context);
    phase_begin(world->phases, "movement");
    drift(world);
    if (!step_components(world, PHASE_MOVEMENT)) {
        return false;
    }
    phase_begin(world->phases, "collide");
    collide(world, handlers);
    phase_begin(world->phases, "settle");
    if (!settle(world, handlers, true)) {
        return false;
    }
    world->steps++;
    return true;
}
