/* The shared libraries that the player needs on this machine, and their licence notices. */
#ifndef TROGC_EXPORT_LIBRARIES_H
#define TROGC_EXPORT_LIBRARIES_H

#include "base/arena.h"

typedef struct {
    const char *name;    /* as the loader asks for it: "libz.so.1" */
    const char *path;    /* the real file */
    const char *package; /* NULL if unknown */
    const char *notice;  /* the file that holds its licence notice; NULL if unknown */
    const char *version; /* of the package; NULL if unknown */
    bool is_spare;       /* used only where the host has none of its own */
} Library;
typedef LIST_OF(Library) LibraryList;

/* All but those that must match the machine that runs the game: the C library, the display's and the sound
 * system's. */
bool libraries_find(Arena *arena, const char *player, LibraryList *libraries, const Diagnostics *diagnostics);
/* Asks the package manager, and warns of each library for which it has no notice. */
bool libraries_find_notices(Arena *arena, LibraryList libraries, const Diagnostics *diagnostics);

#endif
