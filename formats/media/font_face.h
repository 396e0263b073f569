/* What the files that call FreeType share. */
#ifndef FORMATS_MEDIA_FONT_FACE_H
#define FORMATS_MEDIA_FONT_FACE_H

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H

#include "formats/media/font.h"

struct FontFace {
    struct FT_MemoryRec_ memory;
    FT_Library library;
    FT_Face face;
    const char *path;
    Buffer coverage;
    FT_UInt axis_count; /* 0 until a variable font is given a weight */
    /* FreeType makes do without some of what it fails to allocate, and would then draw differently. */
    bool out_of_memory;
};

#endif
