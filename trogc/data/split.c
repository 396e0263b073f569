/* The syntax is that of RFC 4180, with spaces allowed around a cell, and any of three delimiters. Every cell
 * needs its line and column, which the libraries for CSV do not give. */
#include "trogc/data/split.h"

#include <string.h>

#include "base/array.h"
#include "base/path.h"
#include "base/strings.h"
#include "trogc/data/readers.h"

enum {
    SAMPLED_ROWS = 64
};

typedef struct {
    const char *next;
    const char *line_start;
    uint32_t line;
    char delimiter;
} Scanner;

/* A cell as it is written, without the spaces around it. */
typedef struct {
    const char *start;
    size_t length;
    size_t opening; /* the length of its opening quote: 0, 1, or 2 with an `=` */
    bool is_broken; /* it begins with a quote, and does not end with the matching one */
    bool is_last;   /* of its row */
    uint32_t line;
    uint32_t column;
} Field;

static bool is_space(const Scanner *scanner, char character) {
    return character == ' ' || (character == '\t' && scanner->delimiter != '\t');
}

static const char *skip_spaces(const Scanner *scanner, const char *text) {
    while (is_space(scanner, *text)) {
        text++;
    }
    return text;
}

static bool ends_field(const Scanner *scanner, char character) {
    return character == scanner->delimiter || character == '\n' || character == '\0';
}

/* What follows the closing quote, or NULL. */
static const char *pass_quoted(const char *text) {
    while ((text = strchr(text, '"')) && text[1] == '"') {
        text += 2;
    }
    return text ? text + 1 : NULL;
}

static void advance(Scanner *scanner, const char *end) {
    for (; scanner->next < end; scanner->next++) {
        if (*scanner->next == '\n') {
            scanner->line++;
            scanner->line_start = scanner->next + 1;
        }
    }
}

static Field scan_field(Scanner *scanner) {
    const char *start = skip_spaces(scanner, scanner->next);
    Field field = {start, .line = scanner->line, .column = (uint32_t)(start - scanner->line_start + 1)};
    size_t opening = start[0] == '"' ? 1 : (start[0] == '=' && start[1] == '"' ? 2 : 0);
    const char *end = opening ? pass_quoted(start + opening) : NULL;
    if (end && ends_field(scanner, *skip_spaces(scanner, end))) {
        field.opening = opening;
    } else {
        field.is_broken = opening == 1;
        for (end = start; !ends_field(scanner, *end);) {
            end++;
        }
        while (end > start && is_space(scanner, end[-1])) {
            end--;
        }
    }
    field.length = (size_t)(end - start);
    end = skip_spaces(scanner, end);
    field.is_last = *end != scanner->delimiter;
    advance(scanner, end + (*end != '\0'));
    return field;
}

/* How well a delimiter fits the first rows. */
typedef struct {
    size_t split_rows; /* that it cuts cleanly in several */
    size_t other_rows;
    size_t changes; /* of width, from one split row to the next */
    size_t fields;
    bool splits_first;
} Sample;

static Sample sample_with(Scanner scanner, char delimiter) {
    Sample sample = {0};
    scanner.delimiter = delimiter;
    for (size_t row = 0, width = 0; *scanner.next && row < SAMPLED_ROWS; row++) {
        size_t count = 0;
        bool is_clean = true;
        Field field;
        do {
            field = scan_field(&scanner);
            is_clean &= !field.is_broken;
            count++;
        } while (!field.is_last);
        if (count > 1 && is_clean) {
            sample.splits_first |= sample.split_rows + sample.other_rows == 0;
            sample.changes += sample.split_rows++ > 0 && count != width;
            sample.fields += width = count;
        } else {
            sample.other_rows += count > 1 || field.length > 0;
        }
    }
    return sample;
}

/* Commas also stand in decimals and in prose, so they win no tie. */
static bool fits_better(Sample sample, Sample best) {
    if (sample.other_rows != best.other_rows) {
        return sample.other_rows < best.other_rows;
    }
    return sample.changes != best.changes ? sample.changes < best.changes : sample.fields >= best.fields;
}

