/* A short cut through the pixels of the commonest PNG files, with libdeflate in place of libpng's zlib. It
 * never judges a file: whatever it finds unusual or wrong, it declines, and libpng reads or refuses that. */
#ifndef FORMATS_MEDIA_IMAGE_PNG_DIRECT_H
#define FORMATS_MEDIA_IMAGE_PNG_DIRECT_H

#include "formats/media/image.h"

/* A file that is not interlaced. */
typedef struct {
    Bytes chunks;       /* from the first IDAT to the end of the file */
    int bits_per_pixel; /* 24: RGB. 32: RGBA. 1, 2, 4 or 8: an index into the palette. */
    Colour palette[256];
    int palette_size;
} PngLayout;

typedef enum {
    DIRECT_DONE,
    DIRECT_DECLINED,
    DIRECT_OUT_OF_MEMORY
} DirectResult;

/* Fills a newly allocated image of the file's size. */
DirectResult png_read_direct(const PngLayout *layout, Image *image);

#endif
