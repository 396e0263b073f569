/* Images: PNG in, the pack's own encoding, and PNG out.
 *
 * A packed image is one part:
 *
 *     u32 width, u32 height    1 to TROG_MAX_IMAGE_SIDE each, and at most TROG_MAX_IMAGE_PIXELS in all
 *     u32 colours              0 to 256
 *     colours * 4 bytes        the palette: red, green, blue, alpha, in order of first use
 *     the pixels               row by row from the top, with no padding or filter. With a palette each is one
 *                              byte, an index below `colours`; without, four: red, green, blue, alpha
 *
 * Colours are not premultiplied. An image has a palette whenever it has at most 256 colours, so the bytes
 * depend on its pixels alone and not on how its file was saved. */
#ifndef FORMATS_MEDIA_IMAGE_H
#define FORMATS_MEDIA_IMAGE_H

#include "formats/fields/values.h"
#include "formats/media/parts.h"

typedef struct {
    int32_t width;
    int32_t height;
    Colour *pixels; /* owned; row by row from the top */
    /* Of an image that can reach a draw list: differs whenever the pixels do, so that a renderer can keep a
     * texture under it. */
    uint64_t identity;
} Image;

/* `path` names the file in messages; one that is not a PNG is named as what it is. Samples are taken as they
 * are stored, without gamma, and those of 16 bits are rounded to 8. */
bool image_read_png(Bytes png, const char *path, Image *image, const Diagnostics *diagnostics);
/* From the header alone. */
bool image_measure_png(Bytes png, const char *path, Size *size, const Diagnostics *diagnostics);
bool image_write_png(Buffer *png, const Image *image, const Diagnostics *diagnostics);
/* Larger, for a picture that is looked at once. */
bool image_write_png_quickly(Buffer *png, const Image *image, const Diagnostics *diagnostics);

/* A transparent image. The size must be within the limits. */
bool image_allocate(Image *image, Size size, const Diagnostics *diagnostics);
bool image_size_allowed(int64_t width, int64_t height);
/* The same, for a file, which is reported if it is too large. */
bool image_check_size(uint32_t width, uint32_t height, const char *path, const Diagnostics *diagnostics);
/* Gives the image the identity of its pixels as they are now. */
void image_identify(Image *image);
/* Makes the pixels with this red, green and blue transparent, and gives the image a new identity. */
void image_clear_colour(Image *image, Colour colour);
void image_free(Image *image);

bool image_cook(const Image *image, PartSink sink, const Diagnostics *diagnostics);
bool image_load(PartSource parts, Image *image, const Diagnostics *diagnostics);

#endif
