/* Drawing a scene: layers, tiles and sprites. Only what is in view costs time. */
#ifndef RUNTIME_DRAW_DRAW_WORLD_H
#define RUNTIME_DRAW_DRAW_WORLD_H

#include "runtime/draw/draw_list.h"
#include "runtime/world/world.h"

typedef void LayerPainter(void *context, DrawList *list, int layer);

/* Adds what the camera sees, unlit, to a list that has been begun. A failure to load is the HML's to report.
 */
void draw_world(DrawList *list, const World *world);
/* The same with its light, and with whatever `paint` adds over the objects of each layer. */
void draw_world_in_play(DrawList *list, const World *world, LayerPainter *paint, void *context);
/* Begins the list and adds the whole scene at 1:1, on transparency and without parallax. */
bool draw_overview(DrawList *list, const World *world, bool with_objects, const Diagnostics *diagnostics);

#endif
