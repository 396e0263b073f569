/* Images: PNG in, the pack's own encoding, and PNG out. */
#ifndef FORMATS_MEDIA_IMAGE_H
#define FORMATS_MEDIA_IMAGE_H

#include "formats/model/values.h"
#include "formats/pack/pack.h"

typedef struct {
    int32_t width;
    int32_t height;
    Colour *pixels; /* owned; row by row from the top */
} Image;

/* `path` names the file in messages; one that is not a PNG is named as what it is. */
bool image_read_png(Bytes png, const char *path, Image *image, const Diagnostics *diagnostics);
/* From the header alone. */
bool image_measure_png(Bytes png, const char *path, Size *size, const Diagnostics *diagnostics);
bool image_write_png(Buffer *png, const Image *image, const Diagnostics *diagnostics);
void image_free(Image *image);

bool image_cook(Bytes png, const char *path, PartSink sink, Size *size, const Diagnostics *diagnostics);
bool image_load(PartSource parts, Image *image, const Diagnostics *diagnostics);

#endif
