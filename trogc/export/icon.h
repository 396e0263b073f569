/* A game's icon in the sizes that a system asks for. */
#ifndef TROGC_EXPORT_ICON_H
#define TROGC_EXPORT_ICON_H

#include "formats/media/image.h"

/* The image, centred in a square of that side. Its pixels stay sharp where it grows, and are averaged where
 * it shrinks. */
bool icon_write_png(Buffer *png, const Image *image, int32_t side, const Diagnostics *diagnostics);

#endif
