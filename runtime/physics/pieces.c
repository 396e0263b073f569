#include "runtime/physics/pieces.h"

#include "runtime/physics/internal.h"

void physics_visit_pieces(const Physics *physics, Bounds bounds, SolidVisitor *visit, void *context) {
    const World *world = physics->world;
    SolidSearch search = {.start = bounds, .visit = visit, .context = context};
    for (int layer = 1; layer <= TROG_MAX_LAYERS; layer++) {
        scenery_visit(&physics->scenery, layer, &search);
    }
    for (size_t index = 0; index < world->entities.count; index++) {
        Entity *entity = world->entities.items[index];
        if (entity->collider && !entity->removed) {
            Hull hull = hull_of_entity(entity);
            hull_search(&hull, entity_position(entity), entity, &search);
        }
    }
}
