/* Where an entity's sprite lies, and drawing it. */
#ifndef RUNTIME_DRAW_SPRITES_H
#define RUNTIME_DRAW_SPRITES_H

#include "runtime/draw/draw_list.h"
#include "runtime/world/view.h"

/* The place in an animation's list of frames after that many steps, or the list's length once it has ended.
 */
size_t place_by_durations(IntegerList durations_ms, bool loops, int64_t steps);
/* A frame's box, from the sprite's origin and before scaling. */
Box sprite_frame_box(const Sprite *sprite);
/* For an entity that has a sprite: how far that frame reaches from its position, however it is turned. */
double sprite_reach(const Entity *entity, int32_t frame);
/* Whether the camera sees the entity's frame, or its position if it has no sprite. */
bool sprite_is_on_screen(const World *world, const Entity *entity);
/* How far down the map the entity stands. */
double sprite_feet(const Scene *scene, const Entity *entity);

void sprite_draw(DrawList *list, const View *view, const Entity *entity, int32_t frame);
/* For gfx.sprite: the frame of the look's playback, at a position on the view's map. */
void sprite_draw_at(DrawList *list, const View *view, const Entity *look, Vector position);
/* For gfx.panel: that frame in nine slices, over a box of the screen. `border` has the widths of the frame's
 * edges, which are drawn `scale` times as large; what lies between them is stretched. */
void sprite_draw_panel(DrawList *list, const World *world, const Entity *look, Box box, Bounds border,
                       double scale);

#endif
