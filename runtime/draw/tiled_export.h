/* Drawing as Tiled's export does, quirks and all, so that an overview can equal it. Play never comes here. */
#ifndef RUNTIME_DRAW_TILED_EXPORT_H
#define RUNTIME_DRAW_TILED_EXPORT_H

#include "runtime/draw/draw_list.h"
#include "runtime/world/view.h"

void draw_view_as_tiled(DrawList *list, const View *view, bool with_objects);
/* Gives pixels the colours that Tiled would draw. It premultiplies in 8 bits, which coarsens faint pixels,
 * and tints a pixel as it looks on white. */
void pixels_as_tiled(Colour *pixels, size_t count, Colour tint);

#endif
