#include "runtime/world/camera.h"

#include "formats/schema/grid.h"
#include "runtime/world/view.h"

/* One axis of the view's centre. Distances are on the screen until the end. */
static double settle(double centre, double map_length, int32_t screen_length, double zoom) {
    double before = floor(screen_length / 2.0);
    double after = screen_length - before;
    if (map_length * zoom <= screen_length) {
        return (before - floor((screen_length - map_length * zoom) / 2)) / zoom;
    }
    return fmin(fmax(centre, before / zoom), map_length - after / zoom);
}

static Box cells_in_view(const View *view) {
    const Scene *scene = view->world->scene;
    Box extent = view_extent(view);
    double right = extent.x + extent.width;
    double bottom = extent.y + extent.height;
    /* These corners are the extremes whether or not the ground is turned. */
    Vector first = {map_to_ground(scene, (Vector){extent.x, extent.y}).x,
                    map_to_ground(scene, (Vector){right, extent.y}).y};
    Vector last = {map_to_ground(scene, (Vector){right, bottom}).x,
                   map_to_ground(scene, (Vector){extent.x, bottom}).y};
    Vector pitch = grid_of_scene(scene).pitch;
    return (Box){first.x / pitch.x, first.y / pitch.y, (last.x - first.x) / pitch.x,
                 (last.y - first.y) / pitch.y};
}

void camera_settle(World *world) {
    View view = view_of_camera(world);
    Vector size = map_size(world->scene);
    Vector centre = {settle(view.centre.x, size.x, view.screen.width, view.zoom),
                     settle(view.centre.y, size.y, view.screen.height, view.zoom)};
    /* Projecting there and back is not exact, so a camera that is in bounds is left as it is. */
    if (centre.x != view.centre.x || centre.y != view.centre.y ||
        !isfinite(world->camera.x + world->camera.y)) {
        Vector ground = map_to_ground(world->scene, centre);
        world->camera.x = ground.x;
        world->camera.y = ground.y;
        view = view_of_camera(world);
    }
    scene_data_focus(world->data, cells_in_view(&view));
}

void camera_begin(World *world) {
    const Scene *scene = world->scene;
    if (scene->orientation == ORIENTATION_ISOMETRIC) {
        world->camera.x = (double)scene->size.width * scene->block.height / 2;
        world->camera.y = (double)scene->size.height * scene->block.height / 2;
    }
    camera_settle(world);
}

void camera_update(World *world) {
    if (world->followed) {
        Vector position = entity_position(world->followed);
        world->camera.x = position.x;
        world->camera.y = position.y;
    }
    camera_settle(world);
}

Vector camera_screen_to_scene(const World *world, Vector point) {
    View view = view_of_camera(world);
    return map_to_ground(
        world->scene, (Vector){(point.x - view.shift.x) / view.zoom, (point.y - view.shift.y) / view.zoom});
}

Vector camera_scene_to_screen(const World *world, Vector point) {
    View view = view_of_camera(world);
    Vector on_map = map_from_ground(world->scene, point);
    return (Vector){on_map.x * view.zoom + view.shift.x, on_map.y * view.zoom + view.shift.y};
}
