/* Painting: rewrites just the rows in which a cell changes. */
#include "base/number.h"
#include "editor/edits.h"
#include "formats/fields/value_text.h"

typedef struct {
    const TileRow *written; /* NULL if the file has no such row */
    Cell *cells;            /* NULL until the row is painted */
    bool changed;
} Row;

typedef struct {
    Arena *arena;
    int64_t width;
    int64_t height;
    Row *rows;
    json_t *pattern; /* rows of cells that repeat from the first block on; NULL if each run has its cell */
} Canvas;

/* In a pattern, leaves the block as it is. */
#define GAP (-1)

/* The numbers of one run in the operation's `runs`. */
enum {
    RUN_COLUMN,
    RUN_ROW,
    RUN_COUNT,
    RUN_CELL,
    RUN_NUMBERS
};

static int64_t cells_across(int32_t blocks, int32_t scene_block, int32_t own_block) {
    int64_t cells = own_block ? ((int64_t)blocks * scene_block + own_block - 1) / own_block : blocks;
    int64_t most = (int64_t)record_field_with(&row_type, FIELD_LABEL)->maximum + 1;
    return cells < most ? cells : most;
}

static bool expand_row(const Canvas *canvas, Row *row) {
    row->cells = arena_allocate(canvas->arena, (size_t)canvas->width, sizeof(Cell));
    int64_t column = 0;
    for (size_t index = 0; row->cells && row->written && index < row->written->runs.count; index++) {
        CellRun run = row->written->runs.items[index];
        for (uint32_t done = 0; done < run.count && column < canvas->width; done++) {
            row->cells[column++] = run.cell;
        }
    }
    return row->cells != NULL;
}

static bool is_pattern(json_t *pattern) {
    for (size_t row = 0; row < json_array_size(pattern); row++) {
        json_t *cells = json_array_get(pattern, row);
        for (size_t column = 0; column == 0 || column < json_array_size(cells); column++) {
            json_t *cell = json_array_get(cells, column);
            if (!json_is_integer(cell) || json_integer_value(cell) < GAP ||
                json_integer_value(cell) > UINT32_MAX) {
                return false;
            }
        }
    }
    return json_array_size(pattern) > 0;
}

static bool paint_run(Edit *edit, const Canvas *canvas, json_t *runs, size_t start) {
    const int64_t limits[RUN_NUMBERS] = {canvas->width - 1, canvas->height - 1, canvas->width, UINT32_MAX};
    int64_t run[RUN_NUMBERS];
    for (size_t index = 0; index < RUN_NUMBERS; index++) {
        json_t *number = json_array_get(runs, start + index);
        run[index] = json_is_integer(number) ? json_integer_value(number) : -1;
        if (run[index] < 0 || run[index] > limits[index]) {
            return edit_refuse(edit, "a run is a column, a row, a count and a cell, within the scene");
        }
    }
    Row *row = &canvas->rows[run[RUN_ROW]];
    if (!row->cells && !expand_row(canvas, row)) {
        return false;
    }
    json_t *repeated =
        canvas->pattern
            ? json_array_get(canvas->pattern, (size_t)run[RUN_ROW] % json_array_size(canvas->pattern))
            : NULL;
    size_t period = json_array_size(repeated);
    int64_t end = run[RUN_COLUMN] + run[RUN_COUNT];
    for (int64_t column = run[RUN_COLUMN]; column < end && column < canvas->width; column++) {
        int64_t cell =
            period ? json_integer_value(json_array_get(repeated, (size_t)column % period)) : run[RUN_CELL];
        if (cell != GAP && row->cells[column] != (Cell)cell) {
            row->changed = true;
            row->cells[column] = (Cell)cell;
        }
    }
    return true;
}

static void write_cells(TextDocument *document, TextEntry *entry, const Cell *cells, int64_t length) {
    text_clear_values(document, entry);
    for (int64_t column = 0; column < length;) {
        CellRun run = {cells[column], 0};
        for (; column < length && cells[column] == run.cell; column++) {
            run.count++;
        }
        text_add_word(document, entry, cell_run_format(run).text);
    }
}

static TextEntry *insert_row(TextDocument *document, TextEntry *tiles, TextEntry *previous, int64_t index) {
    for (TextEntry *child = previous ? NULL : text_first_child(tiles); child && !text_key_is(child, "row");
         child = text_next(child)) {
        previous = child;
    }
    return text_insert_entry(document, tiles, previous, "row", number_format((double)index).text);
}

static void write_rows(TextDocument *document, TextEntry *tiles, const Canvas *canvas) {
    TextEntry *previous = NULL;
    for (int64_t index = 0; index < canvas->height; index++) {
        const Row *row = &canvas->rows[index];
        TextEntry *entry = row->written ? (TextEntry *)row->written->origin : NULL;
        int64_t length = row->changed ? canvas->width : 0;
        while (length > 0 && row->cells[length - 1] == 0) {
            length--;
        }
        if (length > 0) {
            entry = entry ? entry : insert_row(document, tiles, previous, index);
            write_cells(document, entry, row->cells, length);
        } else if (row->changed) {
            text_remove(document, entry);
            entry = NULL;
        }
        previous = entry ? entry : previous;
    }
}

bool edit_paint(Edit *edit, Target target, json_t *operation) {
    json_t *runs = json_object_get(operation, "runs");
    if (target.type != &tiles_type || !json_is_array(runs)) {
        return edit_refuse(edit, "`paint` takes a layer's tiles and an array of runs");
    }
    const Scene *scene = edit->scene;
    const Tiles *tiles = target.record;
    Canvas canvas = {.arena = edit->document->arena,
                     .width = cells_across(scene->size.width, scene->block.width, tiles->block.width),
                     .height = cells_across(scene->size.height, scene->block.height, tiles->block.height)};
    canvas.pattern = json_object_get(operation, "pattern");
    if (canvas.pattern && !is_pattern(canvas.pattern)) {
        return edit_refuse(edit, "a pattern is rows of cells");
    }
    canvas.rows = arena_allocate(canvas.arena, (size_t)canvas.height, sizeof(Row));
    if (!canvas.rows) {
        return false;
    }
    for (size_t index = 0; index < tiles->rows.count; index++) {
        if (tiles->rows.items[index].index < canvas.height) {
            canvas.rows[tiles->rows.items[index].index].written = &tiles->rows.items[index];
        }
    }
    for (size_t start = 0; start < json_array_size(runs); start += RUN_NUMBERS) {
        if (!paint_run(edit, &canvas, runs, start)) {
            return false;
        }
    }
    write_rows(edit->document, target.entry, &canvas);
    return true;
}
