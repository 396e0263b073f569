/* Moving a world's camera, and going between the scene and the screen. */
#ifndef RUNTIME_WORLD_CAMERA_H
#define RUNTIME_WORLD_CAMERA_H

#include "runtime/world/world.h"

#define LONGEST_SHAKE_SECONDS 3600

/* How the camera has moved on the map since the step before. */
typedef struct {
    Vector way;
    bool was_moving; /* in that step */
} CameraTravel;

static inline bool camera_zoom_is_valid(double zoom) {
    return zoom >= TROG_MIN_ZOOM && zoom <= TROG_MAX_ZOOM;
}

/* Puts it where a scene starts: in the top-left corner, or in the middle of an isometric one. */
void camera_begin(World *world);
/* NULL stops. Without a lag, or before the scene's first step, the camera goes there at once. */
void camera_follow(World *world, Entity *entity, FollowStyle style);
/* A stronger shake that is under way goes on instead; but 0 ends it. */
void camera_shake(World *world, double pixels, double seconds);
/* Moves it after the entity that it follows, and settles it. A lag needs time, which only a step has. */
void camera_update(World *world, bool is_step);
/* Takes a thing that was at `last` of the map when the camera last moved, and notes that it is at `now`.
 * Gives the axes, a bit for each, on which it keeps pace with the camera, given those on which it did. */
unsigned camera_keeps_pace(CameraTravel travel, float last[2], Vector now, unsigned axes);
/* Keeps the camera's view inside the scene, centres a scene that is smaller than the view, and tells the HML
 * what is in view. */
void camera_settle(World *world);
Vector camera_screen_to_scene(const World *world, Vector point);
Vector camera_scene_to_screen(const World *world, Vector point);

#endif
