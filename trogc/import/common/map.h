/* A map as neither editor's own: what the Tiled and LDtk readers make, and the converter takes. Everything
 * lives in the importer's arena, and every span points into the editor's files. */
#ifndef TROGC_IMPORT_COMMON_MAP_H
#define TROGC_IMPORT_COMMON_MAP_H

#include "formats/schema/scene.h"
#include "trogc/import/common/node.h"

typedef struct {
    const char *path; /* absolute; NULL if the image was made in memory */
    const char *name; /* without an extension */
    Span span;
    Bytes png;
    Size size;
} MapImage;

/* A tile set's file that is missing or cannot be shown. That is an error only once one of its tiles is used.
 */
typedef struct {
    const char *written;
    Span span;
    bool was_reported;
} UnusableFile;

typedef enum {
    FORM_POINT,
    FORM_RECTANGLE,
    FORM_ELLIPSE,
    FORM_CAPSULE,
    FORM_POLYGON,
    FORM_POLYLINE
} MapForm;

/* How a picture fills an object of another size. */
typedef enum {
    FILL_STRETCH,
    FILL_CONTAIN_CENTRED,
    FILL_CONTAIN_AT_PIVOT,
    FILL_NONE
} MapFill;

typedef struct {
    const MapImage *image; /* NULL: the object has no picture */
    Box area;
    const struct MapTileset *tileset; /* NULL if the area is not one of a set's tiles */
    int32_t index;
    MapFill fill;
} MapPicture;

typedef struct {
    Span span;
    int32_t id;
    const char *name;  /* may be NULL */
    const char *class; /* may be NULL */
    Span class_span;
    MapForm form;
    Vector position;
    Vector size;
    Vector usual_size; /* that of its template or definition; 0 0 if it has none */
    Vector pivot;      /* where the position lies within the size, from 0 to 1 */
    double rotation;
    VectorList points; /* from the position */
    MapPicture picture;
    const Caption *caption; /* of a text object, without its box */
    bool flip_x;
    bool flip_y;
    bool visible;
    double opacity;
    VarList properties;
} MapObject;
typedef LIST_OF(MapObject) MapObjectList;

typedef struct {
    Span span;
    int32_t index;
    const MapImage *image; /* its own, or NULL */
    UnusableFile *unusable;
    Box area;
    IntegerList frames;
    IntegerList durations;
    MapObjectList shapes;
    const char *class; /* may be NULL */
    bool solid;
    bool one_way;
    VarList properties;
    size_t default_count; /* so many of the first properties are the class's, and not the tile's own */
} MapTile;

typedef struct MapTileset {
    Span span;
    const char *name;
    const MapImage *image; /* NULL for a collection */
    UnusableFile *unusable;
    Colour *transparent;
    Size tile_size;
    int32_t margin;
    int32_t spacing;
    int32_t columns;
    int32_t sheet_count; /* the tiles cut from the image */
    int32_t tile_count;  /* the highest index plus one */
    Vector offset;
    TileFit fit;
    MapFill object_fill;
    Vector *object_pivot;   /* NULL: it depends on the map */
    Size isometric_grid;    /* not 0 0 if the tiles' shapes are drawn on an isometric ground */
    LIST_OF(MapTile) tiles; /* by ascending index */
    TerrainList terrains;
    VarList properties;
} MapTileset;

typedef struct {
    int32_t first_cell;
    const MapTileset *tileset;
} MapTilesetUse;

typedef struct {
    int32_t x;
    int32_t y;
    Cell cell;
} MapCell;

typedef enum {
    LAYER_TILES,
    LAYER_IMAGE,
    LAYER_OBJECTS
} MapLayerKind;

typedef struct {
    Span span;
    MapLayerKind kind;
    const char *name;
    Appearance appearance; /* with that of the groups around it */
    VarList properties;
    bool solid;   /* everything in it stops bodies */
    bool scenery; /* nothing in it does */

    Size block;             /* 0 0: the map's */
    LIST_OF(MapCell) cells; /* those that are not empty, in any order, all within the map */

    const MapImage *image;
    Vector at;
    Box *area;
    Vector scale;
    bool repeat_x;
    bool repeat_y;
    Colour *transparent;

    MapObjectList objects;
    bool sorted_by_y; /* the objects are drawn from the top down, not in their order */
} MapLayer;

typedef struct {
    Span span;
    const char *name;
    const char *world; /* maps of one world share levels; NULL for a map by itself */
    bool isometric;
    bool from_ldtk;          /* objects' pictures are only icons, and their pivots were chosen for the game */
    Orientation orientation; /* a square grid's is top_down or platform, and the scene may choose either */
    Stagger stagger;
    Size block;
    Size size;
    Box exported; /* what the editor's own picture shows, in pixels from the corner of the scene's */
    DrawOrder draw_order;
    Colour *background;
    Vector parallax_origin;
    int32_t next_id;
    VarList properties;
    LIST_OF(MapTilesetUse) tilesets; /* ascending, and not overlapping */
    LIST_OF(MapLayer) layers;        /* from the bottom up */
} Map;
typedef LIST_OF(Map) MapList;

/* Which maps of a file are wanted. All zero is all of them. */
typedef struct {
    bool only_one;
    const char *level; /* of an LDtk project; may be NULL if it has only one */
    Span span;         /* where the choice was made */
} MapChoice;

/* The pixels that so many of the map's blocks take up when drawn. */
Vector map_picture_size(const Map *map, Size blocks);
extern const Appearance map_plain_appearance;
MapLayer *map_add_layer(Importer *importer, Map *map, MapLayerKind kind, const char *name, Span span);
bool map_add_cell(Importer *importer, MapLayer *layer, MapCell cell);
/* Reports a size that no scene can have. */
bool map_check_size(Importer *importer, int64_t width, int64_t height, Span span);
/* Gives the set the next free cells, from `wanted` if it can. Returns the first, or 0 on failure. */
int32_t map_add_tileset(Importer *importer, Map *map, const MapTileset *tileset, int32_t wanted);
/* Sorts the tiles, and works out columns and counts from the image. */
void map_tileset_finish(Importer *importer, MapTileset *tileset);
const MapTile *map_tileset_find(const MapTileset *tileset, int32_t index); /* NULL if nothing is said of it */
/* Its image is NULL if the set has no such tile. */
MapPicture map_tileset_picture(const MapTileset *tileset, int32_t index);
bool map_area_fits(Box area, const MapImage *image);

#endif
