/* Finding the entities that may be in view, in one pass over the world's motions. Each caches how far its
 * entity reaches, so an entity out of view is not looked at, and a world that is never drawn works none of
 * this out. */
#include "runtime/world/view.h"

/* Covers the rounding of a reach to a float, and of a picture to whole pixels. */
#define MARGIN 1.001

static float reach_of(const Entity *entity) {
    double reach = -1;
    FOR_COMPONENTS_WITH(bounds) {
        reach = fmax(reach, type->bounds(entity));
    }
    if (reach < 0 || entity->removed) {
        return -INFINITY;
    }
    /* The extent says nothing of a picture that scrolls apart from the scene. */
    return entity->parallax || reach > LARGEST_DISTANCE ? INFINITY : (float)(reach * MARGIN + 1);
}

bool world_cull(const World *world, Box extent, EntityArray *found) {
    bool projected = world->scene->orientation == ORIENTATION_ISOMETRIC;
    for (size_t index = 0; index < world->motions.count; index++) {
        Motion *motion = &world->motions.items[index];
        if (isnan(motion->reach)) {
            motion->reach = reach_of(motion->owner);
        }
        Vector at = {clamp(motion->x, -LARGEST_DISTANCE, LARGEST_DISTANCE),
                     clamp(motion->y, -LARGEST_DISTANCE, LARGEST_DISTANCE)};
        at = projected ? map_from_ground(world->scene, at) : at;
        /* Not short-circuited: among many scattered objects, each branch would be a guess. */
        bool near = (at.x + motion->reach > extent.x) & (at.x - motion->reach < extent.x + extent.width) &
                    (at.y + motion->reach > extent.y) & (at.y - motion->reach < extent.y + extent.height);
        if (near && motion->owner->visible && world_shows_layer(world, motion->owner->layer) &&
            !ARRAY_PUSH(found, motion->owner)) {
            return false;
        }
    }
    return true;
}
