/* Fonts of outlines or bitmaps, through FreeType. */
#ifndef FORMATS_MEDIA_FONT_H
#define FORMATS_MEDIA_FONT_H

#include "base/buffer.h"

#define FONT_MAX_SIZE 1024
#define FONT_REGULAR_WEIGHT 400
/* A shaped glyph is drawn at one of this many places within a pixel. */
#define FONT_PHASES 4
/* From this edition on, text is shaped, and a variable font is of regular weight unless it says otherwise. */
#define FONT_SHAPING_EDITION 2027

/* Whether the player could draw with it at that size. */
bool font_check(Bytes file, const char *path, int size, const Diagnostics *diagnostics);

typedef struct FontFace FontFace;

/* In whole pixels. */
typedef struct {
    int32_t ascent; /* from the top of a line to its baseline */
    int32_t line_height;
} FontMetrics;

typedef enum {
    GLYPH_PLAIN,  /* hinted, or a bitmap if the font has one of that size */
    GLYPH_HINTED, /* for shaped text, as is the next */
    GLYPH_UNHINTED
} GlyphForm;

typedef struct {
    uint32_t index; /* 0 is the font's sign for a missing character */
    GlyphForm form;
    uint32_t phase; /* moves it right, by less than a pixel */
} GlyphChoice;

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
/* Takes the nearest that a variable font has, and does nothing to another. Call it before the size is set. */
bool font_face_set_weight(FontFace *face, int weight, const Diagnostics *diagnostics);
/* The index of a character's glyph; 0 if the font lacks it. */
uint32_t font_face_find(const FontFace *face, int32_t character);
/* A glyph that is damaged gives a blank. */
bool font_face_glyph(FontFace *face, GlyphChoice choice, FontGlyph *glyph, const Diagnostics *diagnostics);
/* Between two glyphs, from the `kern` table. */
int32_t font_face_kerning(FontFace *face, uint32_t first, uint32_t second);

#endif
