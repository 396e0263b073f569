/* Turning the outlines that people write into the convex pieces that collision needs. */
#ifndef FORMATS_GEOMETRY_OUTLINE_H
#define FORMATS_GEOMETRY_OUTLINE_H

#include "formats/schema/scene.h"

/* No piece has more points than this. They run clockwise on the screen. */
#define PIECE_MAX_POINTS 32

/* Gives no pieces for a box or an empty outline. Reports, at the origin's key, a polygon or curve that
 * crosses itself or has no area. */
bool outline_split(Arena *arena, const Outline *outline, Origin origin, ConvexPieceList *pieces,
                   const Diagnostics *diagnostics);
/* Fill in every `pieces` within the record. */
bool object_split_outlines(Arena *arena, Object *object, const Diagnostics *diagnostics);
bool scene_split_outlines(Arena *arena, Scene *scene, const Diagnostics *diagnostics);

#endif
