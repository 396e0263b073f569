#ifndef EDITOR_SPRITE_FRAME_H
#define EDITOR_SPRITE_FRAME_H

#include "editor/editor.h"

/* Appends a PNG of the frame that an object file's Aseprite sprite starts with, which a browser could not
 * work out. False if there is none. Call it without the lock. */
bool sprite_frame_write_png(Editor *editor, const char *name, Buffer *png);

#endif
