/* For a renderer that draws only quads, and maybe not all of those: patches become quads, and a frame that is
 * still beyond it is drawn in software instead. */
#ifndef RUNTIME_DRAW_FALLBACK_H
#define RUNTIME_DRAW_FALLBACK_H

#include "runtime/draw/draw_list.h"

typedef struct {
    bool blend; /* modes other than normal */
    bool clip;
} RendererSupport;

/* All zero is empty. */
typedef struct {
    Image picture;
    DrawList quads;
    DrawList list;
} Fallback;

/* Gives the list itself, or one that shows the same pixels and lasts until the next call. NULL after
 * reporting a failure. */
const DrawList *fallback_apply(Fallback *fallback, const DrawList *list, RendererSupport support,
                               const Diagnostics *diagnostics);
void fallback_free(Fallback *fallback);

#endif
