#include "runtime/world/world.h"

#include "runtime/world/camera.h"

bool world_open(World *world) {
    world->scene = scene_data_scene(world->data);
    world->arena.sink = world->diagnostics.sink;
    world->next_id = world->scene->next_id > 0 ? world->scene->next_id : 1;
    world->ambient = world->scene->ambient;
    world->camera.zoom = 1;
    if (!world_open_tiles(world)) {
        return false;
    }
    FOR_COMPONENTS_WITH(open) {
        if (!type->open(world)) {
            return false;
        }
    }
    camera_begin(world);
    return true;
}

void world_close(World *world) {
    FOR_COMPONENTS_WITH(close) {
        type->close(world);
    }
    ARRAY_FREE(&world->entities);
    ARRAY_FREE(&world->motions);
    ARRAY_FREE(&world->leaving);
    ARRAY_FREE(&world->moved);
    int_map_free(&world->names);
    arena_free(&world->arena);
}
