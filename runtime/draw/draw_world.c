/* The order in which a scene is drawn: layer by layer, its tiles and images and then its objects. */
#include "runtime/draw/draw_world.h"

#include "base/sort.h"
#include "runtime/draw/planes.h"
#include "runtime/draw/sprites.h"

typedef struct {
    const Entity *entity;
    double feet;
} Shown;

/* The objects in view, from back to front. */
typedef ARRAY_OF(Shown) ShownList;

static int compare_shown(const void *first_item, const void *second_item) {
    const Shown *first = first_item;
    const Shown *second = second_item;
    if (first->entity->layer != second->entity->layer) {
        return first->entity->layer < second->entity->layer ? -1 : 1;
    }
    if (first->entity->order != second->entity->order) {
        return first->entity->order < second->entity->order ? -1 : 1;
    }
    if (first->feet != second->feet) {
        return first->feet < second->feet ? -1 : 1;
    }
    return (first->entity->id > second->entity->id) - (first->entity->id < second->entity->id);
}

static bool find_shown(const View *view, ShownList *shown) {
    const Scene *scene = view->world->scene;
    EntityArray near = {0};
    bool found = world_cull(view->world, view_extent(view), &near) && ARRAY_RESERVE(shown, near.count);
    for (size_t index = 0; found && index < near.count; index++) {
        double feet = scene->orientation == ORIENTATION_PLATFORM ? 0 : sprite_feet(scene, near.items[index]);
        shown->items[shown->count++] = (Shown){near.items[index], isnan(feet) ? 0 : feet};
    }
    ARRAY_FREE(&near);
    sort_stably(shown->items, shown->count, sizeof(Shown), compare_shown);
    return found;
}

/* Objects may be on a layer that the scene file does not mention. Gives the first that is left. */
static size_t draw_objects_below(DrawList *list, const View *view, const ShownList *shown, size_t next,
                                 int32_t layer_number) {
    for (; next < shown->count && shown->items[next].entity->layer < layer_number; next++) {
        FOR_COMPONENTS_WITH(draw) {
            type->draw(list, view, shown->items[next].entity);
        }
    }
    return next;
}

void plane_draw(void *context, DrawList *list, const View *view, const Plane *plane) {
    (void)context;
    if (plane->tiles != NULL) {
        tiles_draw(list, view, plane);
    } else {
        layer_image_draw(list, view, plane);
    }
}

/* The next of a layer's `tiles` and `image` blocks, in file order. */
static Plane next_plane(const Layer *layer, size_t *tiles_done, size_t *images_done) {
    if (*images_done == layer->images.count ||
        (*tiles_done < layer->tiles.count && layer->tiles.items[*tiles_done].appearance.order <
                                                 layer->images.items[*images_done].appearance.order)) {
        const Tiles *tiles = &layer->tiles.items[(*tiles_done)++];
        return (Plane){.tiles = tiles, .look = &tiles->appearance};
    }
    const LayerImage *image = &layer->images.items[(*images_done)++];
    return (Plane){.image = image, .look = &image->appearance};
}

void draw_view(DrawList *list, const View *view, bool with_objects, PlanePainter *paint, void *context) {
    ShownList shown = {0};
    if (with_objects && !find_shown(view, &shown)) {
        list->failed = true;
    }
    const Scene *scene = view->world->scene;
    size_t drawn = 0;
    TileReach reach = tiles_reach(view->world);
    for (size_t index = 0; index < scene->layers.count; index++) {
        const Layer *layer = &scene->layers.items[index];
        drawn = draw_objects_below(list, view, &shown, drawn, layer->number);
        for (size_t tiles = 0, images = 0; tiles + images < layer->tiles.count + layer->images.count;) {
            Plane plane = next_plane(layer, &tiles, &images);
            plane.tint = colour_faded(plane.look->tint, plane.look->opacity);
            plane.reach = reach;
            View moved = view_with_parallax(view, plane.look->parallax);
            if (plane.look->visible && world_shows_layer(view->world, layer->number)) {
                paint(context, list, &moved, &plane);
            }
        }
    }
    draw_objects_below(list, view, &shown, drawn, INT32_MAX);
    ARRAY_FREE(&shown);
}

void draw_world(DrawList *list, const World *world) {
    View view = view_of_camera(world);
    draw_view(list, &view, true, plane_draw, NULL);
}
