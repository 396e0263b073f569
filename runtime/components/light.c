/* The light component. */
#include "runtime/draw/draw_list.h"
#include "runtime/world/view.h"

/* Far past any screen, and small enough for a patch. */
#define LARGEST_RADIUS_PIXELS 1e8

static double radius_of(const Entity *entity) {
    return entity->object->light->radius * fmax(fabs(entity->scale_x), fabs(entity->scale_y));
}

static double bounds(const Entity *entity) {
    const Light *light = entity->object->light;
    return light ? radius_of(entity) + length_of(entity_offset(entity, light->offset)) : -1;
}

static void shine(DrawList *list, const View *view, const Entity *entity) {
    const Light *light = entity->object->light;
    if (!light) {
        return;
    }
    View plane = entity->parallax ? view_with_parallax(view, *entity->parallax) : *view;
    Vector at = add(map_from_ground(view->world->scene, entity_position(entity)),
                    entity_offset(entity, light->offset));
    Box centre = view_place_box(&plane, (Box){at.x, at.y, 0, 0});
    double radius = snap_to_pixel(fmin(radius_of(entity) * plane.zoom, LARGEST_RADIUS_PIXELS));
    Box box = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    if (draw_list_shows(list, box)) {
        Clip pixels = {(int32_t)box.x, (int32_t)box.y, (int32_t)(box.x + box.width),
                       (int32_t)(box.y + box.height)};
        draw_list_add_light(list, (Patch){pixels, colour_faded(light->colour, entity->opacity)});
    }
}

const ComponentHooks light_hooks = {.bounds = bounds, .shine = shine};
