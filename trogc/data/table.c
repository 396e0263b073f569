/* Making a list of records of a sheet: finding its header, and holding each row against that. */
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/strings.h"
#include "trogc/data/columns.h"
#include "trogc/data/numerals.h"
#include "trogc/data/readers.h"

enum {
    MOST_TITLE_ROWS = 10,
    MOST_REPORTS = 20
};

typedef struct {
    Arena *arena;
    Arena *scratch;
    Sheet sheet;
    const SheetRow *header;
    const SheetRow *end;  /* of the rows */
    SheetColumn *columns; /* one for each of the header's cells */
    size_t error_count;
    const Diagnostics *diagnostics;
} Table;

static Span span_of(const Table *table, const SheetCell *cell) {
    return data_span(table->sheet.source, &cell->value);
}

static const SheetCell *last_cell(const SheetRow *row) {
    return &row->cells[row->count - 1];
}

static uint32_t count_numbers(const SheetRow *row) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < row->count; index++) {
        count += numeral_marks(row->cells[index].value.text) != 0;
    }
    return count;
}

/* A title is narrower than the header, which has no numbers. One of several cells could as well be a header
 * that lacks a name, so it also takes numbers below to tell. */
static bool is_title(const SheetRow *row, const SheetRow *end) {
    const SheetRow *wider = row + 1;
    while (wider < end && wider - row < MOST_TITLE_ROWS && wider->count <= row->count) {
        wider++;
    }
    if (wider == end || wider->count <= row->count || count_numbers(wider) == wider->count) {
        return false;
    }
    const SheetRow *below = wider + 1 < end ? wider + 1 : wider;
    if (row->count == 1) {
        return below->field_count > 1 && (below != wider || wider == row + 1);
    }
    return wider == row + 1 && count_numbers(wider) == 0 &&
           (count_numbers(below) > 0 || wider->cells[0].value.line > row->last_line + 1);
}

static void check_header_is_one(Table *table) {
    const SheetRow *header = table->header;
    const SheetRow *first = header + 1 < table->end ? header + 1 : NULL;
    for (uint32_t index = 0; index < header->count; index++) {
        const SheetCell *heading = &header->cells[index];
        if (numeral_marks(heading->value.text)) {
            Report report = {.rule = &rule_doubtful_table,
                             .span = span_of(table, heading),
                             .hint =
                                 "add a first row that names the columns, or end this heading in ':number'"};
            diagnose_report(table->diagnostics, &report,
                            "this row is taken for the header, but '%s' looks like a value",
                            heading->value.text);
            return;
        }
    }
    if (header->count == 1 && !table->columns[0].is_declared && first && first + 1 < table->end &&
        first->cells[0].value.line > header->last_line + 1 &&
        first[1].cells[0].value.line == first->last_line + 1) {
        Report report = {.rule = &rule_doubtful_table,
                         .span = span_of(table, header->cells),
                         .hint = "remove the title, or the empty row below the header"};
        diagnose_report(table->diagnostics, &report, "this row is taken for the header, but may be a title");
    }
}

/* A sheet of one column has no delimiters, so a program that saves with semicolons leaves its commas bare.
 * Its header then looks like a title, and its first sentence like the header. */
static void check_title_is_one(const Table *table) {
    const SheetRow *title = table->sheet.rows.items;
    const SheetRow *header = table->header;
    bool is_doubtful = header == title + 1 && title->field_count == 1 && header->count > 1 &&
                       header->cells[0].value.line == title->last_line + 1 && table->sheet.delimiter == ',';
    for (const SheetRow *row = header; is_doubtful && row < table->end; row++) {
        const DataValue *first = &row->cells[0].value;
        bool has_space = row->count > 1 && row->cells[1].value.column > first->column + first->length + 1;
        is_doubtful = has_space && count_numbers(row) == 0;
    }
    if (is_doubtful) {
        Report report = {
            .rule = &rule_doubtful_table,
            .span = span_of(table, title->cells),
            .hint = "put an empty row below a title; begin a table of one column with the line 'sep=;'"};
        diagnose_report(table->diagnostics, &report,
                        "this row is taken for a title, but may be the header of one column");
    }
}

static void check_last_row(const Table *table) {
    static const char *const words[] = {"total", "totals", "total:", "grand total", "sum"};
    const SheetRow *row = table->end - 1;
    bool is_sum = row > table->header + 1 && !table->columns[0].is_declared && row->count > 1 &&
                  count_numbers(row) == row->count - 1;
    for (size_t index = 0; is_sum && index < COUNT_OF(words); index++) {
        if (string_equal_ignoring_case(row->cells[0].value.text, words[index])) {
            Report report = {.rule = &rule_doubtful_table,
                             .span = span_of(table, row->cells),
                             .hint = "remove it, or end the first heading in ':text'"};
            diagnose_report(table->diagnostics, &report,
                            "this row is read like any other, but looks like a total");
        }
    }
}

