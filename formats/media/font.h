/* TrueType and OpenType fonts. A pack holds the file as it is. */
#ifndef FORMATS_MEDIA_FONT_H
#define FORMATS_MEDIA_FONT_H

#include "base/buffer.h"

#define FONT_MAX_SIZE 1024

/* Whether the player could draw with it at that size. */
bool font_check(Bytes file, const char *path, int size, const Diagnostics *diagnostics);

typedef struct FontFace FontFace;

/* In whole pixels. */
typedef struct {
    int32_t ascent; /* from the top of a line to its baseline */
    int32_t line_height;
} FontMetrics;

typedef struct {
    int32_t advance;
    int32_t left; /* of the picture, from the pen */
    int32_t top;  /* of the picture, from the baseline; negative is above */
    int32_t width;
    int32_t height;
    const uint8_t *coverage; /* a byte a pixel; valid until the next call on the face */
} FontGlyph;

/* Borrows the file and the path until font_face_close. */
FontFace *font_face_open(Bytes file, const char *path, const Diagnostics *diagnostics);
void font_face_close(FontFace *face); /* accepts NULL */
/* Picks the size, in pixels to the em, for the calls below. A font of bitmaps takes the nearest that it has.
 */
bool font_face_set_size(FontFace *face, int size, FontMetrics *metrics, const Diagnostics *diagnostics);
/* A character that the font lacks gives its sign for a missing one, and one that is damaged gives a blank. */
bool font_face_glyph(FontFace *face, int32_t character, FontGlyph *glyph, const Diagnostics *diagnostics);
int32_t font_face_kerning(FontFace *face, int32_t first, int32_t second);

#endif
