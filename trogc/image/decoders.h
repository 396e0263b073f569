/* What image_file.c asks of the library for each format. */
#ifndef TROGC_IMAGE_DECODERS_H
#define TROGC_IMAGE_DECODERS_H

#include "formats/media/image.h"

/* Exif data begins with this in a JPEG, and should not in a WebP. */
#define EXIF_SIGNATURE "Exif\0"

typedef struct {
    Bytes file;
    Size size;      /* as stored */
    Buffer exif;    /* from its signature on */
    Colour *pixels; /* room for that size; NULL to read only the size and the Exif data */
    /* Why decoding failed, or else what is wrong with a file whose pixels are all there. */
    char fault[200];
    bool out_of_memory;
} Decoding;

/* These report nothing. */
bool decode_jpeg(Decoding *decoding);
bool decode_webp(Decoding *decoding);

#endif
