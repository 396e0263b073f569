/* Reading an object file together with the files that its `base` leads to. */
#ifndef TROGC_PROJECT_BASES_H
#define TROGC_PROJECT_BASES_H

#include "formats/schema/object.h"
#include "formats/text/tree.h"

#define MOST_BASES 32

/* Gives the bytes that stand in for a file, such as an editor's unsaved text, or NULL. */
typedef const Bytes *UnsavedText(const void *context, Arena *arena, const char *path);

typedef struct {
    UnsavedText *unsaved; /* may be NULL */
    const void *context;
    /* The rest is filled in. */
    LIST_OF(const TextDocument *) documents; /* the nearest base first */
    StringList paths;                        /* of those, and of one that could not be read */
    bool is_broken;                          /* then nothing is inherited */
} Bases;

/* The root from which to read the whole type, or after a fault the document's own. */
const TextEntry *bases_merge(Arena *arena, const TextDocument *document, Bases *bases,
                             const Diagnostics *diagnostics);
/* Makes an object that was read from that root stand alone: its paths lead from the document's own file, and
 * `is` takes the place of `base`. */
void bases_flatten(Arena *arena, const TextDocument *document, const Bases *bases, Object *object);
/* Reads the whole type from that root, with each path as its own file wrote it. NULL after a fault. */
Object *bases_read(Arena *arena, const TextDocument *document, Bases *bases, const Diagnostics *diagnostics);

#endif
