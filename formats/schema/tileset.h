/* A tile set. It is completed and checked as a component is, but serves tile maps and not the object in play.
 */
#ifndef FORMATS_SCHEMA_TILESET_H
#define FORMATS_SCHEMA_TILESET_H

#include "formats/components/component.h"
#include "formats/components/shape.h"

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

/* Each mark is one of the terrain's materials, from 1, or 0 for none. */
typedef struct {
    Origin origin;
    int32_t index;       /* the label */
    IntegerList corners; /* none, or four */
    IntegerList edges;   /* likewise */
    double weight;
} TerrainTile;

/* Only the editor's brush reads these. */
typedef struct {
    Origin origin;
    const char *name; /* the label */
    StringList materials;
    bool flip_x;
    bool flip_y;
    bool rotate;
    LIST_OF(TerrainTile) tiles;
} Terrain;
typedef LIST_OF(Terrain) TerrainList;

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
    TerrainList terrains;
    int32_t tile_count; /* internal: the cells that the set takes up */
} Tileset;

extern const RecordType tile_type;
extern const RecordType terrain_tile_type;
extern const RecordType terrain_type;
extern const RecordType tileset_type;
extern const ComponentType tileset_component;

/* Fills in the pieces of its tiles. */
bool tileset_split(Arena *arena, Tileset *tileset, const Diagnostics *diagnostics);

#endif
