/* Completing a sprite from an Aseprite file or its JSON export. Both give a timeline: frames with the numbers
 * that they have in Aseprite, and the tags and slices that refer to those numbers. */
#ifndef TROGC_IMPORT_SPRITE_SPRITE_H
#define TROGC_IMPORT_SPRITE_SPRITE_H

#include "formats/components/sprite.h"
#include "trogc/import/aseprite/document.h"
#include "trogc/import/common/map.h"

/* Adds the frames, animations and origin to a sprite that was read from `object_path`. Gives the image that
 * they lie in, which the caller must name in the sprite; NULL on failure, or if it is the sprite's own. */
const MapImage *sprite_read_aseprite(Importer *importer, const char *object_path, Sprite *sprite);
/* A copy of a sprite that was read from a file, with the frame size and origin that a build will give it. The
 * build also reports its faults, so here they only leave the size 0 0. */
Sprite sprite_measure(Importer *importer, const Sprite *sprite);

/* The rest is shared by the files of this folder. */

#define MOST_TIMELINE_FRAMES 65536

typedef struct {
    int32_t number;
    int32_t duration;
} TimelineFrame;

typedef struct {
    Importer *importer;
    Sprite *sprite;
    Span span;
    const MapImage *image;
    Size canvas;
    LIST_OF(TimelineFrame) frames; /* one for each of the sprite's regions */
    AsepriteTagList tags;          /* every number in a tag has a frame */
    AsepriteSliceList slices;
    bool only_measures;     /* no sheet is drawn */
    bool is_untagged;       /* then all frames are one animation */
    bool needs_named_slice; /* a pivot counts only if the sprite has `origin_slice` */
} Timeline;

void timeline_read_document(Timeline *timeline, const char *path, Bytes file);
void timeline_read_export(Timeline *timeline, Node *root, const char *object_path);
void timeline_add_frame(Timeline *timeline, int32_t number, int32_t duration);
/* Reports a name in the sprite's `layers` that no layer has. The suggestion may be NULL. */
void timeline_report_layer(const Timeline *timeline, const char *name, const char *suggestion);

/* Draws a frame onto a transparent canvas. False after reporting a failure. */
typedef bool FramePainter(void *context, size_t frame, Image *canvas);
/* Draws every frame, trims it and packs it into a new image, which gives the sprite its regions. */
void timeline_draw_sheet(Timeline *timeline, FramePainter *paint, void *context);

#endif
