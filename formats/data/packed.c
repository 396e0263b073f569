#include "formats/data/packed.h"

#include <math.h>

#include "base/limits.h"

static void read_table(Cursor *cursor, PackedValue *table) {
    Cursor body = {.bytes = cursor_read_bytes(cursor, cursor_read_u32(cursor))};
    uint64_t count = cursor_read_varint(&body);
    table->key = table->kind == DATA_LIST ? cursor_read_sized(&body) : (Bytes){0};
    table->items = cursor_read_bytes(&body, cursor_left(&body));
    cursor->failed |= body.failed || count > table->items.size;
    table->count = cursor->failed ? 0 : (size_t)count;
}

PackedValue packed_read(Cursor *cursor, DataKind holder) {
    PackedValue value = {.name = holder == DATA_RECORD ? cursor_read_sized(cursor) : (Bytes){0}};
    size_t start = cursor->position;
    value.kind = cursor_read_u8(cursor);
    if (value.kind == DATA_INTEGER) {
        value.integer = cursor_read_signed(cursor);
    } else if (value.kind == DATA_NUMBER) {
        value.number = cursor_read_f64(cursor);
        cursor->failed |= !isfinite(value.number);
    } else if (value.kind == DATA_STRING) {
        value.text = cursor_read_sized(cursor);
    } else if (data_is_table(value.kind)) {
        read_table(cursor, &value);
    }
    cursor->failed |= value.kind >= DATA_KIND_COUNT;
    value.bytes = (Bytes){bytes_from(cursor->bytes, start).data, cursor->position - start};
    return value;
}

static bool items_are_sound(const PackedValue *table, int depth) {
    Cursor cursor = {.bytes = table->items, .failed = depth == TROG_MAX_NESTING};
    for (size_t index = 0; index < table->count && !cursor.failed; index++) {
        PackedValue item = packed_read(&cursor, table->kind);
        cursor.failed |= data_is_table(item.kind) && !items_are_sound(&item, depth + 1);
    }
    return !cursor.failed && cursor_left(&cursor) == 0;
}

bool packed_open_table(Bytes bytes, PackedValue *table) {
    Cursor cursor = {.bytes = bytes};
    *table = packed_read(&cursor, DATA_LIST);
    return !cursor.failed && cursor_left(&cursor) == 0 && data_is_table(table->kind) &&
           items_are_sound(table, 0);
}

bool packed_open(Bytes bytes, PackedData *data) {
    Cursor cursor = {.bytes = bytes};
    *data = (PackedData){.form = cursor_read_u8(&cursor)};
    uint64_t count = cursor_read_varint(&cursor);
    data->columns = bytes_from(bytes, cursor.position);
    for (; data->column_count < count && !cursor.failed; data->column_count++) {
        cursor_read_sized(&cursor);
        uint8_t kind = cursor_read_u8(&cursor);
        cursor.failed |= kind >= COLUMN_KIND_COUNT;
    }
    data->columns.size -= cursor_left(&cursor);
    return !cursor.failed && data->form < DATA_FORM_COUNT &&
           packed_open_table(bytes_from(bytes, cursor.position), &data->root);
}
