/* A quick reader of the commonest PNG files: 8-bit RGB or RGBA, not interlaced, and without any fault. libpng
 * can only inflate through zlib, which takes three times as long as libdeflate. */
#ifndef TROGC_IMAGE_PLAIN_PNG_H
#define TROGC_IMAGE_PLAIN_PNG_H

#include "formats/media/image.h"

/* Gives what image_read_png would, having checked the same checksums. It reports nothing, and returns false
 * for any file that it leaves to that function. */
bool plain_png_read(Bytes file, Image *image);

#endif
