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
    entity->order = placement->order != 0 ? placement->order : entity->object->order;
    entity->blend = placement->blend != BLEND_NORMAL ? placement->blend : entity->object->blend;
    entity->flash = (Colour){0};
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

Vector entity_turned(const Entity *entity, Vector local) {
    Vector turn = direction_of_degrees(entity->rotation);
    double x = entity->flip_x != (entity->scale_x < 0) ? -local.x : local.x;
    double y = entity->flip_y != (entity->scale_y < 0) ? -local.y : local.y;
    return (Vector){turn.x * x - turn.y * y, turn.y * x + turn.x * y};
}

Vector entity_offset(const Entity *entity, Vector local) {
    return entity_turned(entity, (Vector){local.x * fabs(entity->scale_x), local.y * fabs(entity->scale_y)});
}
