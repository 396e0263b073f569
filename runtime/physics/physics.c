/* Bodies, and the order of a step. */
#include "runtime/physics/physics.h"

#include "base/memory.h"
#include "runtime/physics/internal.h"

bool physics_run_out_of_memory(Physics *physics) {
    if (!physics->failed) {
        diagnose_out_of_memory(&physics->diagnostics);
    }
    physics->failed = true;
    return false;
}

static void set_static(Physics *physics, Body *body, bool is_static) {
    physics->static_count += (size_t)is_static - (size_t)body->is_static;
    body->is_static = is_static;
}

/* The free list has room for every body, so that removing one cannot fail. */
static bool reserve_bodies(Physics *physics, size_t count) {
    return PHYSICS_RESERVE(physics, &physics->bodies, count) &&
           PHYSICS_RESERVE(physics, &physics->free_bodies, count) &&
           (spatial_index_reserve(&physics->index, count) || physics_run_out_of_memory(physics));
}

static Body *take_body(Physics *physics) {
    if (physics->free_bodies.count > 0) {
        return physics->free_bodies.items[--physics->free_bodies.count];
    }
    if (!reserve_bodies(physics, physics->bodies.count + 1)) {
        return NULL;
    }
    Body *body = arena_allocate(&physics->arena, 1, sizeof *body);
    if (!body) {
        physics->failed = true;
        return NULL;
    }
    physics->bodies.items[physics->bodies.count++] = body;
    return body;
}

static bool add_body(Physics *physics, Entity *entity) {
    entity->body = take_body(physics);
    if (entity->body) {
        *entity->body = (Body){.entity = entity, .settled = entity_position(entity)};
    }
    return entity->body != NULL;
}

static void remove_body(Physics *physics, Entity *entity) {
    Body *body = entity->body;
    if (!body) {
        return;
    }
    spatial_index_remove(&physics->index, &body->entry);
    set_static(physics, body, false);
    *body = (Body){.changed = true};
    physics->free_bodies.items[physics->free_bodies.count++] = body;
    entity->body = NULL;
    entity->on_ground = false;
}

/* Puts the body in the index where it is, and wherever it passed through. */
static void index_body(Physics *physics, Body *body, size_t first_point) {
    const Entity *entity = body->entity;
    Bounds own = hull_of_entity(entity).bounds;
    Bounds covered = bounds_moved(own, entity_position(entity));
    for (size_t index = first_point; index < physics->points.count; index++) {
        covered = bounds_union(covered, bounds_moved(own, physics->points.items[index]));
    }
    spatial_index_place(&physics->index, &body->entry, entity->layer, covered);
    set_static(physics, body, entity->collider->body == BODY_STATIC);
    body->changed = true;
}

bool physics_update_entity(Physics *physics, Entity *entity) {
    if (!entity->collider || entity->removed) {
        remove_body(physics, entity);
        return true;
    }
    if (!entity->body && !add_body(physics, entity)) {
        return false;
    }
    index_body(physics, entity->body, physics->points.count);
    return true;
}

Physics *physics_open(World *world, const Diagnostics *diagnostics) {
    Physics *physics = memory_allocate_zeroed(1, sizeof *physics);
    if (!physics) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    physics->world = world;
    physics->diagnostics = *diagnostics;
    physics->arena.sink = diagnostics->sink;
    Vector gravity = world->scene->gravity;
    physics->up = is_zero(gravity) ? (Vector){0, -1} : direction_of(scaled(gravity, -1));
    if (!scenery_open(&physics->scenery, &physics->arena, world, diagnostics)) {
        physics_close(physics);
        return NULL;
    }
    return physics;
}

void physics_close(Physics *physics) {
    if (!physics) {
        return;
    }
    scenery_close(&physics->scenery);
    spatial_index_free(&physics->index);
    arena_free(&physics->arena);
    memory_free(physics->bodies.items);
    memory_free(physics->free_bodies.items);
    memory_free(physics->dynamic_bodies.items);
    memory_free(physics->paths.items);
    memory_free(physics->points.items);
    memory_free(physics->new_pairs.items);
    spatial_index_free(&physics->copied_index);
    memory_free(physics->copies.items);
    memory_free(physics->copy_places.items);
    memory_free(physics->pairs.items);
    memory_free(physics->contacts.items);
    memory_free(physics->found.items);
    memory_free(physics);
}

