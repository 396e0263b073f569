/* TrueType and OpenType fonts. A pack holds the file as it is. */
#ifndef FORMATS_MEDIA_FONT_H
#define FORMATS_MEDIA_FONT_H

#include "formats/support/buffer.h"

/* Whether the player could draw with it at that size. */
bool font_check(Bytes file, const char *path, int size, const Diagnostics *diagnostics);

#endif
