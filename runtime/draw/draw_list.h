/* What one frame shows, as a list of pictures and filled boxes in screen pixels, from back to front. */
#ifndef RUNTIME_DRAW_DRAW_LIST_H
#define RUNTIME_DRAW_DRAW_LIST_H

#include <math.h>

#include "formats/media/image.h"

typedef struct {
    const Image *image;       /* NULL: a box of the tint's colour. Borrowed until the next step. */
    Box source;               /* the part of the image; for a box, just its size */
    Transform transform;      /* from the source's top-left corner to the screen */
    Colour tint;              /* multiplies every channel */
    bool as_tiled;            /* for an overview: see pixels_as_tiled */
    const Colour *tiled_tint; /* for that too; may be NULL */
} DrawCommand;

/* All zero is empty. */
typedef struct {
    Size size;
    Colour background;
    DrawCommand *commands;
    size_t count;
    size_t capacity;
    uint64_t serial; /* counts the times that it was begun */
    bool failed;     /* memory ran out */
} DrawList;

/* The nearest whole pixel. Halves go up, so the result does not depend on which side of 0 they lie. */
static inline double snap_to_pixel(double position) {
    return floor(position + 0.5);
}

/* The box around a picture of that size. */
Box picture_bounds(const Transform *transform, double width, double height);

void draw_list_begin(DrawList *list, Size size, Colour background);
/* Whether any of the box is on the screen. */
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
