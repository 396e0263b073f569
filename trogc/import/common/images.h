/* The images that maps use. Each function gives NULL after reporting a failure. */
#ifndef TROGC_IMPORT_COMMON_IMAGES_H
#define TROGC_IMPORT_COMMON_IMAGES_H

#include "formats/media/image.h"
#include "trogc/import/common/map.h"

/* A PNG, JPEG or WebP, or an Aseprite file, of which the first frame is taken. Each file is read once. */
const MapImage *map_image_load(Importer *importer, const char *written, Span span);
const MapImage *map_image_load_beside(Importer *importer, const char *file, const char *written, Span span);
/* Whether that would refuse the file as missing, damaged or of another kind. Reports nothing. */
bool map_image_is_unusable(Importer *importer, const char *written, Span span);
/* The bytes are copied. */
const MapImage *map_image_embedded(Importer *importer, const char *name, Bytes png, Span span);
const MapImage *map_image_of_pixels(Importer *importer, const char *name, const Image *pixels, Span span);

/* The caller frees the pixels. */
bool map_image_read_pixels(Importer *importer, const MapImage *image, Image *pixels);

#endif
