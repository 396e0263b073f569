/* What one frame shows, as a list of pictures and filled boxes in screen pixels, from back to front. */
#ifndef RUNTIME_DRAW_DRAW_LIST_H
#define RUNTIME_DRAW_DRAW_LIST_H

#include <math.h>

#include "base/array.h"
#include "formats/media/image.h"
#include "runtime/draw/blend.h"

/* Whole pixels of the screen, up to but not including `right` and `bottom`. */
typedef struct {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} Clip;

typedef struct {
    const Image *image;  /* NULL: a box of the tint's colour. Borrowed until the next step. */
    Box source;          /* the part of the image; for a box, just its size */
    Transform transform; /* from the source's top-left corner to the screen */
    Colour tint;         /* multiplies every channel */
    BlendMode blend;
    Clip clip; /* nothing outside it changes; draw_list_add sets it to the list's */
} DrawCommand;

/* All zero is empty. */
typedef struct DrawList {
    Size size;
    Colour background;
    ARRAY_OF(DrawCommand) commands;
    Clip clip;       /* of the commands to come */
    Arena images;    /* those made for this list alone; emptied when it is begun */
    uint64_t serial; /* counts the times that it was begun */
    bool failed;     /* memory ran out */
} DrawList;

/* The box around a picture of that size. */
Box picture_bounds(const Transform *transform, double width, double height);

void draw_list_begin(DrawList *list, Size size, Colour background);
/* Confines the commands to come to a box of any size. A list begins with the whole screen. */
void draw_list_clip(DrawList *list, Box box);
/* Whether any of the box is inside the clip. */
bool draw_list_shows(const DrawList *list, Box box);
/* Leaves out what would not show or is not finite, and cuts the source to whole pixels inside its image. */
void draw_list_add(DrawList *list, const DrawCommand *command);
void draw_list_add_box(DrawList *list, Box box, Colour colour);
void draw_list_add_image(DrawList *list, const Image *image, Box target);
void draw_list_free(DrawList *list);

/* Draws the list in software, so that windows, screenshots and the editor all show the same pixels. The image
 * is allocated, or resized, to the list's size. */
bool draw_list_render(const DrawList *list, Image *target, const Diagnostics *diagnostics);

#endif
