/* Faults in data files, and in how scripts use them. A rule table: see base/rule.h. */
#include "base/rule.h"

RULE(data_syntax, "data-syntax", CODE_D2, RULE_ERROR,
     "A data file cannot be read: a quote is not closed, its JSON is no list or object, or it is a workbook.")
RULE(data_limit, "data-limit", CODE_D2, RULE_ERROR, "A data file has too many values or columns.")
RULE(table_header, "table-header", CODE_D2, RULE_ERROR,
     "A table has no header, a column has no name or that of another, or the header comes again as a row.")
RULE(table_row, "table-row", CODE_D2, RULE_ERROR, "A row of a table has fewer or more cells than the header.")
RULE(odd_cell, "odd-cell", CODE_D2, RULE_ERROR,
     "A cell is not a number or a boolean, as the rest of its column is, or holds a spreadsheet's error.")
RULE(ambiguous_number, "ambiguous-number", CODE_D2, RULE_ERROR,
     "Nothing in the table shows whether a comma or point in a number marks decimals or thousands.")
RULE(doubtful_table, "doubtful-table", CODE_D2, RULE_WARNING,
     "A table is probably not read as was meant: its header looks like a row or a title, its last row like a "
     "total, a column of "
     "numbers is text because of a unit or of one cell, or one value or key in JSON differs from all its "
     "like.")
RULE(unknown_data, "unknown-data", CODE_S1, RULE_ERROR, "A script names data that the project does not have.")
RULE(unknown_column, "unknown-column", CODE_S1, RULE_ERROR,
     "A script reads a column or key that the data file does not have.")
RULE(unmatched_cell, "unmatched-cell", CODE_S1, RULE_WARNING,
     "A script tests for a column or a value that the data file nearly has, or a cell names something that "
     "is not there where the script uses it.")
RULE(read_only_data, "read-only-data", CODE_S1, RULE_ERROR,
     "A script changes a table that game.data gave. Copy the table first.")
