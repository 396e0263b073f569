/* The order in which a scene is drawn: layer by layer, its tiles and images and then its objects, with
 * the lighting after the last layer that is lit. */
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

typedef struct {
    DrawList *list;
    const View *view;
    bool with_objects;
    bool with_light;
    PlanePainter *paint;
    void *paint_context;
    LayerPainter *paint_more; /* may be NULL */
    void *more_context;
    TileReach reach;
    ShownList shown;
    size_t drawn; /* so many of those */
} Painting;

static void draw_planes(const Painting *painting, const Layer *layer) {
    for (size_t tiles = 0, images = 0; tiles + images < layer->tiles.count + layer->images.count;) {
        Plane plane = next_plane(layer, &tiles, &images);
        plane.tint = colour_faded(plane.look->tint, plane.look->opacity);
        plane.reach = painting->reach;
        View moved = view_with_parallax(painting->view, plane.look->parallax);
        if (plane.look->visible && world_shows_layer(painting->view->world, layer->number)) {
            painting->list->brush = (Brush){.blend = plane.look->blend};
            painting->paint(painting->paint_context, painting->list, &moved, &plane);
        }
    }
    painting->list->brush = (Brush){0};
}

static void draw_pass(const Painting *painting, int layer, DrawPass pass) {
    if (painting->with_objects && world_shows_layer(painting->view->world, layer)) {
        FOR_COMPONENTS_WITH(draw_pass) {
            type->draw_pass(painting->list, painting->view, layer, pass);
        }
    }
}

static void draw_objects(Painting *painting, int layer) {
    draw_pass(painting, layer, PASS_BEHIND);
    const ShownList *shown = &painting->shown;
    for (; painting->drawn < shown->count && shown->items[painting->drawn].entity->layer <= layer;
         painting->drawn++) {
        const Entity *entity = shown->items[painting->drawn].entity;
        painting->list->brush = (Brush){entity->blend, entity->flash};
        View own = view_of_moving(painting->view, entity);
        FOR_COMPONENTS_WITH(draw) {
            type->draw(painting->list, &own, entity);
        }
    }
    painting->list->brush = (Brush){0};
    draw_pass(painting, layer, PASS_FRONT);
}

/* Lights only add to the ambient colour, up to white, so a white one leaves nothing to do. */
static void draw_light(const Painting *painting) {
    Colour ambient = OPAQUE_WHITE;
    pixels_blend_colour(&ambient, 1, painting->view->world->ambient, BLEND_NORMAL);
    if (!painting->with_light || (ambient.red & ambient.green & ambient.blue) == UINT8_MAX) {
        return;
    }
    draw_list_add_ambient(painting->list, ambient);
    for (size_t index = 0; index < painting->shown.count; index++) {
        View own = view_of_moving(painting->view, painting->shown.items[index].entity);
        FOR_COMPONENTS_WITH(shine) {
            type->shine(painting->list, &own, painting->shown.items[index].entity);
        }
    }
}

/* Objects may be on a layer that the scene file does not mention. */
static void draw_layers(Painting *painting) {
    const Scene *scene = painting->view->world->scene;
    if (painting->with_objects && !find_shown(painting->view, &painting->shown)) {
        painting->list->failed = true;
    }
    painting->reach = tiles_reach(painting->view->world);
    size_t next = 0;
    int first_without_glow = 1;
    for (int layer = 1; layer <= TROG_MAX_LAYERS; layer++) {
        while (next < scene->layers.count && scene->layers.items[next].number <= layer) {
            draw_planes(painting, &scene->layers.items[next++]);
        }
        draw_objects(painting, layer);
        if (painting->paint_more != NULL) {
            painting->paint_more(painting->more_context, painting->list, layer);
        }
        if (layer == scene->lit_layers) {
            draw_light(painting);
        }
        while (layer >= scene->lit_layers && first_without_glow <= layer) {
            draw_pass(painting, first_without_glow++, PASS_GLOW);
        }
    }
    ARRAY_FREE(&painting->shown);
}

void draw_view(DrawList *list, const View *view, bool with_objects, PlanePainter *paint, void *context) {
    draw_layers(&(Painting){list, view, with_objects, .paint = paint, .paint_context = context});
}

void draw_world(DrawList *list, const World *world) {
    View view = view_of_camera(world);
    draw_view(list, &view, true, plane_draw, NULL);
}

void draw_world_in_play(DrawList *list, const World *world, LayerPainter *paint, void *context) {
    View view = view_of_camera(world);
    draw_layers(&(Painting){list, &view, .with_objects = true, .with_light = true, .paint = plane_draw,
                            .paint_more = paint, .more_context = context});
}
