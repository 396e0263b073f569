#include "runtime/world/world.h"

#include "runtime/world/camera.h"

bool world_open(World *world, const WorldOptions *options) {
    const Scene *scene = scene_data_scene(options->data);
    *world = (World){.data = options->data,
                     .scene = scene,
                     .screen = options->screen,
                     .mixer = options->mixer,
                     .state_id = options->state_id,
                     .diagnostics = options->diagnostics,
                     .arena.sink = options->diagnostics.sink,
                     .next_id = scene->next_id > 0 ? scene->next_id : 1,
                     .camera.zoom = 1};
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
