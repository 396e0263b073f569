/* Packed data as the text of a data file again. */
#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"
#include "base/path.h"
#include "trogc/data/columns.h"

static void write_json(JsonWriter *json, const PackedValue *value) {
    if (data_is_table(value->kind)) {
        bool is_list = value->kind == DATA_LIST;
        Cursor cursor = {.bytes = value->items};
        (is_list ? json_begin_array : json_begin_object)(json);
        for (size_t index = 0; index < value->count; index++) {
            PackedValue item = packed_read(&cursor, value->kind);
            write_json(is_list ? json_line(json) : json_key_bytes(json_line(json), item.name), &item);
        }
        (is_list ? json_end_array : json_end_object)(json_last_line(json));
    } else if (value->kind == DATA_STRING) {
        json_put_bytes(json, value->text);
    } else if (value->kind == DATA_INTEGER) {
        json_put_integer(json, value->integer);
    } else if (value->kind == DATA_NUMBER) {
        json_put_number(json, value->number);
    } else if (value->kind == DATA_NULL) {
        json_put_null(json);
    } else {
        json_put_boolean(json, value->kind == DATA_TRUE);
    }
}

static void write_quoted(Buffer *text, Bytes cell, const char *suffix) {
    buffer_append_char(text, '"');
    for (size_t index = 0; index < cell.size; index++) {
        buffer_append_repeated(text, (char)cell.data[index], cell.data[index] == '"' ? 2 : 1);
    }
    buffer_format(text, "%s\"", suffix);
}

static void write_cell(Buffer *text, const PackedValue *cell, ColumnKind kind) {
    if (cell->kind == DATA_STRING) {
        buffer_append_text(text, kind == COLUMN_MIXED ? "=" : "");
        write_quoted(text, cell->text, "");
    } else if (cell->kind == DATA_INTEGER) {
        buffer_format(text, "%" PRId64, cell->integer);
    } else if (cell->kind == DATA_NUMBER) {
        NumberText number = number_format(cell->number);
        buffer_format(text, "%s%s", number.text, strpbrk(number.text, ".e") ? "" : ".0");
    } else if (cell->kind == DATA_FALSE || cell->kind == DATA_TRUE) {
        buffer_append_text(text, cell->kind == DATA_TRUE ? "true" : "false");
    }
}

/* Without a row, it writes the header, in which every column states its kind. */
static void write_row(Buffer *text, const PackedData *data, const PackedValue *row, char delimiter) {
    Cursor columns = {.bytes = data->columns};
    Cursor cells = {.bytes = row && row->kind == DATA_RECORD ? row->items : (Bytes){0}};
    PackedValue cell = packed_read(&cells, DATA_RECORD);
    for (size_t index = 0; index < data->column_count; index++) {
        Bytes name = cursor_read_sized(&columns);
        ColumnKind kind = cursor_read_u8(&columns);
        buffer_append_repeated(text, delimiter, index > 0);
        if (!row) {
            write_quoted(text, name, column_suffix(kind));
        } else if (bytes_equal(cell.name, name)) {
            write_cell(text, &cell, kind);
            cell = packed_read(&cells, DATA_RECORD);
        }
    }
    buffer_append_char(text, '\n');
}

void data_unpack(const PackedData *data, const char *path, Buffer *text) {
    if (data->form == DATA_FORM_JSON) {
        write_json(&(JsonWriter){.out = text, .indent = 2}, &data->root);
        buffer_append_char(text, '\n');
        return;
    }
    char delimiter = path_has_extension(path, "tsv") ? '\t' : ',';
    if (data->form == DATA_FORM_TABLE) {
        write_row(text, data, NULL, delimiter);
    }
    Cursor cursor = {.bytes = data->root.items};
    for (size_t index = 0; index < data->root.count; index++) {
        PackedValue item = packed_read(&cursor, data->root.kind);
        if (data->form == DATA_FORM_TABLE) {
            write_row(text, data, &item, delimiter);
        } else if (item.kind == DATA_STRING) {
            buffer_append(text, item.text.data, item.text.size);
            buffer_append_char(text, '\n');
        }
    }
}
