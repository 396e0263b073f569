/* A shape: an outline that belongs to a layer or a tile. */
#ifndef FORMATS_COMPONENTS_SHAPE_H
#define FORMATS_COMPONENTS_SHAPE_H

#include "formats/geometry/outline.h"

/* `shape { ... }` in a layer or a tile. */
typedef struct {
    Origin origin;
    Outline outline;
    bool one_way;
    ConvexPieceList pieces; /* internal: the compiler's split of any outline but a box */
} Shape;
typedef LIST_OF(Shape) ShapeList;

extern const RecordType shape_type;

/* Fills in their pieces. */
bool shapes_split(Arena *arena, ShapeList shapes, const Diagnostics *diagnostics);

#endif
