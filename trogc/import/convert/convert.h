/* Turning a neutral map into a scene and the objects that it needs. `trogc import` and external maps differ
 * only in their Store. Every path in the results is absolute. */
#ifndef TROGC_IMPORT_CONVERT_CONVERT_H
#define TROGC_IMPORT_CONVERT_CONVERT_H

#include "base/vector.h"
#include "formats/fields/record.h"
#include "trogc/import/common/map.h"

/* What a placement refers to. */
typedef struct {
    const char *use;
    const char *path;
    const Object *object;
    bool is_class;
    bool is_users;          /* its file was not made from the map */
    const Sprite *measured; /* a user's sprite with its frame size and origin, once they have been needed */
} ObjectType;

/* Where the files go. A function that gives NULL or false has reported why. */
typedef struct Store {
    const char *(*add_image)(struct Store *store, const MapImage *image);
    /* Sets the type's path. It may find that one of the user's files serves instead, and then says so. */
    bool (*add_object)(struct Store *store, const char *name, Span source, ObjectType *type);
    /* If this is set, classes name the user's files, and none is made for them. */
    bool (*find_class)(struct Store *store, const MapObject *object, ObjectType *type);
} Store;

/* Sets the scene's grid and size, and adds its background, vars, uses, tile sets and layers. The scene must
 * have its orientation already. `taken_uses` holds, for claim_name, the names that new uses may not have. */
bool convert_map(Importer *importer, const Map *map, Store *store, StringMap *taken_uses, Scene *scene);

/* The path from the folder of `file` to the absolute path `target`. */
const char *path_from_file(Importer *importer, const char *file, const char *target);
/* Rewrites a record's absolute paths as `file` would write them. */
bool record_relate_paths(Importer *importer, const RecordType *type, void *record, const char *file);
/* A document that holds the object, for a file in the folder of `file`. The object is left as it was. */
TextDocument *object_to_document(Importer *importer, const Object *object, const char *file,
                                 const char *comment);

/* The rest is shared by the files of this folder. */

typedef struct {
    Importer *importer;
    const Map *map;
    Store *store;
    Scene *scene;
    StringMap *taken_uses;
    StringMap types;      /* ObjectType by what tells types apart */
    StringMap used_paths; /* the name of each use, by path */
    StringMap taken_ids;
    StringMap layer_names;
} Converter;

/* What one of the map's object layers becomes. */
typedef struct {
    LIST_OF(Placement) placements; /* in the order in which the editor draws them */
    LIST_OF(Box) pictures;         /* the bounds of each; 0 wide if it draws nothing */
    ShapeList shapes;
    size_t picture_count;
    size_t actor_count; /* objects that have a class */
    bool has_player;
} PlacedObjects;

Transform transform_move(Vector by);
Transform transform_scale(Vector by);
Transform transform_turn(double degrees);
/* From the screen of an isometric map to its ground; no change for an orthogonal one. */
Transform transform_to_ground(const Map *map);
/* From a shape's own coordinates to those of its tile's picture. */
Transform transform_to_picture(const MapObject *shape, const MapPicture *picture);
/* To thousandths, which hides the noise of arithmetic. */
double tidy_number(double number);
Appearance tidy_appearance(Appearance look);
Box transform_bounds(Transform transform, Box box);

/* The outline of a shape, measured from its position and then transformed. False if it has no inside. */
bool convert_outline(Converter *converter, const MapObject *shape, Transform transform, Outline *outline);
/* Adds the same as a solid shape; an open line gives a thin one for each segment. */
void convert_shapes(Converter *converter, const MapObject *shape, Transform transform, bool one_way,
                    ShapeList *shapes);
bool outline_equal(const Outline *first, const Outline *second);

FileReference convert_image(Converter *converter, const MapImage *image);
/* As a rate if the durations are all the same and give a whole one. */
void convert_timing(IntegerList all_durations, double *fps, IntegerList *durations);
void convert_tileset(Converter *converter, MapTilesetUse use);
/* One image of the frames of an animated tile, side by side. `areas` holds the size of each, and gets its
 * place. NULL if they do not fit in one, or after a failure. */
const MapImage *join_frames(Importer *importer, const MapTileset *set, const MapTile *tile, Box *areas);
/* The type that an object is placed as, which is made if need be, with this collider. NULL on failure. */
ObjectType *convert_type(Converter *converter, const MapObject *object, Collider *collider);
void convert_objects(Converter *converter, const MapLayer *layer, PlacedObjects *placed);
/* Gives a placement a lower order than those that must cover it. */
void keep_draw_order(const Converter *converter, PlacedObjects *placed);
void convert_layers(Converter *converter);

#endif
