/* What a game's page must know of its controls. */
#ifndef TROGC_EXPORT_WEB_CONTROLS_H
#define TROGC_EXPORT_WEB_CONTROLS_H

#include "formats/pack/reader.h"

typedef struct {
    /* `pause`, the default actions that a script names, and the project's own; but none that only a left
     * click works, since a touch on the picture is one. */
    StringList touch_actions;
    StringList
        aims; /* the actions of the right stick: left, right, up and down. Empty unless it has all four */
} WebControls;

/* The strings are the first pack's, or last for good. */
bool web_controls_find(Arena *arena, const Pack *const *packs, size_t pack_count, WebControls *controls,
                       const Diagnostics *diagnostics);

#endif
