/* Deciding what each column of a table holds, and converting its cells. */
#ifndef TROGC_DATA_COLUMNS_H
#define TROGC_DATA_COLUMNS_H

#include "trogc/data/split.h"

typedef struct {
    DataColumn column;
    const SheetCell *heading;
    bool is_declared; /* the heading gives the kind, as in `price:number` */
    LIST_OF(SheetCell *) cells;
} SheetColumn;

/* Takes the name, and the kind if it has one, from a heading. */
SheetColumn column_from_heading(Arena *arena, const SheetCell *heading);
/* What ends the heading of a column that is declared to be of the kind. */
const char *column_suffix(ColumnKind kind);
bool columns_convert(const Sheet *sheet, SheetColumn *columns, size_t count, const Diagnostics *diagnostics);

#endif
