/* The image files that a project may hold: PNG, JPEG and WebP. A pack holds only their pixels, so the last
 * two are read here and the player needs neither library. The content decides the format, whatever the name.
 */
#ifndef TROGC_IMAGE_IMAGE_FILE_H
#define TROGC_IMAGE_IMAGE_FILE_H

#include "formats/media/image.h"

/* "png", "jpg" or "webp"; NULL for a file of any other kind. */
const char *image_file_extension(Bytes file);
/* `path` names the file in messages. A JPEG or WebP is turned upright, as its Exif data says. */
bool image_file_read(Bytes file, const char *path, Image *image, const Diagnostics *diagnostics);
/* Whether that would turn it. Reports nothing. */
bool image_file_is_turned(Bytes file);
/* Reads it as a program would that knows nothing of Exif. */
bool image_file_read_as_stored(Bytes file, const char *path, Image *image, const Diagnostics *diagnostics);
/* The upright size, without decoding the pixels. */
bool image_file_measure(Bytes file, const char *path, Size *size, const Diagnostics *diagnostics);

#endif
