/* Choosing the reader of a data file, and the reader of plain text. */
#include <string.h>

#include "base/path.h"
#include "formats/text/source.h"
#include "trogc/data/readers.h"

DataForm data_form_of(const char *path) {
    if (path_has_extension(path, "csv") || path_has_extension(path, "tsv")) {
        return DATA_FORM_TABLE;
    }
    return path_has_extension(path, "json") ? DATA_FORM_JSON : DATA_FORM_LINES;
}

static const char *line_after(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* Blank lines at the end are left out. */
static bool read_lines(Arena *arena, DataFile *file, const Diagnostics *diagnostics) {
    DataValue *list = &file->root;
    const char *end = file->source->text + file->source->size;
    while (end > file->source->text && strchr(" \t\n", end[-1])) {
        end--;
    }
    for (const char *line = file->source->text; line < end; line = line_after(line)) {
        if (++list->count > TROG_MAX_DATA_VALUES) {
            return data_report_too_many(file->source, diagnostics);
        }
    }
    list->items = arena_allocate(arena, list->count, sizeof *list->items);
    const char *line = file->source->text;
    for (uint32_t index = 0; index < list->count && !arena->failed; index++, line = line_after(line)) {
        uint32_t length = (uint32_t)strcspn(line, "\n");
        list->items[index] =
            (DataValue){DATA_STRING, index + 1, 1, length, .text = arena_substring(arena, line, length)};
    }
    return !arena->failed;
}

/* Those of Excel and LibreOffice are zip archives, and older ones compound files. */
static bool is_workbook(Bytes bytes) {
    return bytes_start_with(bytes, "PK\x03\x04") || bytes_start_with(bytes, "\xd0\xcf\x11\xe0");
}

const DataFile *data_read(Arena *arena, const char *path, Bytes bytes, const Diagnostics *diagnostics) {
    static bool (*const readers[DATA_FORM_COUNT])(Arena *, DataFile *,
                                                  const Diagnostics *) = {[DATA_FORM_TABLE] = data_read_table,
                                                                          [DATA_FORM_JSON] = data_read_json,
                                                                          [DATA_FORM_LINES] = read_lines};
    if (is_workbook(bytes)) {
        Report report = {.rule = &rule_data_syntax, .path = path, .hint = "save the sheet as CSV, in UTF-8"};
        diagnose_report(diagnostics, &report, "this is a spreadsheet's workbook or an archive, not text");
        return NULL;
    }
    DataFile *file = arena_allocate(arena, 1, sizeof *file);
    const SourceFile *source = file ? source_decode(arena, path, bytes, NULL, diagnostics) : NULL;
    if (!source) {
        return NULL;
    }
    *file = (DataFile){data_form_of(path), source, .root = {DATA_LIST, .line = 1, .column = 1}};
    return readers[file->form](arena, file, diagnostics) && !arena->failed ? file : NULL;
}
