/* How a scene lands on the screen.
 *
 * Objects stand on the ground. The ground is projected onto the map, which is the whole scene as a flat
 * picture at 1:1; the two differ only in an isometric scene. A view scales and shifts the map to the screen.
 */
#ifndef RUNTIME_WORLD_VIEW_H
#define RUNTIME_WORLD_VIEW_H

#include "runtime/world/world.h"

typedef struct View {
    const World *world;
    Size screen;
    Vector centre; /* the point of the map at the screen's middle pixel */
    double zoom;
    Vector shift; /* whole pixels, so that a picture keeps its shape while the camera moves */
    Vector shake; /* the part of that which is the camera's shaking */
    bool without_parallax;
    bool is_of_moving; /* see view_of_moving */
} View;

Vector map_size(const Scene *scene);
Vector map_from_ground(const Scene *scene, Vector point);
Vector map_to_ground(const Scene *scene, Vector point);

/* In pixels. It dies down evenly. */
static inline double shake_strength(Shake shake) {
    return shake.steps_left > 0 ? shake.pixels * shake.steps_left / shake.steps : 0;
}

View view_of_camera(const World *world);
/* At 1:1, with the map's top-left corner at `corner` of the screen. */
View view_of_map(const World *world, Size screen, Vector corner);
View view_with_parallax(const View *view, Vector parallax);
/* The view in which to draw an entity. For one that keeps pace with the camera it is up to a pixel off, so
 * that the entity keeps its place on the screen. */
View view_of_moving(const View *view, const Entity *entity);
/* What to add to a point of the map that keeps pace with the camera on these axes, so that it lands where
 * view_of_moving would put an entity, and on a whole pixel. */
Vector view_steadying(const View *view, Vector point, unsigned axes);
/* The part of the map that is on the screen. */
Box view_extent(const View *view);
/* Each edge goes to a whole pixel on its own, so boxes that touch on the map touch on the screen. */
Box view_place_box(const View *view, Box box);

/* Fills `target` with a source of that size, turned by a cell's flips. */
Transform transform_into(Box target, Box source, Cell flips);

#endif
