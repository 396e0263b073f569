/* Reading the maps of any editor's file. */
#ifndef TROGC_IMPORT_READ_H
#define TROGC_IMPORT_READ_H

#include "trogc/import/common/map.h"

/* Reads a Tiled map or world or an LDtk project, whatever its extension. */
bool maps_read(Importer *importer, Node *root, MapChoice choice, MapList *maps);

#endif
