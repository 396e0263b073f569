/* Splitting CSV and TSV into rows and cells. */
#ifndef TROGC_DATA_SPLIT_H
#define TROGC_DATA_SPLIT_H

#include "trogc/data/data.h"

typedef struct {
    DataValue value; /* a string, until its column's kind is known */
    uint32_t field;  /* its place in the row, from 0 */
    bool is_text;    /* written ="007", as spreadsheets keep digits from becoming a number */
} SheetCell;

/* Empty cells and empty rows are left out. */
typedef struct {
    SheetCell *cells;
    uint32_t count;
    uint32_t field_count; /* with the empty ones */
    uint32_t last_line;
} SheetRow;

typedef struct {
    const SourceFile *source;
    char delimiter;
    LIST_OF(SheetRow) rows;
} Sheet;

/* The cells' texts go into `lasting`, and the rest into `scratch`. */
bool sheet_split(Arena *lasting, Arena *scratch, const SourceFile *source, Sheet *sheet,
                 const Diagnostics *diagnostics);

#endif
