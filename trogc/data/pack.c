/* A data file's tree as the bytes of a pack's entry. */
#include <string.h>

#include "base/hash.h"
#include "base/int_map.h"
#include "base/memory.h"
#include "base/strings.h"
#include "trogc/data/readers.h"

static const DataValue *item_named(const DataValue *record, const char *name) {
    for (size_t index = 0; record->kind == DATA_RECORD && index < record->count; index++) {
        if (string_equal_ignoring_case(record->items[index].name, name)) {
            return &record->items[index];
        }
    }
    return NULL;
}

/* Whether every row has a string or a whole number under that name, and no two the same. */
static bool tells_rows_apart(const DataValue *list, const char *name, bool *out_of_memory) {
    IntMap seen = {0};
    bool tells = true;
    for (size_t index = 0; tells && index < list->count; index++) {
        const DataValue *cell = item_named(&list->items[index], name);
        tells = cell && string_equal(cell->name, name) &&
                (cell->kind == DATA_STRING || cell->kind == DATA_INTEGER);
        if (tells) {
            uint64_t key = cell->kind == DATA_STRING ? hash_bytes(bytes_of_text(cell->text)).low
                                                     : (uint64_t)cell->integer;
            tells = !int_map_get(&seen, key);
            *out_of_memory |= !int_map_put(&seen, key, &seen);
        }
    }
    int_map_free(&seen);
    return tells;
}

/* What a saved game knows the list's rows by; "" if nothing will do. */
static const char *choose_key(const DataValue *list, bool *out_of_memory) {
    const DataValue *row = list->items;
    if (list->count == 0 || row->kind != DATA_RECORD || row->count == 0) {
        return "";
    }
    const DataValue *candidates[] = {item_named(row, "id"), item_named(row, "key"), item_named(row, "name"),
                                     row->items};
    for (size_t index = 0; index < COUNT_OF(candidates); index++) {
        if (candidates[index] && tells_rows_apart(list, candidates[index]->name, out_of_memory)) {
            return candidates[index]->name;
        }
    }
    return "";
}

static void write_value(Buffer *bytes, const DataValue *value);

static void write_table(Buffer *bytes, const DataValue *table) {
    buffer_write_u32(bytes, 0);
    size_t start = bytes->size;
    buffer_write_varint(bytes, table->count);
    if (table->kind == DATA_LIST) {
        buffer_write_sized_text(bytes, choose_key(table, &bytes->failed));
    }
    for (size_t index = 0; index < table->count && bytes->size <= TROG_MAX_PACKED_DATA_BYTES; index++) {
        if (table->kind == DATA_RECORD) {
            buffer_write_sized_text(bytes, table->items[index].name);
        }
        write_value(bytes, &table->items[index]);
    }
    for (size_t place = 0; !bytes->failed && place < sizeof(uint32_t); place++) {
        bytes->data[start - sizeof(uint32_t) + place] = (uint8_t)((bytes->size - start) >> (8 * place));
    }
}

static void write_value(Buffer *bytes, const DataValue *value) {
    buffer_write_u8(bytes, (uint8_t)value->kind);
    if (value->kind == DATA_INTEGER) {
        buffer_write_signed(bytes, value->integer);
    } else if (value->kind == DATA_NUMBER) {
        buffer_write_f64(bytes, value->number);
    } else if (value->kind == DATA_STRING) {
        buffer_write_sized_text(bytes, value->text);
    } else if (data_is_table(value->kind)) {
        write_table(bytes, value);
    }
}

bool data_pack(const DataFile *file, Buffer *bytes, const Diagnostics *diagnostics) {
    buffer_write_u8(bytes, (uint8_t)file->form);
    buffer_write_varint(bytes, file->columns.count);
    for (size_t index = 0; index < file->columns.count; index++) {
        buffer_write_sized_text(bytes, file->columns.items[index].name);
        buffer_write_u8(bytes, (uint8_t)file->columns.items[index].kind);
    }
    write_value(bytes, &file->root);
    if (bytes->size > TROG_MAX_PACKED_DATA_BYTES) {
        Report report = {.rule = &rule_data_limit,
                         .path = file->source->path,
                         .hint = "shorten the columns' names, or split it into several files"};
        return diagnose_report(diagnostics, &report, "the data takes more than %zu MiB in play",
                               TROG_MAX_PACKED_DATA_BYTES / TROG_MIB);
    }
    return buffer_check(bytes, diagnostics);
}
