/* Projection and views. */
#include "runtime/world/view.h"

#include "base/limits.h"
#include "base/vector.h"
#include "formats/schema/grid.h"

/* Where the ground's first corner lies on an isometric map. It is a whole pixel, as in Tiled. */
static double isometric_apex(const Scene *scene) {
    return floor((double)scene->size.height * scene->block.width / 2);
}

Vector map_size(const Scene *scene) {
    if (scene->orientation != ORIENTATION_ISOMETRIC) {
        Grid grid = grid_of_scene(scene);
        return grid_extent(&grid, scene->size);
    }
    double side = (double)scene->size.width + scene->size.height;
    return (Vector){floor(side * scene->block.width / 2), floor(side * scene->block.height / 2)};
}

Vector map_from_ground(const Scene *scene, Vector point) {
    if (scene->orientation != ORIENTATION_ISOMETRIC) {
        return point;
    }
    return (Vector){(point.x - point.y) * scene->block.width / (2.0 * scene->block.height) +
                        isometric_apex(scene),
                    (point.x + point.y) / 2};
}

Vector map_to_ground(const Scene *scene, Vector point) {
    if (scene->orientation != ORIENTATION_ISOMETRIC) {
        return point;
    }
    double across = (point.x - isometric_apex(scene)) * scene->block.height / scene->block.width;
    return (Vector){point.y + across, point.y - across};
}

static Vector middle_pixel(Size screen) {
    return (Vector){floor(screen.width / 2.0), floor(screen.height / 2.0)};
}

static void centre_view(View *view, Vector centre) {
    Vector middle = middle_pixel(view->screen);
    view->centre = centre;
    view->shift = (Vector){middle.x + view->shake.x - snap_to_pixel(centre.x * view->zoom),
                           middle.y + view->shake.y - snap_to_pixel(centre.y * view->zoom)};
}

/* It goes from side to side, by steps that only look random: the multiples of these ratios spread evenly
 * and never repeat. It is no part of the camera's position, so the scene's edges do not hold it. */
static Vector shake_offset(Shake shake) {
    double strength = ceil(shake_strength(shake));
    double across = 0.5 + fmod(shake.steps_left * 0.7548776662, 1) / 2;
    double down = 2 * fmod(shake.steps_left * 0.6180339887, 1) - 1;
    return (Vector){round(strength * across) * (shake.steps_left % 2 ? -1 : 1), round(strength * down)};
}

View view_of_camera(const World *world) {
    double zoom = world->camera.zoom > 0 ? world->camera.zoom : 1;
    View view = {.world = world, .screen = world->screen, .zoom = clamp(zoom, TROG_MIN_ZOOM, TROG_MAX_ZOOM)};
    view.shake = world->shake.steps_left > 0 ? shake_offset(world->shake) : (Vector){0, 0};
    Vector centre = map_from_ground(world->scene, (Vector){world->camera.x, world->camera.y});
    centre_view(&view, (Vector){isfinite(centre.x) ? centre.x : 0, isfinite(centre.y) ? centre.y : 0});
    return view;
}

View view_of_map(const World *world, Size screen, Vector corner) {
    return (View){.world = world, .screen = screen, .zoom = 1, .shift = corner, .without_parallax = true};
}

View view_with_parallax(const View *view, Vector parallax) {
    View moved = *view;
    if (view->without_parallax) {
        return moved;
    }
    /* With the camera at this point, every plane lies where it was placed. */
    Vector middle = middle_pixel(view->screen);
    const Vector *origin = view->world->scene->parallax_origin;
    Vector rest = origin != NULL ? *origin : (Vector){middle.x / view->zoom, middle.y / view->zoom};
    centre_view(&moved, (Vector){parallax.x * view->centre.x + (1 - parallax.x) * rest.x,
                                 parallax.y * view->centre.y + (1 - parallax.y) * rest.y});
    return moved;
}

Box view_extent(const View *view) {
    return (Box){-view->shift.x / view->zoom, -view->shift.y / view->zoom, view->screen.width / view->zoom,
                 view->screen.height / view->zoom};
}

/* The far edge of one box and the near edge of the next may differ in their last digits, which must not send
 * them to different pixels when they fall on a half. */
static double place_edge(const View *view, double edge) {
    return snap_to_pixel(edge * view->zoom + 1e-6);
}

/* From rounding the position and the centre each on its own, to rounding the distance between them. */
static double rounding_gap(const View *view, double position, double centre) {
    return place_edge(view, position - centre) - place_edge(view, position) +
           snap_to_pixel(centre * view->zoom);
}

View view_of_moving(const View *view, const Entity *entity) {
    View moved = *view;
    unsigned axes = view->without_parallax || entity->parallax ? 0 : entity->motion->with_camera;
    if (axes != 0) {
        Vector at = map_from_ground(view->world->scene, entity_position(entity));
        moved.shift.x += axes & 1 ? rounding_gap(view, at.x, view->centre.x) : 0;
        moved.shift.y += axes & 2 ? rounding_gap(view, at.y, view->centre.y) : 0;
        moved.is_of_moving = true;
    }
    return moved;
}

static double steadying(const View *view, double position, double centre) {
    return (place_edge(view, position) + rounding_gap(view, position, centre)) / view->zoom - position;
}

Vector view_steadying(const View *view, Vector point, unsigned axes) {
    return (Vector){axes & 1 ? steadying(view, point.x, view->centre.x) : 0,
                    axes & 2 ? steadying(view, point.y, view->centre.y) : 0};
}

Box view_place_box(const View *view, Box box) {
    double left = place_edge(view, box.x);
    double top = place_edge(view, box.y);
    return (Box){left + view->shift.x, top + view->shift.y, place_edge(view, box.x + box.width) - left,
                 place_edge(view, box.y + box.height) - top};
}

Transform transform_into(Box target, Box source, Cell flips) {
    if (flips & CELL_FLIP_HORIZONTAL) {
        target.x += target.width;
        target.width = -target.width;
    }
    if (flips & CELL_FLIP_VERTICAL) {
        target.y += target.height;
        target.height = -target.height;
    }
    if (flips & CELL_FLIP_DIAGONAL) {
        return (Transform){.xy = target.width / source.height,
                           .x = target.x,
                           .yx = target.height / source.width,
                           .y = target.y};
    }
    return (Transform){
        .xx = target.width / source.width, .x = target.x, .yy = target.height / source.height, .y = target.y};
}
