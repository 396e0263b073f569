/* What one frame shows, as a list of commands in screen pixels, from back to front. The kinds of command are
 * set out in docs/internals/runtime.md. */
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

/* An upright box with a tint of its own. It is not empty, and may reach beyond the screen. */
typedef struct {
    Clip box;
    Colour tint;
} Patch;

typedef enum {
    DRAW_QUAD,    /* the source, under the transform */
    DRAW_PATCHES, /* the source, stretched over each patch in turn */
    DRAW_LIGHT    /* multiplies the screen by the tint plus a round light in each patch: see render_light.c */
} DrawKind;

typedef struct {
    const Image *image;  /* NULL: a box of the tint's colour. Borrowed until the next step. */
    Box source;          /* the part of the image; for a box, just its size */
    Transform transform; /* from the source's top-left corner to the screen */
    Colour tint;         /* multiplies every channel */
    BlendMode blend;
    Clip clip; /* nothing outside it changes; draw_list_add sets it to the list's */
    DrawKind kind;
    bool silhouette;      /* of a quad: its image counts as white, and keeps only its alpha */
    uint32_t first_patch; /* in the list's patches */
    uint32_t patch_count;
} DrawCommand;

/* How the commands to come are changed as they are added. All zero changes nothing. */
typedef struct {
    BlendMode blend; /* for those whose own is normal */
    Colour flash;    /* replaces the colours of quads, as far as its alpha says */
} Brush;

/* All zero is empty. */
typedef struct DrawList {
    Size size;
    Colour background;
    ARRAY_OF(DrawCommand) commands;
    ARRAY_OF(Patch) patches;
    Clip clip; /* of the commands to come */
    Brush brush;
    Arena images;    /* those made for this list alone; emptied when it is begun */
    uint64_t serial; /* counts the times that it was begun */
    bool failed;     /* memory ran out */
} DrawList;

/* The box around a picture of that size. */
Box picture_bounds(const Transform *transform, double width, double height);
Transform transform_inverse(const Transform *transform);

/* Whether it keeps a box a box. */
static inline bool transform_is_upright(const Transform *transform) {
    return (transform->xy == 0 && transform->yx == 0) || (transform->xx == 0 && transform->yy == 0);
}

void draw_list_begin(DrawList *list, Size size, Colour background);
/* Confines the commands to come to a box of any size. A list begins with the whole screen. */
void draw_list_clip(DrawList *list, Box box);
void draw_list_unclip(DrawList *list);
/* Whether any of the box is inside the clip. */
bool draw_list_shows(const DrawList *list, Box box);
/* Leaves out what would not show or is not finite, and cuts the source to whole pixels inside its image. */
void draw_list_add(DrawList *list, const DrawCommand *command);
void draw_list_add_box(DrawList *list, Box box, Colour colour);
void draw_list_add_image(DrawList *list, const Image *image, Box target);
/* Patches of no image, or of a source that lies inside its image on whole pixels. Successive ones that are
 * alike in all else share a command. */
void draw_list_add_patch(DrawList *list, const Image *image, Box source, Patch patch);
/* Lights all that has been drawn. The lights follow at once, each as the square around it. */
void draw_list_add_ambient(DrawList *list, Colour ambient);
void draw_list_add_light(DrawList *list, Patch light);
void draw_list_free(DrawList *list);

/* Draws the list in software, which gives the same pixels on every machine. The image is allocated, or
 * resized, to the list's size. */
bool draw_list_render(const DrawList *list, Image *target, const Diagnostics *diagnostics);

#endif
