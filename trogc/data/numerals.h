/* Numbers as spreadsheets write them, in any locale. */
#ifndef TROGC_DATA_NUMERALS_H
#define TROGC_DATA_NUMERALS_H

#include "trogc/data/data.h"

#define NO_BREAK_SPACE "\xc2\xa0"

/* What marks the decimals, as a set. */
enum {
    MARK_POINT = 1 << 0,
    MARK_COMMA = 1 << 1,
    MARK_EITHER = MARK_POINT | MARK_COMMA
};

/* Reads "-1.5", "2E+05" or "1,234.5"; with MARK_COMMA, "-1,5" or "1.234,5". Sets the value's kind and number,
 * and leaves it alone if the text is no number. */
bool numeral_read(const char *text, unsigned mark, DataValue *value);
/* The marks with which the text is a number. */
unsigned numeral_marks(const char *text);
/* Whether it is digits that a number would not keep: "007", or more of them than fit. */
bool numeral_is_code(const char *text);
/* Whether it is a number with a currency or per cent sign. */
bool numeral_has_unit(const char *text);

#endif
