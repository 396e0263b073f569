/* One field's value as text. */
#ifndef FORMATS_FIELDS_VALUE_TEXT_H
#define FORMATS_FIELDS_VALUE_TEXT_H

#include "formats/fields/field.h"

/* One entry may hold millions of values; past this many faults the rest of it is not read. */
#define MOST_VALUE_FAULTS 20

typedef struct {
    Arena *arena;
    const Diagnostics *diagnostics;
    const Field *field;
    const TextEntry *entry;
} ValueReader;

/* Reads the entry's values, or its label, into `value`. A failure leaves the value as it was. */
bool value_read(const ValueReader *reader, TextValues values, void *value);
/* Adds the value to the entry's values. `type` is the field's, or that of its items. */
void value_write(TextDocument *document, TextEntry *entry, const Field *field, FieldType type,
                 const void *value);

/* The hooks for values with a syntax of their own. */
bool var_value_read(const ValueReader *reader, TextValue word, Value *value);
void var_value_write(TextDocument *document, TextEntry *entry, const Value *value);
bool cells_read(const ValueReader *reader, TextValues values, void *runs);

typedef struct {
    char text[32];
} ValueWord;

ValueWord
var_value_format(const Value *value); /* not for a string; a number always has a point or an exponent */
ValueWord cell_run_format(CellRun run);

/* Each of these reports a fault, names its likely cause, and returns false. */
bool value_report_number(const ValueReader *reader, TextValue word, bool must_be_whole);
bool value_report_range(const ValueReader *reader, TextValue word);
bool value_report_count(const ValueReader *reader, size_t found, size_t wanted);
bool value_report_choice(const ValueReader *reader, TextValue word, const char *const *choices);
/* Reports commas among points that may be decimal commas. */
bool value_check_point_commas(const ValueReader *reader, TextValues values);
/* The word for a message: cut short if it is long, and "" if memory ran out. */
const char *value_quote(Arena *arena, TextValue word);
/* "a, b or c", if the last gap is " or ". The words end with NULL. */
const char *words_describe(Arena *arena, const char *const *words, const char *last_gap);

#endif
