/* An object file (TOF): a set of components. Members are named after their keys, and the field tables in
 * object.c hold their ranges, defaults and meanings. A pointer is NULL when its key is absent. */
#ifndef FORMATS_SCHEMA_OBJECT_H
#define FORMATS_SCHEMA_OBJECT_H

#include "formats/fields/values.h"

/* Outlines. A record that embeds one takes its keys as its own, and at most one of them. */
typedef struct {
    Box *box;
    Box *ellipse; /* its bounding box */
    VectorList polygon;
    VectorList curve; /* cubic Bezier segments (3n + 1 points), solid down to their lowest point */
} Outline;

typedef struct {
    VectorList points;
} ConvexPiece;
typedef LIST_OF(ConvexPiece) ConvexPieceList;

/* `shape { ... }` in a layer or a tile. */
typedef struct {
    Origin origin;
    Outline outline;
    bool one_way;
    ConvexPieceList pieces; /* internal: the compiler's split of any outline but a box */
} Shape;
typedef LIST_OF(Shape) ShapeList;

typedef enum {
    BODY_SENSOR,
    BODY_STATIC,
    BODY_DYNAMIC
} BodyKind;

typedef struct {
    Origin origin;
    Outline outline;
    BodyKind body;
    bool one_way;
    double gravity_scale;
    ConvexPieceList pieces; /* internal, as in Shape */
} Collider;

typedef struct {
    Origin origin;
    const char *name;
    IntegerList frames;
    double fps;
    IntegerList durations; /* milliseconds for each frame, in place of fps */
    bool loop;
    bool autoplay; /* runs from the start, without a script */
} Animation;

/* `region { area = x y w h; offset = x y }`: a frame at a place of its own, as packed sheets have them. */
typedef struct {
    Origin origin;
    Box area;
    Vector offset; /* of the area within the frame, for trimmed frames */
} FrameRegion;

typedef struct {
    Origin origin;
    FileReference image;
    FileReference aseprite; /* a JSON export that gives the image, regions and animations; not packed */
    Size frame_size;        /* the compiler replaces 0 0 with the image's size */
    int32_t margin;
    int32_t spacing;
    int32_t frame;
    Vector pivot;                 /* the key `origin` */
    Colour *transparent;          /* pixels of this colour are not drawn */
    LIST_OF(FrameRegion) regions; /* if there are any, these are the frames */
    LIST_OF(Animation) animations;
    int32_t columns;     /* internal */
    int32_t frame_count; /* internal */
} Sprite;

typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
    double volume;
    bool loop;
    bool autoplay;
    bool music;
    double radius;     /* 0: heard everywhere */
    const char *group; /* for game.volume; NULL means "music" or "effects" */
} Sound;
typedef LIST_OF(Sound) SoundList;

typedef struct {
    Origin origin;
    FileReference file; /* the label */
    const char *state;
    const char *flag;
    double *after;
    double *before;
    bool *on_screen;
} Script;
typedef LIST_OF(Script) ScriptList;

/* `use Apple = "Apple.TOF"`. Scripts spawn the type by this name. */
typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
} Use;
typedef LIST_OF(Use) UseList;

typedef struct {
    Origin origin;
    int32_t index; /* the label */
    bool solid;
    bool one_way;
    IntegerList quadrants; /* none, or four */
    Outline outline;
    ShapeList shapes; /* for a tile with several */
    IntegerList frames;
    double fps;
    IntegerList durations;
    FileReference image;
    Box *area; /* the part of its own image to show; the compiler fills it in if there is an image */
    VarList vars;
    ConvexPieceList pieces; /* internal, as in Shape */
} Tile;

typedef enum {
    TILE_FIT_NONE,    /* drawn at its own size, standing on the block's bottom-left corner */
    TILE_FIT_STRETCH, /* scaled to the block */
    TILE_FIT_CONTAIN  /* scaled into the block, keeping its shape */
} TileFit;

typedef struct {
    Origin origin;
    FileReference image; /* absent if every tile has its own */
    Size tile_size;
    int32_t margin;
    int32_t spacing;
    int32_t columns; /* the compiler fills it in */
    Vector offset;   /* moves every tile when it is drawn */
    TileFit fit;
    Colour *transparent;
    LIST_OF(Tile) tiles;
    int32_t tile_count; /* internal: the cells that the set takes up */
} Tileset;

typedef struct {
    Origin origin;
    const char *name; /* the compiler gives a nameless object its file's stem */
    const char *category;
    UseList uses;
    VarList vars;
    Sprite *sprite;
    Collider *collider;
    Tileset *tileset;
    SoundList sounds;
    ScriptList scripts;
} Object;

#endif
