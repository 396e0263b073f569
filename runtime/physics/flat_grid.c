#include "runtime/physics/flat_grid.h"

#include <string.h>

/* Up to this many boxes are each held against all of a grid's, which is quicker than sorting it. */
#define MOST_BOXES_UNSORTED 8
#define FEWEST_KEYS 16
#define BOXES_AHEAD 16
/* So that rounding cannot put two boxes that meet two cells apart. */
#define CELL_MARGIN 1.001
/* Rows that lie the golden ratio apart in the table spread evenly over it, whatever their number. */
#define GOLDEN_SHARE 0.6180339887
#define ANY_ROW INT64_MIN

void flat_grid_clear(FlatGrid *grid) {
    grid->boxes.count = 0;
    grid->is_sorted = false;
}

void flat_grid_free(FlatGrid *grid) {
    ARRAY_FREE(&grid->boxes);
    ARRAY_FREE(&grid->sorted);
    ARRAY_FREE(&grid->keys);
    ARRAY_FREE(&grid->starts);
}

/* Rounding towards zero makes the cells on the axes twice as large, which does no harm. */
static int64_t column_at(const FlatGrid *grid, double x) {
    return (int64_t)(x * grid->cells_per_pixel.x);
}

static int64_t row_at(const FlatGrid *grid, double y) {
    return (int64_t)(y * grid->cells_per_pixel.y);
}

static uint32_t key_of(const FlatGrid *grid, int64_t column, int64_t row) {
    return (uint32_t)((uint64_t)row * grid->row_stride + (uint64_t)column) & grid->key_mask;
}

static void choose_cells(FlatGrid *grid, uint32_t key_count) {
    float width = 1;
    float height = 1;
    for (const GridBox *box = grid->boxes.items; box < grid->boxes.items + grid->boxes.count; box++) {
        width = box->right - box->left > width ? box->right - box->left : width;
        height = box->bottom - box->top > height ? box->bottom - box->top : height;
    }
    grid->cell = (Vector){width * CELL_MARGIN, height * CELL_MARGIN};
    grid->cells_per_pixel = (Vector){1 / grid->cell.x, 1 / grid->cell.y};
    grid->key_mask = key_count - 1;
    grid->row_stride = (uint32_t)(key_count * GOLDEN_SHARE) | 1;
}

static bool sort_boxes(FlatGrid *grid) {
    size_t count = grid->boxes.count;
    uint32_t key_count = FEWEST_KEYS;
    while (key_count < 2 * count) {
        key_count *= 2;
    }
    if (!ARRAY_RESERVE(&grid->sorted, count) || !ARRAY_RESERVE(&grid->keys, count) ||
        !ARRAY_RESERVE(&grid->starts, key_count + 1)) {
        return false;
    }
    choose_cells(grid, key_count);
    const GridBox *boxes = grid->boxes.items;
    uint32_t *keys = grid->keys.items;
    uint32_t *starts = memset(grid->starts.items, 0, (key_count + 1) * sizeof *starts);
    for (size_t index = 0; index < count; index++) {
        keys[index] = key_of(grid, column_at(grid, boxes[index].left), row_at(grid, boxes[index].top));
    }
    for (size_t index = 0; index < count; index++) {
        starts[keys[index]]++;
    }
    uint32_t total = 0;
    for (uint32_t key = 0; key <= key_count; key++) {
        total += starts[key];
        starts[key] = total;
    }
    for (size_t index = 0; index < count; index++) {
        keys[index] = --starts[keys[index]];
    }
    /* Apart from the pass above, so that the places that are written can be fetched early. */
    for (size_t index = 0; index < count; index++) {
        __builtin_prefetch(
            &grid->sorted.items[keys[index + BOXES_AHEAD < count ? index + BOXES_AHEAD : index]]);
        grid->sorted.items[keys[index]] = boxes[index];
    }
    grid->is_sorted = true;
    return true;
}

typedef struct {
    const FlatGrid *grid;
    GridVisitor *visit;
    void *context;
    bool goes_on;
} Search;

/* Cells of other rows share the keys, so a box that meets counts only in its own row. */
static inline void scan(Search *search, const GridBox *box, const GridBox *other, const GridBox *end,
                        int64_t row) {
    for (; other < end; other++) {
        /* Not short-circuited, as each branch would be a guess. */
        bool meets = (other->left <= box->right) & (box->left <= other->right) & (other->top <= box->bottom) &
                     (box->top <= other->bottom);
        if (meets && (row == ANY_ROW || row == row_at(search->grid, other->top))) {
            search->goes_on &= search->visit(search->context, box->body, other->body);
        }
    }
}

/* From `first`, which lies at the key, to the end of so many keys. They may not outnumber the table's. */
static inline void scan_keys(Search *search, const GridBox *box, uint32_t first, uint32_t key, uint32_t count,
                             int64_t row) {
    const FlatGrid *grid = search->grid;
    const GridBox *sorted = grid->sorted.items;
    uint32_t end = key + count;
    if (end > grid->key_mask + 1) {
        scan(search, box, sorted, sorted + grid->starts.items[end & grid->key_mask], row);
        end = grid->key_mask + 1;
    }
    scan(search, box, sorted + first, sorted + grid->starts.items[end], row);
}

/* Each box looks at the rest of its cell, the next to the right, and the three below. */
bool flat_grid_visit_within(FlatGrid *grid, GridVisitor *visit, void *context) {
    if (!grid->is_sorted && !sort_boxes(grid)) {
        return false;
    }
    Search search = {grid, visit, context, true};
    for (uint32_t index = 0; index < grid->boxes.count && search.goes_on; index++) {
        const GridBox *box = &grid->sorted.items[index];
        int64_t row = row_at(grid, box->top);
        uint32_t key = key_of(grid, column_at(grid, box->left), row);
        uint32_t below = (key + grid->row_stride - 1) & grid->key_mask;
        scan_keys(&search, box, index + 1, key, 2, row);
        scan_keys(&search, box, grid->starts.items[below], below, 3, row + 1);
    }
    return true;
}

/* False, having done nothing, if looking at every box is quicker. */
static bool scan_cells(Search *search, const GridBox *box) {
    const FlatGrid *grid = search->grid;
    int64_t first_column = column_at(grid, box->left - grid->cell.x);
    int64_t columns = column_at(grid, box->right) - first_column + 1;
    int64_t first_row = row_at(grid, box->top - grid->cell.y);
    int64_t rows = row_at(grid, box->bottom) - first_row + 1;
    if ((double)columns * (double)rows > grid->key_mask) {
        return false;
    }
    for (int64_t row = first_row; row < first_row + rows; row++) {
        uint32_t key = key_of(grid, first_column, row);
        scan_keys(search, box, grid->starts.items[key], key, (uint32_t)columns, row);
    }
    return true;
}

bool flat_grid_visit_with(FlatGrid *grid, const GridBox *boxes, size_t count, GridVisitor *visit,
                          void *context) {
    if (!grid->is_sorted && count > MOST_BOXES_UNSORTED && !sort_boxes(grid)) {
        return false;
    }
    Search search = {grid, visit, context, true};
    for (const GridBox *box = boxes; box < boxes + count && search.goes_on; box++) {
        if (!grid->is_sorted || !scan_cells(&search, box)) {
            scan(&search, box, grid->boxes.items, grid->boxes.items + grid->boxes.count, ANY_ROW);
        }
    }
    return true;
}
