/* One piece of something in the way, and a search for such pieces. */
#ifndef RUNTIME_PHYSICS_SOLID_H
#define RUNTIME_PHYSICS_SOLID_H

#include "runtime/physics/convex.h"
#include "runtime/world/world.h"

typedef struct {
    Entity *entity; /* NULL for a tile or a shape */
    bool one_way;
    Convex piece;
} Solid;

typedef void SolidVisitor(void *context, const Solid *solid);

/* Covers what a box passes over as it moves. */
typedef struct {
    Bounds start;
    Vector motion;
    SolidVisitor *visit;
    void *context;
    PlacedCell *at; /* if not NULL, it holds the cell of each tile while that is visited */
} SolidSearch;

/* Visits an upright box if it is near the search. */
static inline void solid_search_box(const SolidSearch *search, Bounds box, Entity *entity, bool one_way) {
    if (bounds_are_usable(box) && bounds_meet(box, bounds_swept(search->start, search->motion))) {
        Solid solid;
        solid.entity = entity;
        solid.one_way = one_way;
        solid.piece.bounds = box;
        solid.piece.count = 0;
        search->visit(search->context, &solid);
    }
}

/* Visits those of the figure's pieces that are near the search. */
static inline void solid_search_figure(const SolidSearch *search, const Figure *figure,
                                       const Transform *transform, Entity *entity, bool one_way) {
    Solid solid;
    solid.entity = entity;
    solid.one_way = one_way;
    for (size_t index = 0; index < figure_piece_count(figure); index++) {
        if (figure_piece(figure, index, transform, &solid.piece) &&
            bounds_meet(solid.piece.bounds, bounds_swept(search->start, search->motion))) {
            search->visit(search->context, &solid);
        }
    }
}

#endif
