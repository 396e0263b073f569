#include "runtime/world/camera.h"

#include "formats/schema/grid.h"
#include "runtime/world/view.h"

/* In pixels. A camera that lags would otherwise never come to rest. */
#define NEAR_ENOUGH 0.01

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

/* One axis. `share` is how much of the way it goes. */
static double approach(double centre, double target, double dead_zone, double share) {
    double wanted = clamp(centre, target - dead_zone, target + dead_zone);
    return fabs(wanted - centre) < NEAR_ENOUGH || share == 1 ? wanted : centre + (wanted - centre) * share;
}

static void pursue(World *world, Vector dead_zone, double share) {
    const Scene *scene = world->scene;
    Vector ground = entity_position(world->followed);
    /* Projecting there and back is not exact. */
    if (share < 1 || !is_zero(dead_zone) || !is_zero(world->follow_style.offset)) {
        Vector target = add(map_from_ground(scene, ground), world->follow_style.offset);
        Vector centre = view_of_camera(world).centre;
        Vector next = {approach(centre.x, target.x, dead_zone.x, share),
                       approach(centre.y, target.y, dead_zone.y, share)};
        if (is_zero(subtract(next, centre))) {
            return;
        }
        ground = map_to_ground(scene, next);
    }
    world->camera.x = ground.x;
    world->camera.y = ground.y;
}

void camera_follow(World *world, Entity *entity, FollowStyle style) {
    world->followed = entity;
    world->follow_style = style;
    if (entity && (world->steps == 0 || style.lag == 0)) {
        pursue(world, world->steps == 0 ? (Vector){0, 0} : style.dead_zone, 1);
        camera_settle(world);
    }
}

void camera_shake(World *world, double pixels, double seconds) {
    int32_t steps = (int32_t)ceil(clamp(seconds, 0, LONGEST_SHAKE_SECONDS) * STEPS_PER_SECOND - 1e-6);
    if (pixels <= 0 || steps == 0) {
        world->shake = (Shake){0};
    } else if (pixels >= shake_strength(world->shake)) {
        world->shake = (Shake){fmin(pixels, TROG_MAX_SCREEN_SIDE), steps, steps};
    }
}

static inline unsigned keeps_pace_along(double way, bool was_moving, float *last, double now, unsigned kept) {
    float place = (float)now;
    double moved = (double)place - *last;
    *last = place;
    /* After a rest, the last place may be many steps old, so only a close match counts. */
    return way == 0 ? kept : fabs(moved - way) < (was_moving ? fabs(moved) : fabs(way) / 2);
}

static inline unsigned keeps_pace(CameraTravel travel, float last[2], Vector now, unsigned axes) {
    return keeps_pace_along(travel.way.x, travel.was_moving, &last[0], now.x, axes & 1) |
           keeps_pace_along(travel.way.y, travel.was_moving, &last[1], now.y, axes >> 1) << 1;
}

unsigned camera_keeps_pace(CameraTravel travel, float last[2], Vector now, unsigned axes) {
    return is_zero(travel.way) ? axes : keeps_pace(travel, last, now, axes);
}

/* Pixels are whole, so an entity can keep a steady place among the tiles or on the screen, but not both: with
 * each rounded on its own, their difference flickers. This finds, for each axis on which the camera has
 * moved, the entities that are nearer to standing still on the screen. view_of_moving draws those by the
 * screen. */
static void find_companions(World *world) {
    Vector centre = view_of_camera(world).centre;
    CameraTravel travel = {subtract(centre, world->last_centre), world->camera_was_moving};
    bool is_moving = !is_zero(travel.way);
    bool projected = world->scene->orientation == ORIENTATION_ISOMETRIC;
    for (size_t index = 0; is_moving && index < world->motions.count; index++) {
        Motion *motion = &world->motions.items[index];
        Vector at = {within(motion->x, LARGEST_DISTANCE), within(motion->y, LARGEST_DISTANCE)};
        at = projected ? map_from_ground(world->scene, at) : at;
        if ((float)at.x != motion->last[0] || (float)at.y != motion->last[1] || motion->with_camera != 0) {
            motion->with_camera = keeps_pace(travel, motion->last, at, motion->with_camera);
        }
    }
    world->last_centre = centre;
    world->camera_was_moving = is_moving;
}

void camera_update(World *world, bool is_step) {
    FollowStyle style = world->follow_style;
    if (world->followed && (is_step || style.lag == 0)) {
        /* With this share, it trails a steady object by just the way that this goes in `lag` seconds. */
        pursue(world, style.dead_zone, 1 / (1 + style.lag * STEPS_PER_SECOND));
    }
    camera_settle(world);
    find_companions(world);
}

Vector camera_screen_to_scene(const World *world, Vector point) {
    View view = view_of_camera(world);
    return map_to_ground(
        world->scene, (Vector){(point.x - view.shift.x) / view.zoom, (point.y - view.shift.y) / view.zoom});
}

static bool is_whole(double pixels) {
    return fabs(pixels - round(pixels)) < 1e-6;
}

Vector camera_scene_to_screen(const World *world, Vector point) {
    View view = view_of_camera(world);
    Vector on_map = map_from_ground(world->scene, point);
    Vector exact = {on_map.x * view.zoom + view.shift.x, on_map.y * view.zoom + view.shift.y};
    FollowStyle style = world->follow_style;
    if (!world->followed || (style.lag == 0 && is_zero(style.dead_zone) && is_zero(style.offset))) {
        return exact;
    }
    /* What a script draws a whole number of pixels from the followed entity, such as its name, goes with it.
     */
    Vector apart = subtract(on_map, map_from_ground(world->scene, entity_position(world->followed)));
    View moving = view_of_moving(&view, world->followed);
    Box beside = view_place_box(&moving, (Box){on_map.x, on_map.y, 0, 0});
    unsigned axes = world->followed->motion->with_camera;
    return (Vector){axes & 1 && is_whole(apart.x * view.zoom) ? beside.x : exact.x,
                    axes & 2 && is_whole(apart.y * view.zoom) ? beside.y : exact.y};
}
