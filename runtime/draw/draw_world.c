/* The order in which a scene is drawn: layer by layer, its tiles and images and then its objects. */
#include "runtime/draw/draw_world.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/rules/image.h"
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

static void draw_scenery(DrawList *list, const View *view, const Layer *layer, TileReach reach) {
    size_t tiles_done = 0;
    size_t images_done = 0;
    while (tiles_done < layer->tiles.count || images_done < layer->images.count) {
        const Tiles *tiles = tiles_done < layer->tiles.count ? &layer->tiles.items[tiles_done] : NULL;
        const LayerImage *image =
            images_done < layer->images.count ? &layer->images.items[images_done] : NULL;
        if (tiles != NULL && (image == NULL || tiles->appearance.order < image->appearance.order)) {
            View plane = view_with_parallax(view, tiles->appearance.parallax);
            if (tiles->appearance.visible) {
                tiles_draw(list, &plane, tiles, reach);
            }
            tiles_done++;
        } else if (image != NULL) {
            View plane = view_with_parallax(view, image->appearance.parallax);
            if (image->appearance.visible) {
                layer_image_draw(list, &plane, image);
            }
            images_done++;
        }
    }
}

static void draw_view(DrawList *list, const View *view, bool with_objects) {
    ShownList shown = {0};
    if (with_objects && !find_shown(view, &shown)) {
        list->failed = true;
    }
    const Scene *scene = view->world->scene;
    TileReach reach = tiles_reach(view->world);
    for (size_t index = 0; index < scene->layers.count; index++) {
        draw_objects_below(list, view, &shown, scene->layers.items[index].number);
        draw_scenery(list, view, &scene->layers.items[index], reach);
    }
    draw_objects_below(list, view, &shown, INT32_MAX);
    memory_free(shown.items);
}

void draw_world(DrawList *list, const World *world) {
    View view = view_of_camera(world);
    draw_view(list, &view, true);
}

bool draw_overview(DrawList *list, const World *world, bool with_objects, const Diagnostics *diagnostics) {
    const Scene *scene = world->scene;
    Vector map = map_size(scene);
    Box area = scene->overview_area != NULL ? *scene->overview_area : (Box){0, 0, map.x, map.y};
    double width = fmax(ceil(area.width), 1);
    double height = fmax(ceil(area.height), 1);
    if (!(width <= TROG_MAX_PICTURE_SIDE && height <= TROG_MAX_PICTURE_SIDE &&
          width * height <= TROG_MAX_PICTURE_PIXELS)) {
        Report report = {.rule = &rule_overview_too_large,
                         .hint =
                             "give the scene a `size` that holds just the part in use, or take a screenshot"};
        return diagnose_report(
            diagnostics, &report,
            "an overview of scene '%s' would be %.0f by %.0f pixels; the limit is %d a side "
            "and %lld in all",
            world->scene->name, width, height, TROG_MAX_PICTURE_SIDE, (long long)TROG_MAX_PICTURE_PIXELS);
    }
    Size size = {(int32_t)width, (int32_t)height};
    View view = view_of_map(world, size, (Vector){-floor(area.x), -floor(area.y)});
    view.as_tiled = scene->overview_style == OVERVIEW_TILED;
    draw_list_begin(list, size, (Colour){0});
    draw_view(list, &view, with_objects);
    return !list->failed || diagnose_out_of_memory(diagnostics);
}
