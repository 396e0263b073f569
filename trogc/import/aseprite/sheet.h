/* Reading Aseprite's JSON export of a sprite sheet. */
#ifndef TROGC_IMPORT_ASEPRITE_SHEET_H
#define TROGC_IMPORT_ASEPRITE_SHEET_H

#include "formats/schema/object.h"
#include "trogc/import/common/node.h"

/* Adds the frames and animations to a sprite that was read from `object_path`. */
void aseprite_read_sheet(Importer *importer, Node *root, const char *object_path, Sprite *sprite);

#endif
