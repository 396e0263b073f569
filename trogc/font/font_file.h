/* Making a font's file ready for a pack. */
#ifndef TROGC_FONT_FONT_FILE_H
#define TROGC_FONT_FONT_FILE_H

#include "base/arena.h"
#include "formats/media/font.h"

/* Gives the file itself, or for WOFF and WOFF2 the font inside, in the arena. No player then has to unpack
 * it. */
bool font_file_unpack(Arena *arena, Bytes *file, const char *path, const Diagnostics *diagnostics);
/* Whether all players can shape with it. The web player has no room for HarfBuzz beside every kind of font.
 */
bool font_file_check_for_shaping(Bytes file, const char *path, const Diagnostics *diagnostics);

typedef struct {
    bool is_open_type; /* or TrueType */
    bool is_variable;
} FontFileKind;

bool font_file_kind(Bytes file, const char *path, FontFileKind *kind, const Diagnostics *diagnostics);

#endif
