/* A column is of one kind throughout, so that a script never meets a string among its numbers. */
#include "trogc/data/columns.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "trogc/data/numerals.h"
#include "trogc/data/readers.h"

enum {
    MOST_REPORTS = 10, /* for one column */
    FEWEST_BESIDE_A_STRAY = 9,
    LONGEST_HINT = 256
};

/* How many of a column's cells are of each sort. */
typedef struct {
    size_t numbers;
    size_t only_point; /* numbers that can be read with just one mark */
    size_t only_comma;
    size_t booleans;
    size_t codes;
    size_t with_units;
    size_t formula_errors;
    size_t slips; /* that are nearly numbers */
} Census;

typedef struct {
    const Sheet *sheet;
    SheetColumn *column;
    Census census;
    unsigned mark; /* MARK_EITHER if nothing shows which */
    size_t error_count;
    const Diagnostics *diagnostics;
} Conversion;

const char *column_suffix(ColumnKind kind) {
    static const char *const suffixes[COLUMN_KIND_COUNT] = {[COLUMN_TEXT] = ":text",
                                                            [COLUMN_NUMBERS] = ":number",
                                                            [COLUMN_BOOLEANS] = ":boolean",
                                                            [COLUMN_MIXED] = ":any"};
    return suffixes[kind];
}

/* The length of the space, if any, with which the first `length` bytes end. */
static size_t space_before(const char *text, size_t length) {
    size_t wide = strlen(NO_BREAK_SPACE);
    if (length >= wide && string_starts_with(text + length - wide, NO_BREAK_SPACE)) {
        return wide;
    }
    return length > 0 && strchr(" \n", text[length - 1]);
}

SheetColumn column_from_heading(Arena *arena, const SheetCell *heading) {
    const char *text = heading->value.text + strspn(heading->value.text, " \n");
    SheetColumn column = {.heading = heading};
    size_t length = strlen(text);
    for (ColumnKind kind = 0; kind < COLUMN_KIND_COUNT; kind++) {
        if (string_ends_with(text, column_suffix(kind))) {
            column.column.kind = kind;
            column.is_declared = true;
            length -= strlen(column_suffix(kind));
        }
    }
    while (space_before(text, length) > 0) {
        length -= space_before(text, length);
    }
    column.column.name = arena_substring(arena, text, length);
    return column;
}

/* Spreadsheets write these in capitals, and in the language of their menus. */
static DataKind boolean_in(const char *text) {
    static const char *const words[][2] = {
        {"FALSCH", "WAHR"},      {"FAUX", "VRAI"},    {"FALSO", "VERDADERO"}, {"FALSO", "VERO"},
        {"FALSO", "VERDADEIRO"}, {"ONWAAR", "WAAR"},  {"FALSKT", "SANT"},     {"FALSK", "SAND"},
        {"USANN", "SANN"},       {"EPÄTOSI", "TOSI"}, {"FAŁSZ", "PRAWDA"},    {"NEPRAVDA", "PRAVDA"},
        {"HAMIS", "IGAZ"},       {"YANLIŞ", "DOĞRU"}, {"ЛОЖЬ", "ИСТИНА"}};
    bool is_true = string_equal_ignoring_case(text, "true");
    bool is_false = string_equal_ignoring_case(text, "false");
    bool is_in_capitals = text[0] && (text[1] < 'a' || text[1] > 'z');
    for (size_t index = 0; is_in_capitals && index < COUNT_OF(words); index++) {
        is_false |= strcmp(text, words[index][0]) == 0;
        is_true |= strcmp(text, words[index][1]) == 0;
    }
    return is_true ? DATA_TRUE : (is_false ? DATA_FALSE : DATA_STRING);
}

/* Excel's errors are in the language of its menus too: #REF!, #¡VALOR!, #ДЕЛ/0!. Those for a value that is
 * not available have no such ending, and LibreOffice gives numbers to its rarer ones. */
static bool is_formula_error(const char *text) {
    static const char *const others[] = {"#N/A", "#NV", "#N/D", "#N/B", "#Н/Д"};
    if (text[0] != '#') {
        return text[0] == 'E' && string_starts_with(text, "Err:") && char_is_digit(text[strlen("Err:")]);
    }
    bool is_error = strlen(text) >= strlen("#REF!") && strchr("!?", text[strlen(text) - 1]) &&
                    !strpbrk(text, "abcdefghijklmnopqrstuvwxyz123456789 ");
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        is_error |= strcmp(text, others[index]) == 0;
    }
    return is_error;
}

