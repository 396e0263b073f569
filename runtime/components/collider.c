/* The collider component, which hands an entity's movement to the physics. */
#include "runtime/components/components.h"

static Physics *physics_of(const World *world) {
    return world->component_states[COMPONENT_COLLIDER];
}

static bool open_physics(World *world) {
    world->component_states[COMPONENT_COLLIDER] = physics_open(world, &world->diagnostics);
    return physics_of(world) != NULL;
}

static void close_physics(World *world) {
    physics_close(physics_of(world));
}

static void reset(Entity *entity, int64_t step) {
    (void)step;
    const Placement *placement = entity->placement;
    entity->collider = placement && placement->collider ? placement->collider : entity->object->collider;
}

static bool attach(World *world, Entity *entity, const void *dropped, const void *added) {
    (void)dropped;
    entity->on_ground &= !added || entity->collider;
    entity->collider = added;
    return world_reshape(world, entity);
}

static bool reshape(World *world, Entity *entity) {
    Motion *motion = entity->motion;
    motion->watched = entity->collider && !entity->removed;
    if (motion->watched) {
        motion->drifts = false;
        motion->has_velocity = true;
    }
    return physics_update_entity(physics_of(world), entity);
}

/* Only the bodies that have been put elsewhere since the last query cost anything, so queries stay linear. */
Physics *collider_physics(World *world) {
    while (world->moved.count > 0) {
        if (!reshape(world, world->moved.items[--world->moved.count])) {
            return NULL;
        }
    }
    return physics_of(world);
}

static bool step(World *world) {
    /* The step finds out for itself what has moved. */
    while (world->moved.count > 0) {
        Entity *entity = world->moved.items[--world->moved.count];
        entity->motion->watched = entity->body != NULL;
    }
    bool stepped = physics_step(physics_of(world), &world->contacts);
    world->hits = physics_hits(physics_of(world));
    return stepped;
}

bool collider_keep_contacts(World *world, Entity *entity) {
    return world->contacts.count == 0 || physics_keep_contacts(physics_of(world), entity);
}

bool collider_review_contacts(World *world, Entity *entity) {
    return world->contacts.count == 0 ||
           physics_add_late_contacts(physics_of(world), entity, world->contacts_told, &world->contacts);
}

/* Whether it stands, and where the last step left it if a script has moved it since: the next step takes that
 * for a slide. */
static void save(const World *world, const Entity *entity, Buffer *bytes) {
    (void)world;
    Vector settled = physics_settled_at(entity);
    bool has_slid = !is_zero(subtract(settled, entity_position(entity)));
    if (entity->on_ground || has_slid) {
        buffer_write_u8(bytes, entity->on_ground);
    }
    if (has_slid) {
        buffer_write_f64(bytes, settled.x);
        buffer_write_f64(bytes, settled.y);
    }
}

static void restore(World *world, Entity *entity, Cursor *bytes) {
    (void)world;
    entity->on_ground = cursor_read_u8(bytes) != 0;
    Vector settled = {.x = within(cursor_read_f64(bytes), LARGEST_DISTANCE)};
    settled.y = within(cursor_read_f64(bytes), LARGEST_DISTANCE);
    physics_settle_at(entity, bytes->failed ? entity_position(entity) : settled);
}

const ComponentHooks collider_hooks = {.open = open_physics,
                                       .close = close_physics,
                                       .reset = reset,
                                       .attach = attach,
                                       .reshape = reshape,
                                       .phase = PHASE_MOVEMENT,
                                       .step = step,
                                       .save = save,
                                       .restore = restore};
