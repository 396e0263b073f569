/* Cutting an image into a sprite's frames or a set's tiles. The compiler does this, and so does the player
 * for a sprite that a script adds. */
#ifndef FORMATS_SCHEMA_SHEET_H
#define FORMATS_SCHEMA_SHEET_H

#include "formats/schema/object.h"

/* The columns and rows of whole pieces; 0 0 if not one fits. */
Size sheet_grid(Size image, Size piece, int32_t margin, int32_t spacing);
/* The frame size of a sprite that gives none: the whole image, or the size that holds any of its regions. */
Size sheet_default_frame_size(const Sprite *sprite, Size image);
/* Sets the sprite's `columns` and `frame_count`, which is 0 if no frame fits. */
void sheet_count_frames(Sprite *sprite, Size image);

#endif
