/* The three kinds of thing that a layer shows. For the files of this folder. */
#ifndef RUNTIME_DRAW_PLANES_H
#define RUNTIME_DRAW_PLANES_H

#include "runtime/draw/draw_list.h"
#include "runtime/world/view.h"

/* How far the picture of any of a scene's tiles may lie from its block's bottom-left corner. */
typedef struct {
    double pixels;
    double blocks; /* for tiles that are fitted to the block */
    double right;  /* the two parts of `pixels` that place the diamonds of an odd size */
    double below;
} TileReach;

TileReach tiles_reach(const World *world);

/* A `tiles` or an `image` block of a layer, ready to draw. */
typedef struct {
    const Tiles *tiles; /* one of these two is NULL */
    const LayerImage *image;
    const Appearance *look;
    Colour tint; /* the look's, with its opacity */
    TileReach reach;
    double left_edge; /* on the map, from which lines of diamonds are counted */
    /* In place of draw_list_add, if not NULL. The tile lies at `box` on the map and `target` on the screen.
     */
    void (*add_tile)(DrawList *list, const DrawCommand *command, Box box, Box target, Cell cell);
} Plane;

typedef void PlanePainter(void *context, DrawList *list, const View *view, const Plane *plane);

PlanePainter plane_draw; /* takes no context */
/* Adds a scene from back to front, and leaves each plane that is visible to `paint`. */
void draw_view(DrawList *list, const View *view, bool with_objects, PlanePainter *paint, void *context);

void tiles_draw(DrawList *list, const View *view, const Plane *plane);
void layer_image_draw(DrawList *list, const View *view, const Plane *plane);

/* tiled_export.c: as Tiled's export, quirks and all, so that an overview can equal it. Play never comes here.
 */
void draw_view_as_tiled(DrawList *list, const View *view, bool with_objects);
/* Gives pixels the colours that Tiled would draw. It premultiplies in 8 bits, which coarsens faint pixels,
 * and tints a pixel as it looks on white. */
void pixels_as_tiled(Colour *pixels, size_t count, Colour tint);

/* A frame or tile of a sheet. */
static inline Box sheet_area(int32_t index, int32_t columns, Size size, int32_t margin, int32_t spacing) {
    int32_t column = columns > 0 ? index % columns : 0;
    int32_t row = columns > 0 ? index / columns : 0;
    return (Box){margin + column * ((double)size.width + spacing),
                 margin + row * ((double)size.height + spacing), size.width, size.height};
}

#endif
