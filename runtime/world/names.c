/* Finding entities by name. The index takes a name's hash to a ring of the live entities that have such a
 * name, in id order. It is built when first needed, so a scene that never asks pays nothing. */
#include <string.h>

#include "runtime/world/world.h"

static uint64_t key_of(const char *name) {
    return hash_bytes(bytes_of_text(name)).low;
}

bool names_add(World *world, Entity *entity) {
    if (!world->names_indexed || !entity->name || entity->removed) {
        return true;
    }
    uint64_t key = key_of(entity->name);
    Entity *first = int_map_get(&world->names, key);
    bool leads = !first || entity->id < first->id;
    if (leads && !int_map_put(&world->names, key, entity)) {
        return diagnose_out_of_memory(&world->diagnostics);
    }
    Entity *before = first ? first->previous_named : entity;
    while (!leads && before->id > entity->id) {
        before = before->previous_named;
    }
    Entity *after = first ? before->next_named : entity;
    entity->previous_named = before;
    entity->next_named = after;
    after->previous_named = entity;
    before->next_named = entity;
    return true;
}

void names_drop(World *world, Entity *entity) {
    Entity *next = entity->next_named;
    if (!next) {
        return;
    }
    uint64_t key = key_of(entity->name);
    if (next == entity) {
        int_map_remove(&world->names, key);
    } else if (int_map_get(&world->names, key) == entity) {
        int_map_put(&world->names, key, next); /* replacing cannot fail */
    }
    next->previous_named = entity->previous_named;
    entity->previous_named->next_named = next;
    entity->next_named = NULL;
}

bool world_rename(World *world, Entity *entity, const char *name) {
    names_drop(world, entity);
    entity->name = name;
    return names_add(world, entity);
}

bool world_find_named(World *world, const char *name, Entity **found) {
    if (!world->names_indexed) {
        world->names_indexed = true;
        for (size_t index = 0; index < world->entities.count; index++) {
            if (!names_add(world, world->entities.items[index])) {
                return false;
            }
        }
    }
    Entity *first = int_map_get(&world->names, key_of(name));
    *found = first;
    while (*found && strcmp((*found)->name, name) != 0) {
        *found = (*found)->next_named == first ? NULL : (*found)->next_named;
    }
    return true;
}
