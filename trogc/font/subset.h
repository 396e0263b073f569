/* Cutting a TrueType or OpenType font down to some of its characters. */
#ifndef TROGC_FONT_SUBSET_H
#define TROGC_FONT_SUBSET_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/strings.h"

typedef struct {
    const int32_t *characters;
    size_t count;
    StringList keep; /* more of them, as a font's `keep` writes them */
} FontSubset;

/* Replaces the file with one in the arena, which shapes any text of those characters as the whole does. */
bool font_subset(Arena *arena, Bytes *file, const char *path, FontSubset subset,
                 const Diagnostics *diagnostics);

#endif
