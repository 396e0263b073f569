/* The three kinds of thing that a layer shows. For the files of this folder. */
#ifndef RUNTIME_DRAW_PLANES_H
#define RUNTIME_DRAW_PLANES_H

#include "runtime/draw/view.h"

/* How far the picture of any of a scene's tiles may lie from its block's bottom-left corner. */
typedef struct {
    double pixels;
    double blocks; /* for tiles that are fitted to the block */
    double right;  /* the two parts of `pixels` that place the diamonds of an odd size */
    double below;
} TileReach;

TileReach tiles_reach(const World *world);
void tiles_draw(DrawList *list, const View *view, const Tiles *tiles, TileReach reach);

/* How far the even and the odd lines of diamonds move, to reach whole pixels when a block's size is odd. */
typedef struct {
    Vector by_parity[2];
} LineNudges;

LineNudges isometric_nudges(const View *view, TileMap *map, Size block, TileReach reach);

/* Adds a tile that lies at `box` on the map and at `target` on the screen, as Tiled would draw it. */
void tile_add_as_tiled(DrawList *list, const DrawCommand *command, Box box, Box target, Cell cell);

/* The colours of tiles or an image, as the start of a command. */
DrawCommand command_of_appearance(const View *view, const Appearance *look);

void layer_image_draw(DrawList *list, const View *view, const LayerImage *image);

/* The box on the screen around an object's frame, or its position if it has no sprite. */
Box sprite_bounds(const View *view, const Entity *entity);
/* The first of the world's entities from `index` on that may show, or their count if none does. */
size_t sprite_next_in_view(const View *view, size_t index);
/* How far down the map the object stands. */
double sprite_feet(const Scene *scene, const Entity *entity);
void sprite_draw(DrawList *list, const View *view, const Entity *entity);

/* A frame or tile of a sheet. */
static inline Box sheet_area(int32_t index, int32_t columns, Size size, int32_t margin, int32_t spacing) {
    int32_t column = columns > 0 ? index % columns : 0;
    int32_t row = columns > 0 ? index / columns : 0;
    return (Box){margin + column * ((double)size.width + spacing),
                 margin + row * ((double)size.height + spacing), size.width, size.height};
}

#endif