/* As "1O" or "1..5". */
static bool is_slip(const char *text) {
    return strchr("0123456789oOl", text[0]) && text[strspn(text, "0123456789.,oOl")] == '\0' &&
           strpbrk(text, "0123456789");
}

static Census take_census(const SheetColumn *column) {
    Census census = {0};
    bool is_text = column->is_declared && column->column.kind == COLUMN_TEXT;
    for (size_t index = 0; !is_text && index < column->cells.count; index++) {
        const SheetCell *cell = column->cells.items[index];
        const char *text = cell->value.text;
        if (char_is_letter(text[0]) && !cell->is_text && !is_slip(text)) {
            census.booleans += boolean_in(text) != DATA_STRING;
            census.formula_errors += is_formula_error(text);
            continue;
        }
        unsigned marks = cell->is_text ? 0 : numeral_marks(text);
        census.numbers += marks != 0;
        census.only_point += marks == MARK_POINT;
        census.only_comma += marks == MARK_COMMA;
        if (!marks) {
            census.booleans += !cell->is_text && boolean_in(text) != DATA_STRING;
            census.formula_errors += is_formula_error(text);
            census.codes += cell->is_text || numeral_is_code(text);
            census.with_units += numeral_has_unit(text);
            census.slips += is_slip(text);
        }
    }
    return census;
}

static ColumnKind choose_kind(const SheetColumn *column, const Census *census) {
    size_t count = column->cells.count;
    if (column->is_declared) {
        return column->column.kind;
    }
    if (census->numbers > 0 && census->codes == 0 &&
        (2 * census->numbers > count || (2 * census->numbers == count && census->slips > 0))) {
        return COLUMN_NUMBERS;
    }
    return 2 * census->booleans > count ? COLUMN_BOOLEANS : COLUMN_TEXT;
}

static unsigned mark_shown_by(const Census *census) {
    if (census->only_point == 0 && census->only_comma == 0) {
        return MARK_EITHER;
    }
    return census->only_comma > census->only_point ? MARK_COMMA : MARK_POINT;
}

static void report_cell(Conversion *conversion, const Rule *rule, const SheetCell *cell, const char *problem,
                        const char *advice, ColumnKind otherwise) {
    const char *name = conversion->column->column.name;
    char hint[LONGEST_HINT];
    (void)snprintf(hint, sizeof hint, "%s, or head the column '%.64s%s'", advice, name,
                   column_suffix(otherwise));
    Report report = {.rule = rule, .span = data_span(conversion->sheet->source, &cell->value), .hint = hint};
    conversion->error_count += rule->class == RULE_ERROR;
    diagnose_report(conversion->diagnostics, &report, "'%.64s' in the column '%s' %s", cell->value.text, name,
                    problem);
}

/* "1.234" and "1,234" are what their file's delimiter suggests, unless that could be a thousand too. */
static unsigned mark_for(Conversion *conversion, const SheetCell *cell) {
    const char *text = cell->value.text;
    bool has_semicolons = conversion->sheet->delimiter == ';';
    if (conversion->mark != MARK_EITHER) {
        return conversion->mark;
    }
    if (strchr(text, has_semicolons ? '.' : ',') && numeral_marks(text) == MARK_EITHER) {
        report_cell(conversion, &rule_ambiguous_number, cell, "may have decimals, or be in the thousands",
                    "save the numbers without a mark for thousands, and with other than three decimals",
                    COLUMN_TEXT);
        return 0;
    }
    return has_semicolons ? MARK_COMMA : MARK_POINT;
}

