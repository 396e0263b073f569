/* The items of Aseprite's JSON export: each a picture of one frame, or of one layer in one frame. */
#ifndef TROGC_IMPORT_SPRITE_ITEMS_H
#define TROGC_IMPORT_SPRITE_ITEMS_H

#include "trogc/import/sprite/sprite.h"

typedef struct {
    Span span;
    const char *name;
    Box area;
    Vector offset;
    int32_t duration;
    /* What the name says. */
    int32_t number;         /* the frame's, in Aseprite */
    const char *layer_name; /* NULL unless the export was made with Split Layers */
    int32_t layer;          /* from the bottom up */
} ExportItem;
typedef LIST_OF(ExportItem) ExportItemList;

/* Works out each item's frame and layer, and adds to the timeline any tags that only the names have. False if
 * the names give no numbers, so that the items are taken in their order. */
bool items_identify(Timeline *timeline, ExportItemList items, Node *meta);

#endif