Vector physics_settled_at(const Entity *entity) {
    return entity->body ? entity->body->settled : entity_position(entity);
}

void physics_settle_at(Entity *entity, Vector position) {
    if (entity->body) {
        entity->body->settled = position;
    }
}

static bool has_moved(const Body *body) {
    return !is_zero(subtract(entity_position(body->entity), body->settled));
}

/* Records a body's step if anything about it has changed. Its points are the last to have been added. One
 * that a query found elsewhere counts as changed, even if it has been put back since. */
static void end_path(Physics *physics, Body *body, size_t first_point) {
    size_t point_count = physics->points.count - first_point;
    if (point_count > 0 || body->changed || has_moved(body)) {
        index_body(physics, body, first_point);
        PHYSICS_PUSH(physics, &physics->paths, (Path){body, (uint32_t)first_point, (uint32_t)point_count});
        body->path = (uint32_t)physics->paths.count;
        body->settled = entity_position(body->entity);
    }
}

/* Sensors and static bodies go wherever their velocity takes them. */
static void move_freely(Physics *physics, Body *body) {
    Entity *entity = body->entity;
    size_t first_point = physics->points.count;
    Vector velocity = entity_velocity(entity);
    if (!is_zero(velocity) || has_moved(body)) {
        bool is_static = entity->collider->body == BODY_STATIC;
        Vector scripted = subtract(entity_position(entity), body->settled);
        Vector start =
            is_static && length_of(scripted) <= MAX_SCRIPTED_SLIDE ? body->settled : entity_position(entity);
        Vector from = entity_position(entity);
        put_at(entity,
               (Vector){from.x + velocity.x / STEPS_PER_SECOND, from.y + velocity.y / STEPS_PER_SECOND});
        if (!is_zero(subtract(entity_position(entity), start))) {
            PHYSICS_PUSH(physics, &physics->points, start);
            physics->solids_moved |= is_static;
        }
    }
    if (entity->on_ground) {
        entity->on_ground = false;
    }
    end_path(physics, body, first_point);
}

static void begin_step(Physics *physics, Entity *entity) {
    if (!entity->collider || entity->removed) {
        remove_body(physics, entity);
        return;
    }
    if (entity->collider->body != BODY_DYNAMIC) {
        move_freely(physics, entity->body);
        return;
    }
    set_static(physics, entity->body, false);
    PHYSICS_PUSH(physics, &physics->dynamic_bodies, entity->body);
}

static void settle(Physics *physics) {
    for (size_t index = 0; index < physics->paths.count; index++) {
        Body *body = physics->paths.items[index].body;
        body->changed = false;
        body->path = 0;
    }
    physics->dynamic_bodies.count = 0;
    physics->paths.count = 0;
    physics->points.count = 0;
    physics->new_pairs.count = 0;
    physics->solids_moved = false;
}

/* In a large scene, a pass over the bodies mostly waits for memory. */
PREFETCHER prefetch_ahead(Body *const *bodies, size_t count, size_t index) {
    enum {
        BODIES_AHEAD = 16,
        ENTITIES_AHEAD = 8
    };
    if (index + BODIES_AHEAD < count) {
        __builtin_prefetch(&bodies[index + BODIES_AHEAD]->entity);
        const Entity *entity = bodies[index + ENTITIES_AHEAD]->entity;
        if (entity) {
            entity_prefetch(entity);
        }
    }
}

bool physics_step(Physics *physics, ContactList *contacts) {
    physics->contacts.count = 0;
    for (size_t index = 0; index < physics->bodies.count && !physics->failed; index++) {
        prefetch_ahead(physics->bodies.items, physics->bodies.count, index);
        Entity *entity = physics->bodies.items[index]->entity;
        if (entity) {
            begin_step(physics, entity);
        }
    }
    for (size_t index = 0; index < physics->dynamic_bodies.count && !physics->failed; index++) {
        prefetch_ahead(physics->dynamic_bodies.items, physics->dynamic_bodies.count, index);
        size_t first_point = physics->points.count;
        move_dynamic_body(physics, physics->dynamic_bodies.items[index]);
        end_path(physics, physics->dynamic_bodies.items[index], first_point);
    }
    contacts_finish(physics);
    settle(physics);
    *contacts = (ContactList){physics->contacts.items, physics->contacts.count};
    return !physics->failed;
}