static void convert_cell(Conversion *conversion, SheetCell *cell) {
    ColumnKind kind = conversion->column->column.kind;
    DataValue *value = &cell->value;
    if (kind != COLUMN_TEXT && kind != COLUMN_NUMBERS) {
        value->kind = cell->is_text ? DATA_STRING : boolean_in(value->text);
    }
    if (kind == COLUMN_NUMBERS || (kind == COLUMN_MIXED && !cell->is_text)) {
        unsigned mark = mark_for(conversion, cell);
        if (!mark || numeral_read(value->text, mark, value)) {
            return;
        }
    }
    if (value->kind != DATA_STRING || (cell->is_text && kind == COLUMN_MIXED)) {
        return;
    }
    if (is_formula_error(value->text)) {
        report_cell(conversion, &rule_odd_cell, cell, "is the error of a formula", "correct the formula",
                    COLUMN_TEXT);
    } else if (kind == COLUMN_NUMBERS) {
        report_cell(conversion, &rule_odd_cell, cell,
                    numeral_marks(value->text) ? "marks its decimals in another way than the other numbers"
                                               : "is not a number",
                    "correct the cell", COLUMN_TEXT);
    } else if (kind == COLUMN_BOOLEANS) {
        report_cell(conversion, &rule_odd_cell, cell, "is not true or false", "correct the cell",
                    COLUMN_TEXT);
    }
}

/* Between commas, "10,20" is as likely to be a pair of numbers as one. */
static void check_decimal_commas(Conversion *conversion) {
    const SheetColumn *column = conversion->column;
    bool is_doubtful = conversion->sheet->delimiter == ',' && conversion->mark == MARK_COMMA &&
                       column->column.kind == COLUMN_NUMBERS && !column->is_declared;
    for (size_t index = 0; is_doubtful && index < column->cells.count; index++) {
        if (numeral_marks(column->cells.items[index]->value.text) == MARK_COMMA) {
            report_cell(conversion, &rule_ambiguous_number, column->cells.items[index],
                        "may be a number with a decimal comma, or a list",
                        "end the heading in ':text' for a list", COLUMN_NUMBERS);
            return;
        }
    }
}

/* Warns of a column of numbers that is text only for its units, or for one cell such as "05". */
static void check_text(Conversion *conversion) {
    const SheetColumn *column = conversion->column;
    const Census *census = &conversion->census;
    size_t others = column->cells.count - census->numbers;
    bool has_units = others > 0 && census->with_units == others;
    bool has_stray = others == 1 && census->codes == 1 && census->numbers >= FEWEST_BESIDE_A_STRAY;
    for (size_t index = 0; (has_units || has_stray) && index < column->cells.count; index++) {
        const SheetCell *cell = column->cells.items[index];
        if (cell->is_text || !numeral_marks(cell->value.text)) {
            report_cell(conversion, &rule_doubtful_table, cell, "makes text of all the column's numbers",
                        "write plain numbers", COLUMN_TEXT);
            return;
        }
    }
}

static bool convert_column(Conversion *conversion) {
    const SheetColumn *column = conversion->column;
    check_decimal_commas(conversion);
    if (column->column.kind == COLUMN_TEXT) {
        check_text(conversion);
    }
    bool has_work = column->column.kind != COLUMN_TEXT || conversion->census.formula_errors > 0;
    for (size_t index = 0; has_work && index < column->cells.count && conversion->error_count < MOST_REPORTS;
         index++) {
        convert_cell(conversion, column->cells.items[index]);
    }
    return conversion->error_count == 0;
}

bool columns_convert(const Sheet *sheet, SheetColumn *columns, size_t count, const Diagnostics *diagnostics) {
    Arena scratch = {.sink = diagnostics->sink};
    Census *censuses = arena_allocate(&scratch, count, sizeof *censuses);
    Census of_file = {0};
    for (size_t index = 0; censuses && index < count; index++) {
        censuses[index] = take_census(&columns[index]);
        columns[index].column.kind = choose_kind(&columns[index], &censuses[index]);
        if (columns[index].column.kind != COLUMN_TEXT) {
            of_file.only_point += censuses[index].only_point;
            of_file.only_comma += censuses[index].only_comma;
        }
    }
    bool is_sound = censuses != NULL;
    for (size_t index = 0; censuses && index < count; index++) {
        unsigned mark = mark_shown_by(&censuses[index]);
        is_sound &= convert_column(&(Conversion){sheet, &columns[index], censuses[index],
                                                 mark == MARK_EITHER ? mark_shown_by(&of_file) : mark,
                                                 .diagnostics = diagnostics});
    }
    arena_free(&scratch);
    return is_sound;
}
