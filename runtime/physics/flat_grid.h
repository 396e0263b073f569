/* Finds the pairs of boxes that meet, among boxes of much the same size that are all given anew each time.
 *
 * A cell is as large as the largest box, and a box lies in the cell of its top-left corner, so it can meet
 * only boxes of the cells around. The cells are wrapped round a table, so that no distance costs anything,
 * and the boxes are put in the table's order by a counting sort. That is done when it is first needed. */
#ifndef RUNTIME_PHYSICS_FLAT_GRID_H
#define RUNTIME_PHYSICS_FLAT_GRID_H

#include <stdint.h>

#include "base/array.h"
#include "base/vector.h"

/* Rounding to floats keeps numbers in order, so boxes that meet still do. */
typedef struct {
    float left;
    float top;
    float right;
    float bottom;
    struct Body *body;
} GridBox;

/* All zero is empty. */
typedef struct {
    ARRAY_OF(GridBox) boxes;
    bool is_sorted;
    ARRAY_OF(GridBox) sorted;
    ARRAY_OF(uint32_t) keys;   /* of each of `boxes`: its key, and then its place in `sorted` */
    ARRAY_OF(uint32_t) starts; /* the table: where each key's boxes begin in `sorted` */
    uint32_t key_mask;
    uint32_t row_stride;
    Vector cell;
    Vector cells_per_pixel;
} FlatGrid;

static inline GridBox grid_box(Bounds bounds, struct Body *body) {
    return (GridBox){(float)bounds.left, (float)bounds.top, (float)bounds.right, (float)bounds.bottom, body};
}

/* Returns false to end the search. */
typedef bool GridVisitor(void *context, struct Body *one, struct Body *other);

/* Boxes are then appended to `boxes`, until the first search. */
void flat_grid_clear(FlatGrid *grid);
void flat_grid_free(FlatGrid *grid);

/* These visit each pair once, in no order, and return false if memory runs out. */

bool flat_grid_visit_within(FlatGrid *grid, GridVisitor *visit, void *context);
/* The pairs of one of these boxes, which comes first, and one of the grid's. */
bool flat_grid_visit_with(FlatGrid *grid, const GridBox *boxes, size_t count, GridVisitor *visit,
                          void *context);

#endif
