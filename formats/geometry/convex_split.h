/* Cutting a polygon into convex pieces along vertical lines. */
#ifndef FORMATS_GEOMETRY_CONVEX_SPLIT_H
#define FORMATS_GEOMETRY_CONVEX_SPLIT_H

#include "formats/geometry/outline.h"

typedef enum {
    SPLIT_DONE, /* with no pieces, if the polygon has no area */
    SPLIT_CROSSES_ITSELF,
    SPLIT_NO_MEMORY
} SplitStatus;

/* The polygon may run either way, repeat points and touch itself. The pieces are added to `pieces` in
 * `arena`; working memory is left in `scratch`. */
SplitStatus convex_split(Arena *arena, Arena *scratch, VectorList polygon, ConvexPieceList *pieces);

#endif