static char choose_delimiter(Scanner scanner) {
    char chosen = ',';
    Sample best = sample_with(scanner, chosen);
    for (const char *other = ";\t"; *other; other++) {
        Sample sample = sample_with(scanner, *other);
        if ((sample.splits_first || sample.split_rows > sample.other_rows) && fits_better(sample, best)) {
            chosen = *other;
            best = sample;
        }
    }
    return chosen;
}

/* Excel takes a first line such as `sep=;`. */
static Scanner begin_scan(const SourceFile *source) {
    const char *text = source->text;
    Scanner scanner = {text, text, .line = 1};
    bool names_one = string_starts_with(text, "sep=") || string_starts_with(text, "SEP=");
    if (names_one && text[4] && strchr(",;\t|", text[4]) && text[5] == '\n') {
        scanner.delimiter = text[4];
        advance(&scanner, text + strlen("sep=;\n"));
        return scanner;
    }
    scanner.delimiter = choose_delimiter(scanner);
    /* The extension is believed, unless there is no tab and something else divides the header. */
    if (path_has_extension(source->path, "tsv") &&
        (strchr(text, '\t') || !sample_with(scanner, scanner.delimiter).splits_first)) {
        scanner.delimiter = '\t';
    }
    return scanner;
}

/* Ends the cell's text in `copy`, which is the file's own, in place. */
static const char *cut_text(const Field *field, char *copy) {
    if (!field->opening) {
        copy[field->length] = '\0';
        return copy;
    }
    char *written = copy;
    for (size_t index = field->opening; index + 1 < field->length; index++) {
        *written++ = field->start[index];
        index += field->start[index] == '"';
    }
    *written = '\0';
    return copy;
}

typedef struct {
    Scanner scanner;
    const SourceFile *source;
    char *copy;
    ARRAY_OF(SheetCell) cells; /* of the row being read */
    size_t value_count;
    const Diagnostics *diagnostics;
} Splitter;

static bool report_quote(const Splitter *splitter, const Field *field) {
    Report report = {.rule = &rule_data_syntax,
                     .span = {splitter->source, field->line, field->column, 1},
                     .hint = "put the whole cell in quotes, and write each quote inside it twice"};
    return diagnose_report(splitter->diagnostics, &report, "%s",
                           pass_quoted(field->start + 1)
                               ? "the cell goes on after the quote that closes this one"
                               : "this quote is never closed");
}

static bool read_row(Splitter *splitter, SheetRow *row) {
    splitter->cells.count = 0;
    for (Field field = {0}; !field.is_last; row->field_count++) {
        row->last_line = splitter->scanner.line;
        field = scan_field(&splitter->scanner);
        /* Some programs write TSV with no quoting at all, so there the quotes are the cell's own. */
        if (field.is_broken && splitter->scanner.delimiter != '\t') {
            return report_quote(splitter, &field);
        }
        const char *text = cut_text(&field, splitter->copy + (field.start - splitter->source->text));
        if (!text[0]) {
            continue;
        }
        splitter->value_count += splitter->cells.count == 0 ? 2 : 1;
        if (splitter->value_count > TROG_MAX_DATA_VALUES) {
            return data_report_too_many(splitter->source, splitter->diagnostics);
        }
        DataValue value = {DATA_STRING, field.line, field.column, (uint32_t)field.length, .text = text};
        if (!ARRAY_PUSH(&splitter->cells, (SheetCell){value, row->field_count, field.opening == 2})) {
            return diagnose_out_of_memory(splitter->diagnostics);
        }
    }
    row->count = (uint32_t)splitter->cells.count;
    return true;
}

bool sheet_split(Arena *lasting, Arena *scratch, const SourceFile *source, Sheet *sheet,
                 const Diagnostics *diagnostics) {
    Splitter splitter = {begin_scan(source), source, arena_substring(lasting, source->text, source->size),
                         .diagnostics = diagnostics};
    *sheet = (Sheet){.source = source, .delimiter = splitter.scanner.delimiter};
    bool is_sound = splitter.copy != NULL;
    while (is_sound && *splitter.scanner.next) {
        SheetRow row = {0};
        is_sound = read_row(&splitter, &row);
        if (is_sound && row.count > 0) {
            row.cells = arena_copy(scratch, splitter.cells.items, row.count * sizeof(SheetCell));
            is_sound = row.cells && LIST_ADD(scratch, &sheet->rows, row);
        }
    }
    ARRAY_FREE(&splitter.cells);
    return is_sound;
}
