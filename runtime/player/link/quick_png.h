/* A PNG that is quick to make rather than small, for pictures that only cross the loopback. */
#ifndef RUNTIME_PLAYER_LINK_QUICK_PNG_H
#define RUNTIME_PLAYER_LINK_QUICK_PNG_H

#include "formats/media/image.h"

/* Sets `png->failed` if memory runs out. */
void quick_png_write(Buffer *png, const Image *image);

#endif
