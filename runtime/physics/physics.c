/* Bodies, and the order of a step. */
#include "runtime/physics/physics.h"

#include <assert.h>

#include "base/memory.h"
#include "runtime/physics/internal.h"
#include "runtime/physics/paths.h"

bool physics_run_out_of_memory(Physics *physics) {
    if (!physics->failed) {
        diagnose_out_of_memory(&physics->diagnostics);
    }
    physics->failed = true;
    return false;
}

static SpatialIndex *index_of(Physics *physics, const Body *body) {
    return body->kind == BODY_STATIC ? &physics->solids : &physics->others;
}

static void set_kind(Physics *physics, Body *body, BodyKind kind) {
    if (kind != body->kind) {
        spatial_index_remove(index_of(physics, body), &body->entry);
        physics->static_count += (size_t)(kind == BODY_STATIC) - (size_t)(body->kind == BODY_STATIC);
        body->kind = (uint8_t)kind;
    }
}

/* The lists and indexes have room for every body, so that only adding one can fail. */
static bool reserve_bodies(Physics *physics, size_t count) {
    return (ARRAY_RESERVE(&physics->bodies, count) && ARRAY_RESERVE(&physics->free_bodies, count) &&
            ARRAY_RESERVE(&physics->stale_bodies, count) && spatial_index_reserve(&physics->solids, count) &&
            spatial_index_reserve(&physics->others, count)) ||
           physics_run_out_of_memory(physics);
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
        entity->body->entity = entity;
        entity->body->settled = entity_position(entity);
    }
    return entity->body != NULL;
}

static void remove_body(Physics *physics, Entity *entity) {
    Body *body = entity->body;
    if (!body) {
        return;
    }
    set_kind(physics, body, BODY_SENSOR);
    spatial_index_remove(&physics->others, &body->entry);
    *body = (Body){.queued = body->queued};
    physics->free_bodies.items[physics->free_bodies.count++] = body;
    entity->body = NULL;
    entity->on_ground = false;
}

static void cache_entity(Physics *physics, Body *body) {
    const Entity *entity = body->entity;
    Hull hull = hull_of_entity(entity);
    body->bounds = hull.bounds;
    body->is_box = hull.is_box;
    body->layer = entity->layer;
    body->filter = filter_of(&physics->filters, entity->collider);
}

static void index_body(Physics *physics, Body *body, Bounds bounds) {
    spatial_index_place(index_of(physics, body), &body->entry, body->layer, bounds);
    body->stale = false;
}

static void index_where_it_is(Physics *physics, Body *body) {
    if (body->updated) {
        cache_entity(physics, body);
    }
    index_body(physics, body, bounds_moved(body->bounds, entity_position(body->entity)));
}

static void make_stale(Physics *physics, Body *body) {
    if (!body->queued) {
        physics->stale_bodies.items[physics->stale_bodies.count++] = body;
    }
    body->queued = body->stale = true;
}

void physics_index_bodies(Physics *physics) {
    for (size_t index = 0; index < physics->stale_bodies.count; index++) {
        Body *body = physics->stale_bodies.items[index];
        body->queued = false;
        if (body->stale) {
            index_where_it_is(physics, body);
        }
    }
    physics->stale_bodies.count = 0;
}

bool physics_update_entity(Physics *physics, Entity *entity) {
    if (!entity->collider || entity->removed) {
        remove_body(physics, entity);
        return true;
    }
    if (!entity->body && !add_body(physics, entity)) {
        return false;
    }
    Body *body = entity->body;
    body->updated = true;
    set_kind(physics, body, entity->collider->body);
    if (body->kind == BODY_STATIC) {
        index_where_it_is(physics, body);
    } else {
        make_stale(physics, body);
    }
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
    physics->arena.sink = physics->former_arena.sink = diagnostics->sink;
    Vector gravity = world->scene->gravity;
    physics->up = is_zero(gravity) ? (Vector){0, -1} : direction_of(scaled(gravity, -1));
    filters_open(&physics->filters);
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
    paths_close(physics->paths);
    scenery_close(&physics->scenery);
    spatial_index_free(&physics->solids);
    spatial_index_free(&physics->others);
    broad_phase_close(physics);
    late_contacts_forget(physics);
    arena_free(&physics->arena);
    memory_free(physics->bodies.items);
    memory_free(physics->free_bodies.items);
    memory_free(physics->stale_bodies.items);
    memory_free(physics->dynamic_bodies.items);
    memory_free(physics->points.items);
    memory_free(physics->new_pairs.items);
    memory_free(physics->sorted_pairs.items);
    memory_free(physics->bucket_ends.items);
    memory_free(physics->unheard_stops.items);
    memory_free(physics->pairs.items);
    memory_free(physics->contacts.items);
    memory_free(physics->hits.items);
    memory_free(physics->found.items);
    memory_free(physics);
}

Vector physics_settled_at(const Entity *entity) {
    return entity->body ? entity->body->settled : entity_position(entity);
}

