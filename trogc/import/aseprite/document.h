/* Aseprite's own files. A document is a grid of layers by frames, and a cel is the picture at one place in
 * that grid. */
#ifndef TROGC_IMPORT_ASEPRITE_DOCUMENT_H
#define TROGC_IMPORT_ASEPRITE_DOCUMENT_H

#include "formats/media/image.h"
#include "trogc/import/aseprite/blend.h"

#define ASEPRITE_MOST_LAYERS 4096
/* Compression and linked cels let a small file stand for a great deal of drawing. */
#define ASEPRITE_MOST_PIXELS_DRAWN (1 << 29)

typedef struct {
    const char *name;
    int32_t from;
    int32_t to;
    bool backwards;
    bool bounces;
    int32_t repeats; /* 0: for ever. Each way of a ping-pong counts as one. */
    Span span;
} AsepriteTag;
typedef LIST_OF(AsepriteTag) AsepriteTagList;

typedef struct {
    int64_t frame; /* it holds from this one on */
    Vector pivot;  /* from the corner of the canvas */
} AsepritePivot;

typedef struct {
    const char *name;
    LIST_OF(AsepritePivot) pivots;
    Span span;
} AsepriteSlice;
typedef LIST_OF(AsepriteSlice) AsepriteSliceList;

typedef struct {
    const char *name;
    int32_t parent; /* the index of its group; -1 at the top */
    bool is_group;
    bool is_background;
    bool is_visible; /* its own switch; a reference layer's is off */
    bool is_shown;   /* whether it is drawn, which a caller may change */
    MixMode mode;
    uint8_t opacity;
    uint32_t tileset; /* the id, for a tile map layer */
} AsepriteLayer;

typedef enum {
    CEL_RAW,
    CEL_LINKED, /* reading replaces this with the kind of the cel that it repeats */
    CEL_COMPRESSED,
    CEL_TILES
} AsepriteCelKind;

typedef struct {
    int32_t layer;
    int32_t x;
    int32_t y;
    int32_t z_index;
    uint8_t opacity;
    AsepriteCelKind kind;
    Size size; /* in pixels or tiles */
    Bytes data;
    /* Which bits of a cell say what. */
    uint32_t tile_mask;
    uint32_t flip_x_mask;
    uint32_t flip_y_mask;
    uint32_t flip_diagonal_mask;
} AsepriteCel;

typedef struct {
    int32_t duration;
    const Colour *palette; /* 256 colours */
    LIST_OF(AsepriteCel) cels;
} AsepriteFrame;

typedef struct {
    uint32_t id;
    uint32_t count;
    Size tile_size;
    const uint8_t *pixels; /* of each tile in turn; NULL if they are in another file */
} AsepriteTileset;

typedef struct {
    /* The caller sets these. Faults are reported at the span or, if that is nowhere, for the path. */
    Arena *arena;
    const Diagnostics *diagnostics;
    const char *path;
    Span span;

    Size size;
    size_t pixel_bytes; /* 1: indexed, 2: grey, 4: RGBA */
    uint8_t transparent_index;
    bool blends_groups; /* a group is drawn by itself first, and has an opacity and a mode */
    bool has_oblong_pixels;
    bool has_user_data;
    LIST_OF(AsepriteLayer) layers; /* from the bottom up, each group before its members */
    LIST_OF(AsepriteFrame) frames; /* at least one */
    LIST_OF(AsepriteTileset) tilesets;
    AsepriteTagList tags;
    AsepriteSliceList slices;
    uint64_t pixels_drawn;
} AsepriteDocument;

bool aseprite_is_document(Bytes file);
/* The document borrows the file. */
bool aseprite_read(AsepriteDocument *document, Bytes file);
/* Draws the layers that are shown onto a transparent canvas of the document's size. */
bool aseprite_draw(AsepriteDocument *document, size_t frame, Image *canvas);
/* Reads the document, and draws its first frame. The caller frees the image, whatever the result. */
bool aseprite_flatten(AsepriteDocument *document, Bytes file, Image *image);

/* The rest is shared by the files of this folder. */

/* "the Aseprite file 'NAME' " comes before the cause. */
bool aseprite_refuse(const AsepriteDocument *document, const Rule *rule, const char *hint, const char *cause);
/* Reports damage unless the data gives exactly `size` bytes. */
bool aseprite_inflate(const AsepriteDocument *document, Bytes data, uint8_t *bytes, size_t size);

#endif
