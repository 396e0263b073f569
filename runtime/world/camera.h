/* Moving a world's camera, and going between the scene and the screen. */
#ifndef RUNTIME_WORLD_CAMERA_H
#define RUNTIME_WORLD_CAMERA_H

#include "runtime/world/world.h"

static inline bool camera_zoom_is_valid(double zoom) {
    return zoom >= TROG_MIN_ZOOM && zoom <= TROG_MAX_ZOOM;
}

/* Puts it where a scene starts: in the top-left corner, or in the middle of an isometric one. */
void camera_begin(World *world);
/* Moves it to the entity that it follows, and settles it. */
void camera_update(World *world);
/* Keeps the camera's view inside the scene, centres a scene that is smaller than the view, and tells the HML
 * what is in view. */
void camera_settle(World *world);
Vector camera_screen_to_scene(const World *world, Vector point);
Vector camera_scene_to_screen(const World *world, Vector point);

#endif
