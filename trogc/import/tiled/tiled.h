/* Reading Tiled's maps, tile sets, templates and worlds, in XML or JSON. */
#ifndef TROGC_IMPORT_TILED_TILED_H
#define TROGC_IMPORT_TILED_TILED_H

#include "trogc/import/common/map.h"

/* `kind` is "map", "tileset", "template" or "world". */
bool tiled_is(Node *root, const char *kind);
bool tiled_read_map(Importer *importer, Node *root, Map *map);
bool tiled_read_world(Importer *importer, Node *root, MapList *maps);
/* A map does not name its Tiled project, so a cached result also depends on which projects lie around it.
 * Appends their names; false if it could not look. */
bool tiled_list_projects(const char *map_path, Buffer *listing);

/* The rest is shared by the files of this folder. */

/* A tile set as a map or template numbers it. */
typedef struct {
    int32_t first_gid;
    int32_t first_cell; /* larger than first_gid if an earlier set has grown since the map was saved */
    const MapTileset *tileset;
} TiledRange;

typedef struct {
    Importer *importer;
    LIST_OF(TiledRange) ranges; /* ascending */
    bool isometric;
    bool hexagonal;
    bool infinite;
    Size map_size;
    bool within_tile; /* the objects are collision shapes */
    size_t inflated_bytes;
} TiledReader;

/* Adds a <tileset> of a map or template to the ranges. */
void tiled_read_range(TiledReader *reader, Node *reference);
/* The range that holds a global id's tile. NULL if there is no such tile. */
const TiledRange *tiled_find_range(const TiledReader *reader, uint32_t gid);
/* Reports the file that the tile would have come from, if that is why there is no such tile. */
bool tiled_report_unusable(const TiledReader *reader, uint32_t gid);
/* Warns of such files that no tile needed. */
void tiled_warn_of_unusable(const TiledReader *reader);
/* The image of a tile set, tile or image layer; NULL if it has none. `transparent` may be NULL. With
 * `unusable`, a file that cannot be shown is noted there and not reported. */
const MapImage *tiled_read_image(Importer *importer, Node *owner, const char *name, Colour **transparent,
                                 UnusableFile **unusable);
/* Reads Wang sets, and the terrains of Tiled 1.4 and before. Call once the set has its tiles. */
void tiled_read_terrains(Importer *importer, Node *node, MapTileset *set);
/* A scene starts at cell 0 0, wherever the map does. Call once the layers are read. */
void tiled_move_to_origin(const TiledReader *reader, Map *map);
/* Makes the classes of the Tiled project that holds this map the importer's, or none. */
void tiled_find_project(Importer *importer, Span map_span);
/* Adds the members of one of the project's classes at their defaults, as members of `outer_name` unless that
 * is NULL. The class may be NULL or unknown. */
void tiled_add_defaults(Importer *importer, const char *class, const char *outer_name, VarList *list);
/* What the project says of a member of a class: its type and default. NULL if either is unknown. */
Node *tiled_find_member(const Importer *importer, const char *class, const char *name);
/* Adds a list of properties, named likewise. */
void tiled_read_members(Importer *importer, Node *first, const char *outer_name, VarList *list);
void tiled_read_cells(TiledReader *reader, Node *node, MapLayer *layer);
/* Decodes base64 and, if `compression` is not "", inflates it to at most `limit` bytes. */
bool tiled_decode(Importer *importer, const Node *data, const char *compression, size_t limit, Buffer *bytes);
/* Adds the objects of an object group. Each starts with the `inherited` properties. */
void tiled_read_objects(TiledReader *reader, Node *group, VarList inherited, MapObjectList *objects);
/* Adds the owner's properties to the list. */
void tiled_read_properties(Importer *importer, Node *owner, VarList *list);
/* The same for the JSON of Tiled 1.1 and before: one object of values and one of their types. */
void tiled_read_old_properties(Importer *importer, Node *values, Node *types, VarList *list);
/* Adds the class of a map, layer or tile set as the property `class`, and its defaults. */
void tiled_read_class(Importer *importer, Node *owner, VarList *list);
/* Warns of what the reader has not taken from a file. */
void tiled_warn_unread(Importer *importer, const Node *root);

#endif