static bool read_header(Table *table) {
    const SheetRow *header = table->header;
    if (header->count > TROG_MAX_DATA_COLUMNS) {
        return diagnose(table->diagnostics, &rule_data_limit,
                        span_of(table, &header->cells[TROG_MAX_DATA_COLUMNS]),
                        "a table has at most %d columns", TROG_MAX_DATA_COLUMNS);
    }
    table->columns = arena_allocate(table->scratch, header->count, sizeof *table->columns);
    StringMap named = {0};
    for (uint32_t index = 0; index < header->count && !table->scratch->failed; index++) {
        SheetColumn *column = &table->columns[index];
        *column = column_from_heading(table->arena, &header->cells[index]);
        const char *name = column->column.name;
        if (!name) {
            return false;
        }
        const SheetColumn *earlier = string_map_get(&named, name);
        Report report = {.rule = &rule_table_header, .span = span_of(table, column->heading)};
        if (!name[0]) {
            table->error_count += !diagnose_report(table->diagnostics, &report, "this column has no name");
        } else if (earlier) {
            report.other_span = span_of(table, earlier->heading);
            report.other_message = "the first is here";
            table->error_count +=
                !diagnose_report(table->diagnostics, &report, "the header has two columns named '%s'", name);
        }
        string_map_put(table->scratch, &named, name, column);
    }
    return !table->scratch->failed;
}

static bool repeats_header(const Table *table, const SheetRow *row) {
    bool is_same = row->count == table->header->count && row->count > 1;
    for (uint32_t index = 0; is_same && index < row->count; index++) {
        is_same = string_equal(row->cells[index].value.text, table->header->cells[index].value.text);
    }
    return is_same;
}

static bool check_shape(const Table *table, const SheetRow *row) {
    uint32_t width = last_cell(table->header)->field + 1;
    Report report = {.rule = &rule_table_row, .span = span_of(table, last_cell(row))};
    if (repeats_header(table, row)) {
        report = (Report){
            .rule = &rule_table_header, .span = span_of(table, row->cells), .hint = "remove this row"};
        return diagnose_report(table->diagnostics, &report, "the header of line %u is repeated here",
                               (unsigned)table->header->cells[0].value.line);
    }
    if (row->field_count < width) {
        const SheetColumn *missing = table->columns;
        while (missing->heading->field < row->field_count) {
            missing++;
        }
        report.hint = "an empty cell needs its delimiter too";
        return diagnose_report(table->diagnostics, &report,
                               "this row ends before the column '%s': it has %u of the header's %u cells",
                               missing->column.name, (unsigned)row->field_count, (unsigned)width);
    }
    if (last_cell(row)->field >= table->header->field_count) {
        report.hint =
            "put a cell that holds the delimiter in quotes; a title above the header must be one cell";
        return diagnose_report(table->diagnostics, &report,
                               "this row has %u cells, but the header on line %u has %u",
                               (unsigned)last_cell(row)->field + 1,
                               (unsigned)table->header->cells[0].value.line, (unsigned)width);
    }
    return true;
}

static bool add_to_columns(Table *table, const SheetRow *row) {
    SheetColumn *column = table->columns;
    for (SheetCell *cell = row->cells; cell < row->cells + row->count; cell++) {
        while (column->heading->field < cell->field && column->heading != last_cell(table->header)) {
            column++;
        }
        if (column->heading->field != cell->field) {
            Report report = {.rule = &rule_table_header,
                             .span = span_of(table, cell),
                             .hint =
                                 "name the column, or clear it; a title above the header must be one cell"};
            return diagnose_report(table->diagnostics, &report,
                                   "this cell is in column %u, to which the header on line %u gives no name",
                                   (unsigned)cell->field + 1, (unsigned)table->header->cells[0].value.line);
        }
        cell->value.name = column->column.name;
        LIST_ADD(table->scratch, &column->cells, cell);
    }
    return true;
}

static void make_records(const Table *table, DataFile *file) {
    for (uint32_t index = 0; index < table->header->count; index++) {
        LIST_ADD(table->arena, &file->columns, table->columns[index].column);
    }
    DataValue *list = &file->root;
    list->count = (size_t)(table->end - table->header - 1);
    list->items = arena_allocate(table->arena, list->count, sizeof *list->items);
    for (size_t place = 0; place < list->count && !table->arena->failed; place++) {
        const SheetRow *row = &table->header[place + 1];
        DataValue *cells = arena_allocate(table->arena, row->count, sizeof *cells);
        for (uint32_t index = 0; cells && index < row->count; index++) {
            cells[index] = row->cells[index].value;
        }
        list->items[place] =
            (DataValue){DATA_RECORD, row->cells[0].value.line, 1, .items = cells, .count = row->count};
    }
}

static bool read_rows(Table *table, DataFile *file) {
    if (table->sheet.rows.count == 0) {
        return diagnose_file(table->diagnostics, &rule_table_header, file->source->path,
                             "the table is empty: it needs a header, at least");
    }
    table->header = table->sheet.rows.items;
    table->end = table->header + table->sheet.rows.count;
    for (int titles = 0; titles < MOST_TITLE_ROWS && is_title(table->header, table->end); titles++) {
        table->header++;
    }
    if (!read_header(table)) {
        return false;
    }
    check_header_is_one(table);
    check_title_is_one(table);
    check_last_row(table);
    for (const SheetRow *row = table->header + 1; row < table->end && table->error_count < MOST_REPORTS;
         row++) {
        table->error_count += !check_shape(table, row) || !add_to_columns(table, row);
    }
    if (table->scratch->failed ||
        !columns_convert(&table->sheet, table->columns, table->header->count, table->diagnostics) ||
        table->error_count > 0) {
        return false;
    }
    make_records(table, file);
    return true;
}

bool data_read_table(Arena *arena, DataFile *file, const Diagnostics *diagnostics) {
    Arena scratch = {.sink = diagnostics->sink};
    Table table = {arena, &scratch, .diagnostics = diagnostics};
    bool is_sound =
        sheet_split(arena, &scratch, file->source, &table.sheet, diagnostics) && read_rows(&table, file);
    arena_free(&scratch);
    return is_sound;
}
