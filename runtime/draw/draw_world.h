/* Drawing a scene: projection, camera, layers, tiles and sprites. Only what is in view costs time. */
#ifndef RUNTIME_DRAW_DRAW_WORLD_H
#define RUNTIME_DRAW_DRAW_WORLD_H

#include "runtime/draw/draw_list.h"
#include "runtime/world/world.h"

/* Adds what the camera sees to a list that has been begun. A failure to load is the HML's to report. */
void draw_world(DrawList *list, const World *world);
/* Begins the list and adds the whole scene at 1:1, on transparency and without parallax. */
bool draw_overview(DrawList *list, const World *world, bool with_objects, const Diagnostics *diagnostics);
/* One frame of a sprite, placed as `look` says, with its position in screen pixels. For gfx.sprite. */
void draw_sprite_on_screen(DrawList *list, const World *world, const Entity *look);

/* A frame's box, from the sprite's origin and before scaling. */
Box sprite_frame_box(const Sprite *sprite);
/* For an entity that has a sprite: a box on the map that holds its present frame, however it is turned. */
Box sprite_reach(const Scene *scene, const Entity *entity);
/* Whether that box meets a part of the map. */
bool sprite_may_show(const Scene *scene, Box extent, const Entity *entity);

/* The part of the map that is in view. */
Box camera_extent(const World *world);
/* Keeps the camera's view inside the scene, centres a scene that is smaller than the view, and tells the HML
 * what is in view. */
void camera_settle(World *world);
Vector camera_screen_to_scene(const World *world, Vector point);
Vector camera_scene_to_screen(const World *world, Vector point);
bool camera_sees(const World *world, const Entity *entity);

#endif
