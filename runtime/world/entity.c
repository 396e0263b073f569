#include "runtime/world/component.h"

static void reset(Entity *entity, int64_t step) {
    static const Placement spawned = {.frame = -1,
                                      .scale = {1, 1},
                                      .parallax = {1, 1},
                                      .opacity = 1,
                                      .tint = {255, 255, 255, 255},
                                      .visible = true};
    const Placement *placement = entity->placement ? entity->placement : &spawned;
    entity->layer = entity->placed_layer;
    entity->order = placement->order;
    entity->rotation = placement->rotation;
    entity->scale_x = placement->scale.x;
    entity->scale_y = placement->scale.y;
    entity->opacity = placement->opacity;
    entity->tint = placement->tint;
    entity->parallax = placement->parallax.x != 1 || placement->parallax.y != 1 ? &placement->parallax : NULL;
    entity->flip_x = placement->flip_x;
    entity->flip_y = placement->flip_y;
    entity->visible = placement->visible;
    entity->name = placement->name;
    entity->state = placement->state;
    FOR_COMPONENTS_WITH(reset) {
        type->reset(entity, step);
    }
}

void entity_init(Entity *entity, const Object *type, const Placement *placement, int layer, int64_t step) {
    *entity = (Entity){.object = type, .placement = placement, .placed_layer = (uint8_t)layer, .birth = step};
    reset(entity, step);
}

Entity entity_as_designed(const Entity *entity, int64_t step) {
    Entity designed = *entity;
    reset(&designed, step);
    return designed;
}
