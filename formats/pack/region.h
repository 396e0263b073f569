/* Tiles as a pack holds them: regions of REGION_SIDE by REGION_SIDE cells. */
#ifndef FORMATS_PACK_REGION_H
#define FORMATS_PACK_REGION_H

#include "formats/pack/pack.h"
#include "formats/schema/scene.h"

/* The cells that span the scene's grid, which differ from it for tiles with a block size of their own. */
Size tiles_grid(const Scene *scene, const Tiles *tiles);
Size regions_across(Size cells);

/* Cuts the rows into regions, sends those that are not empty to the sink, and fills in `tiles->regions`. The
 * caller sets `first_part`. */
bool regions_encode(Arena *arena, Tiles *tiles, PartSink sink, const Diagnostics *diagnostics);
/* False if the bytes are damaged. */
bool region_decode(Bytes bytes, Cell cells[REGION_CELLS]);

#endif
