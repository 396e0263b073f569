/* The order in which a scene is drawn: layer by layer, its tiles and images and then its objects. */
#include "runtime/draw/draw_world.h"

#include <stdlib.h>

#include "base/memory.h"
#include "runtime/draw/planes.h"

typedef struct {
    const Entity *entity;
    double feet;
} Shown;

/* The objects in view, from back to front. */
typedef struct {
    Shown *items;
    size_t count;
    size_t capacity;
    size_t drawn;
} ShownList;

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
    const World *world = view->world;
    for (size_t index = sprite_next_in_view(view, 0); index < world->entity_count;
         index = sprite_next_in_view(view, index + 1)) {
        const Entity *entity = world->entities[index];
        if (!memory_reserve(&shown->items, &shown->capacity, shown->count + 1, sizeof(Shown))) {
            return false;
        }
        double feet =
            world->scene->orientation == ORIENTATION_PLATFORM ? 0 : sprite_feet(world->scene, entity);
        shown->items[shown->count++] = (Shown){entity, isnan(feet) ? 0 : feet};
    }
    if (shown->count > 1) {
        qsort(shown->items, shown->count, sizeof(Shown), compare_shown);
    }
    return true;
}

/* Objects may be on a layer that the scene file does not mention. */
static void draw_objects_below(DrawList *list, const View *view, ShownList *shown, int32_t layer_number) {
    while (shown->drawn < shown->count && shown->items[shown->drawn].entity->layer < layer_number) {
        sprite_draw(list, view, shown->items[shown->drawn++].entity);
    }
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
    TileReach reach = tiles_reach(view->world);
    for (size_t index = 0; index < scene->layers.count; index++) {
        const Layer *layer = &scene->layers.items[index];
        draw_objects_below(list, view, &shown, layer->number);
        for (size_t tiles = 0, images = 0; tiles + images < layer->tiles.count + layer->images.count;) {
            Plane plane = next_plane(layer, &tiles, &images);
            plane.tint = colour_faded(plane.look->tint, plane.look->opacity);
            plane.reach = reach;
            View moved = view_with_parallax(view, plane.look->parallax);
            if (plane.look->visible) {
                paint(context, list, &moved, &plane);
            }
        }
    }
    draw_objects_below(list, view, &shown, INT32_MAX);
    memory_free(shown.items);
}

void draw_world(DrawList *list, const World *world) {
    View view = view_of_camera(world);
    draw_view(list, &view, true, plane_draw, NULL);
}
