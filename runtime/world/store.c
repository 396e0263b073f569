/* The object store: entities coming, going and being found by id.
 *
 * An entity is live, then removed, then gone. Removal only marks it, so a pass over the entities may remove
 * any of them; a sweep then closes all the gaps at once. */
#include <assert.h>
#include <string.h>

#include "base/sort.h"
#include "runtime/world/world.h"

/* The index of the first entity whose id is not below `id`. */
static size_t place_of_id(const World *world, int64_t id) {
    Entity *const *entities = world->entities.items;
    size_t low = 0;
    size_t high = world->entities.count;
    if (high == 0 || entities[high - 1]->id < id) {
        return high;
    }
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (entities[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Entity *world_find_even_removed(const World *world, int64_t id) {
    size_t place = place_of_id(world, id);
    Entity *entity = place < world->entities.count ? world->entities.items[place] : NULL;
    return entity && entity->id == id ? entity : NULL;
}

Entity *world_find(const World *world, int64_t id) {
    Entity *entity = world_find_even_removed(world, id);
    return entity && !entity->removed ? entity : NULL;
}

bool world_reserve(World *world, size_t count) {
    size_t capacity = world->motions.capacity;
    if (!ARRAY_RESERVE(&world->entities, count) || !ARRAY_RESERVE(&world->motions, count)) {
        return diagnose_out_of_memory(&world->diagnostics);
    }
    for (size_t index = 0; world->motions.capacity != capacity && index < world->motions.count; index++) {
        world->motions.items[index].owner->motion = &world->motions.items[index];
    }
    return true;
}

bool world_reshape(World *world, Entity *entity) {
    if (entity->gone) {
        return true;
    }
    entity->motion->reach = NAN;
    entity->motion->drifts = !entity->removed;
    FOR_COMPONENTS_WITH(reshape) {
        if (!type->reshape(world, entity)) {
            return false;
        }
    }
    world->any_drift |= entity->motion->drifts && !is_zero(entity_velocity(entity));
    return true;
}

bool world_note_moved(World *world, Motion *motion) {
    assert(!motion->owner->removed);
    motion->watched = false;
    return ARRAY_PUSH(&world->moved, motion->owner) || diagnose_out_of_memory(&world->diagnostics);
}

bool world_add(World *world, Entity *entity, int64_t id, Vector position) {
    assert(id > 0 && !entity->motion && !world_find_even_removed(world, id));
    if (!world_reserve(world, world->entities.count + 1)) {
        return false;
    }
    size_t place = place_of_id(world, id);
    Entity **entities = world->entities.items;
    memmove(entities + place + 1, entities + place, (world->entities.count++ - place) * sizeof *entities);
    entities[place] = entity;
    entity->id = id;
    entity->motion = &world->motions.items[world->motions.count++];
    *entity->motion = (Motion){.x = position.x, .y = position.y, .owner = entity};
    if (id >= world->next_id) {
        world->next_id = id + 1;
    }
    return names_add(world, entity) && world_reshape(world, entity);
}

bool world_remove(World *world, Entity *entity) {
    if (entity->removed) {
        return true;
    }
    if (!ARRAY_PUSH(&world->leaving, entity)) {
        return diagnose_out_of_memory(&world->diagnostics);
    }
    names_drop(world, entity);
    entity->removed = true;
    if (world->followed == entity) {
        world->followed = NULL;
    }
    return world_reshape(world, entity);
}

bool world_revive(World *world, Entity *entity) {
    assert(entity->removed && !entity->gone);
    entity->removed = entity->cleared = false;
    return names_add(world, entity) && world_reshape(world, entity);
}

static void keep_those(EntityArray *entities, bool removed) {
    size_t kept = 0;
    for (size_t index = 0; index < entities->count; index++) {
        if (entities->items[index]->removed == removed) {
            entities->items[kept++] = entities->items[index];
        }
    }
    entities->count = kept;
}

void world_forget_revived(World *world) {
    keep_those(&world->leaving, true);
}

int entity_compare_ids(const void *first, const void *second) {
    int64_t one = (*(Entity *const *)first)->id;
    int64_t other = (*(Entity *const *)second)->id;
    return (one > other) - (one < other);
}

void world_sort(World *world) {
    sort_stably(world->entities.items, world->entities.count, sizeof(Entity *), entity_compare_ids);
    for (size_t index = 0; index < world->entities.count; index++) {
        world->entities.items[index]->next_named = NULL;
    }
    int_map_free(&world->names);
    world->names_indexed = false;
}

/* One pass closes all of a step's gaps, and looks at no entity that stays. */
static void close_gaps(World *world) {
    EntityArray *entities = &world->entities;
    const EntityArray *leaving = &world->leaving;
    size_t kept = place_of_id(world, leaving->items[0]->id);
    size_t gone = 0;
    for (size_t index = kept; index < entities->count; index++) {
        if (gone < leaving->count && entities->items[index] == leaving->items[gone]) {
            gone++;
        } else {
            entities->items[kept++] = entities->items[index];
        }
    }
    assert(gone == leaving->count);
    entities->count = kept;
}

/* The array's last motion takes the place of the entity's. */
static void release(World *world, Entity *entity, const WorldHandlers *handlers) {
    FOR_COMPONENTS_WITH(release) {
        type->release(world, entity);
    }
    Motion *home = handlers->release(handlers->context, entity);
    Motion *slot = entity->motion;
    *home = *slot;
    *slot = world->motions.items[--world->motions.count];
    slot->owner->motion = slot;
    entity->motion = home;
    entity->gone = true;
}

void world_sweep(World *world, const WorldHandlers *handlers) {
    EntityArray *leaving = &world->leaving;
    size_t first_count = leaving->count;
    if (first_count == 0) {
        return;
    }
    sort_stably(leaving->items, leaving->count, sizeof *leaving->items, entity_compare_ids);
    for (size_t index = 0; index < leaving->count; index++) {
        handlers->stop(handlers->context, leaving->items[index], index >= first_count);
    }
    sort_stably(leaving->items, leaving->count, sizeof *leaving->items, entity_compare_ids);
    close_gaps(world);
    keep_those(&world->moved, false);
    while (leaving->count > 0) {
        release(world, leaving->items[--leaving->count], handlers);
    }
    assert(world->motions.count == world->entities.count);
}
