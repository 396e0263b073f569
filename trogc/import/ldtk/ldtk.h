/* Reading LDtk's projects: a map for each level. */
#ifndef TROGC_IMPORT_LDTK_LDTK_H
#define TROGC_IMPORT_LDTK_LDTK_H

#include "trogc/import/common/map.h"

bool ldtk_read_project(Importer *importer, Node *root, MapChoice choice, MapList *maps);

/* The rest is shared by the files of this folder. */

typedef struct {
    Node *node; /* the whole level, once its own file has been read, if it has one */
    const char *name;
    const char *world;
} LdtkLevel;

typedef struct {
    Importer *importer;
    Node *root;
    LIST_OF(LdtkLevel) levels;
    StringMap definitions;  /* the Node of each layer, entity and tile set, by uid */
    StringMap tilesets;     /* MapTileset by the position of its definition */
    StringMap level_names;  /* by iid, or in old files by uid */
    StringMap entity_ids;   /* int32_t by iid */
    const LdtkLevel *level; /* the one being read */
    Map *map;
} LdtkReader;

/* The definition whose uid is `key` of the node; NULL if there is none. */
Node *ldtk_definition(LdtkReader *reader, Node *node, const char *key);
/* NULL if it has no image that can be had, which has been reported. */
const MapTileset *ldtk_tileset(LdtkReader *reader, Node *definition);
/* The tile set of an IntGrid layer: a square of colour for each value, whose first property is that value. */
const MapTileset *ldtk_value_tileset(LdtkReader *reader, Node *definition, int32_t grid);
/* The number that the tile set has in the current map, to which it is added if need be; 0 on failure. */
int32_t ldtk_first_cell(LdtkReader *reader, const MapTileset *tileset);

/* Each adds to the current map what one layer instance holds, in layers that start as copies of `common`. */
void ldtk_read_tiles(LdtkReader *reader, Node *instance, const MapLayer *common);
void ldtk_read_int_grid(LdtkReader *reader, Node *instance, const MapLayer *common);
void ldtk_read_entities(LdtkReader *reader, Node *instance, const MapLayer *common);

/* Gives a level's entities their Scene_IDs, so that other levels can refer to them. */
void ldtk_number_entities(LdtkReader *reader, Node *level);
/* `grid` is the size of the cells that a Point field counts in. */
void ldtk_read_fields(LdtkReader *reader, Node *owner, int32_t grid, VarList *list);

#endif
