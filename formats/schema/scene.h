/* A scene file (TSF). Members are named after their keys; see the field tables in scene.c. */
#ifndef FORMATS_SCHEMA_SCENE_H
#define FORMATS_SCHEMA_SCENE_H

#include "formats/schema/object.h"

/* What tiles and images have in common. */
typedef struct {
    int32_t order; /* internal: position among the layer's tiles and images, which are drawn in file order */
    Vector offset;
    Vector parallax;
    double opacity;
    Colour tint;
    bool visible;
    BlendMode blend;
} Appearance;

typedef struct {
    Origin origin;
    int32_t index;         /* the label */
    LIST_OF(CellRun) runs; /* one for each value, so that run N is at text_value_span(origin, N) */
} TileRow;

typedef enum {
    DRAW_RIGHT_DOWN,
    DRAW_RIGHT_UP,
    DRAW_LEFT_DOWN,
    DRAW_LEFT_UP
} DrawOrder;

typedef struct {
    Origin origin;
    const char *name;
    Appearance appearance;
    Size block; /* 0 0: the scene's */
    DrawOrder draw_order;
    bool collide; /* false: scenery, even where its tiles are solid */
    bool solid;   /* every cell that is not empty is a solid block */
    VarList vars;
    LIST_OF(TileRow) rows; /* in text only; a pack holds regions in their place */
    /* Internal. The regions that are not empty, ascending, each as REGION_KEY. Region N of this list is part
     * first_part + N of the scene's ENTRY_TILES. */
    IntegerList regions;
    int32_t first_part;
} Tiles;

#define REGION_KEY(region_x, region_y) ((region_y)*256 + (region_x))

typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
    Appearance appearance;
    Vector at; /* added to the offset */
    Box *area; /* the part of the file to show; the compiler fills it in */
    Vector scale;
    bool repeat_x;
    bool repeat_y;
    Colour *transparent;
} LayerImage;

typedef struct {
    Origin origin;
    const char *type; /* the label: the name of one of the scene's uses */
    int32_t id;       /* the Scene_ID; 0: not written, and the compiler gives it one */
    int32_t frame;    /* -1: the sprite's */
    int32_t order;    /* within a layer, lower orders are drawn first; 0: as its type */
    const char *name;
    Vector at;
    double rotation;
    Vector scale;
    const char *state;
    Vector parallax;
    double opacity;
    Colour tint;
    BlendMode blend; /* normal: as its type */
    bool visible;
    bool flip_x;
    bool flip_y;
    Collider *collider; /* in place of the type's */
    Caption *caption;   /* likewise */
    VarList vars;
    ScriptList scripts;
} Placement;

typedef struct {
    Origin origin;
    int32_t number; /* the label */
    const char *name;
    LIST_OF(Tiles) tiles;
    LIST_OF(LayerImage) images;
    ShapeList shapes;
    LIST_OF(Placement) objects;
} Layer;

/* `tileset 1 = "Grass.TOF"`. */
typedef struct {
    Origin origin;
    int32_t first_cell; /* the label */
    FileReference file;
} TilesetUse;

typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
    bool skippable;
} Video;

typedef enum {
    ORIENTATION_PLATFORM,
    ORIENTATION_TOP_DOWN,
    ORIENTATION_ISOMETRIC,
    ORIENTATION_STAGGERED,
    ORIENTATION_HEXAGONAL
} Orientation;

typedef enum {
    STAGGER_Y, /* every other row is shifted to the right */
    STAGGER_X  /* every other column is shifted down */
} StaggerAxis;

typedef enum {
    STAGGER_ODD,
    STAGGER_EVEN
} StaggerIndex;

/* How the cells of a staggered or hexagonal scene interlock. See grid.h. */
typedef struct {
    StaggerAxis axis;
    StaggerIndex index;
    int32_t hex_side; /* -1: half the block */
} Stagger;

typedef enum {
    OVERVIEW_EXACT,
    OVERVIEW_TILED
} OverviewStyle;

typedef struct {
    Origin origin;
    int32_t id;
    const char *name;
    StringList was;
    Orientation orientation;
    int32_t grid;
    Size block;
    Stagger stagger;
    Size size; /* reading replaces 0 0 with the whole grid */
    Vector gravity;
    Colour background;
    Colour ambient;
    int32_t lit_layers;      /* the highest layer that light and darkness reach */
    Vector *parallax_origin; /* the camera centre at which parallax moves nothing */
    Box *overview_area;      /* NULL: the scene's own bounds */
    OverviewStyle overview_style;
    int32_t next_id; /* 0: not written, and the compiler fills it in */
    /* A Tiled or LDtk file that supplies orientation, grid, block, size, tile sets and layers; not packed. */
    FileReference map;
    const char *map_level; /* which level of an LDtk file */
    UseList uses;
    LIST_OF(TilesetUse) tilesets;
    ScriptList scripts;
    SoundList sounds;
    LIST_OF(Video) videos;
    VarList vars;
    LIST_OF(Layer) layers; /* in file order; the compiler sorts them by number */
} Scene;

extern const RecordType scene_type;
extern const RecordType layer_type;
extern const RecordType tiles_type;
extern const RecordType row_type;
extern const RecordType layer_image_type;
extern const RecordType placement_type;

/* The cells that span so many of the scene's blocks; for 0, the most that there can be. */
Size tiles_cells(const Scene *scene, const Tiles *tiles, Size blocks);

/* Walks a scene's placements in file order: `PlacementWalk walk = {0}`, then call until NULL. */
typedef struct {
    size_t layer;
    size_t index;
} PlacementWalk;

Placement *scene_next_placement(const Scene *scene, PlacementWalk *walk);

typedef struct {
    const Placement *first;
    Placement *later;
} Duplicate;
typedef LIST_OF(Duplicate) DuplicateList;

/* Lists each placement whose id an earlier one has. False only if memory ran out. */
bool scene_find_duplicates(Arena *arena, const Scene *scene, DuplicateList *duplicates,
                           const Diagnostics *diagnostics);

/* Fills in every `pieces` within it. */
bool scene_split_outlines(Arena *arena, Scene *scene, const Diagnostics *diagnostics);

#endif
