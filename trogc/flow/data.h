/* What the checker knows of the project's data files.
 *
 * All the rows of a list are one table, whose entries are the columns. All the strings of a column are one
 * atom, however many there are, and that leads to each cell with its place. */
#ifndef TROGC_FLOW_DATA_H
#define TROGC_FLOW_DATA_H

#include "formats/rules/data.h"
#include "trogc/data/data.h"
#include "trogc/flow/analysis.h"

typedef LIST_OF(const DataValue *) CellList;

typedef struct Dataset {
    const GameData *source;
    Values root;
    bool is_sorted_by_scripts; /* they compare some column, or look it up, as to tell kinds of row apart */
} Dataset;

typedef struct DataTable {
    Dataset *set;
    bool is_list;
} DataTable;

typedef struct Column {
    Dataset *set;
    CellList cells; /* every string, in the order of the file */
    bool is_mixed;  /* its cells need not be of one sort, as those at different places of a row are not */
    /* The rest is made when it is needed. */
    CellList words;
    StringMap by_text;
    struct CellUse *uses[NAMES_COUNT];
} Column;

void flow_open_data(Flow *flow);
Values data_named(Flow *flow, Values names);

SourcePlace cell_place(const Column *column, const DataValue *cell);
CellList column_words(Flow *flow, Column *column); /* the first cell with each text */
Column *values_sole_column(Values values);         /* NULL if there are none, or several */
void data_note_sorted(Values values);

void check_data_absence(Flow *flow, const Absence *absence);
void check_data_unchanged(Flow *flow, Values tables, const LuaNode *node); /* which changes them */
void check_compared_with_column(Flow *flow, const LuaNode *node, Column *column, const Atom *word);

#endif