void physics_settle_at(Entity *entity, Vector position) {
    if (entity->body) {
        entity->body->settled = position;
        entity->body->updated = true;
    }
}

static bool is_same(Vector first, Vector second) {
    return first.x == second.x && first.y == second.y;
}

/* Ends a body's step, whose points are the last to have been added. One that a query found elsewhere counts
 * as changed, even if it has been put back since. */
static inline void settle(Physics *physics, Body *body, Vector position, size_t first_point) {
    size_t point_count = physics->points.count - first_point;
    assert(point_count <= UINT8_MAX);
    bool changed = point_count > 0 || body->updated || !is_same(position, body->settled);
    if (changed) {
        body->sequence = ++physics->sequence;
        body->first_point = (uint32_t)first_point;
        body->point_count = (uint8_t)point_count;
        body->settled = position;
        body->updated = false;
    }
    if (changed ? body->kind == BODY_STATIC : body->stale) {
        index_body(physics, body, covered_by(physics, body));
    } else if (changed && !body->stale) {
        make_stale(physics, body);
    } else if (changed && body->entry.layer != 0) {
        /* No query has come for a whole step, so its entry is only in the way. */
        spatial_index_remove(&physics->others, &body->entry);
    }
    broad_phase_add(physics, body);
}

/* Sensors and static bodies go wherever their velocity takes them. */
static void move_freely(Physics *physics, Body *body) {
    Entity *entity = body->entity;
    size_t first_point = physics->points.count;
    Vector velocity = entity_velocity(entity);
    Vector from = entity_position(entity);
    Vector position = from;
    if (!is_zero(velocity) || !is_same(from, body->settled)) {
        bool is_static = body->kind == BODY_STATIC;
        bool has_slid = is_static && length_of(subtract(from, body->settled)) <= MAX_SCRIPTED_SLIDE;
        Vector start = has_slid ? body->settled : from;
        position = put_at(
            entity, (Vector){from.x + velocity.x / STEPS_PER_SECOND, from.y + velocity.y / STEPS_PER_SECOND});
        if (!is_same(position, start)) {
            PHYSICS_PUSH(physics, &physics->points, start);
            physics->solids_moved |= is_static;
        }
    }
    if (entity->hears_hits) {
        hits_note_passage(physics, body, from);
    }
    settle(physics, body, position, first_point);
}

static void begin_step(Physics *physics, Body *body) {
    Entity *entity = body->entity;
    if (entity->removed) {
        remove_body(physics, entity);
        return;
    }
    if (body->updated || body->hears_contacts != entity->hears_contacts) {
        cache_entity(physics, body);
        body->hears_contacts = entity->hears_contacts;
        body->updated = true;
        entity->on_ground &= body->kind == BODY_DYNAMIC;
    }
    if (body->kind == BODY_DYNAMIC) {
        PHYSICS_PUSH(physics, &physics->dynamic_bodies, body);
    } else {
        move_freely(physics, body);
    }
}

/* In a large scene, a pass over the bodies mostly waits for memory. */
PREFETCHER prefetch_ahead(Body *const *bodies, size_t count, size_t index) {
    enum {
        BODIES_AHEAD = 24,
        ENTITIES_AHEAD = 12
    };
    if (index + BODIES_AHEAD < count) {
        __builtin_prefetch(&bodies[index + BODIES_AHEAD]->entity);
        __builtin_prefetch(&bodies[index + BODIES_AHEAD]->updated);
        const Entity *entity = bodies[index + ENTITIES_AHEAD]->entity;
        if (entity) {
            __builtin_prefetch(entity);
            __builtin_prefetch(&entity->hears_hits);
        }
    }
}

static void forget_last_step(Physics *physics) {
    physics->earlier_sequence = physics->sequence;
    physics->dynamic_bodies.count = 0;
    physics->points.count = 0;
    physics->solids_moved = false;
    physics->new_pairs.count = 0;
    physics->unheard_stops.count = 0;
    physics->contacts.count = 0;
    physics->hits.count = 0;
    late_contacts_forget(physics);
    broad_phase_begin(physics);
}

bool physics_step(Physics *physics, ContactList *contacts) {
    forget_last_step(physics);
    for (size_t index = 0; index < physics->bodies.count && !physics->failed; index++) {
        prefetch_ahead(physics->bodies.items, physics->bodies.count, index);
        if (physics->bodies.items[index]->entity) {
            begin_step(physics, physics->bodies.items[index]);
        }
    }
    for (size_t index = 0; index < physics->dynamic_bodies.count && !physics->failed; index++) {
        prefetch_ahead(physics->dynamic_bodies.items, physics->dynamic_bodies.count, index);
        Body *body = physics->dynamic_bodies.items[index];
        size_t first_point = physics->points.count;
        move_dynamic_body(physics, body);
        settle(physics, body, entity_position(body->entity), first_point);
    }
    contacts_finish(physics);
    hits_finish(physics);
    *contacts = (ContactList){physics->contacts.items, physics->contacts.count};
    return !physics->failed;
}
