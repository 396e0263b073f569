/* Records in packs. docs/reference/file-reference.md lists each field's id.
 *
 *     record = (id value)* 0        a field at its default is left out
 *
 * A boolean or choice is a byte, an integer a signed varint, a string its size and bytes, a colour four bytes
 * and a list its count and items. A number is a varint that holds twice its zigzagged value if it is whole,
 * or else 1 followed by a double. A var's value is a byte for its ValueKind, then the value. */
#include <math.h>

#include "formats/fields/field.h"

#define LARGEST_WHOLE_NUMBER 1e15

static void encode_number(Buffer *bytes, double number) {
    if (fabs(number) < LARGEST_WHOLE_NUMBER && number == (double)(int64_t)number) {
        int64_t whole = (int64_t)number;
        buffer_write_varint(bytes, 2 * (whole < 0 ? 2 * (uint64_t)-whole - 1 : 2 * (uint64_t)whole));
    } else {
        buffer_write_u8(bytes, 1);
        buffer_write_f64(bytes, number);
    }
}

static void encode_vector(Buffer *bytes, Vector vector) {
    encode_number(bytes, vector.x);
    encode_number(bytes, vector.y);
}

static void encode_var_value(Buffer *bytes, const Value *value) {
    buffer_write_u8(bytes, (uint8_t)value->kind);
    switch (value->kind) {
    case VALUE_BOOLEAN:
        buffer_write_u8(bytes, value->boolean);
        break;
    case VALUE_INTEGER:
        buffer_write_signed(bytes, value->integer);
        break;
    case VALUE_NUMBER:
        encode_number(bytes, value->number);
        break;
    case VALUE_STRING:
        buffer_write_sized_text(bytes, value->string);
        break;
    }
}

static void encode_record(Buffer *bytes, const RecordType *type, const void *record, uint8_t *version);

static void encode_value(Buffer *bytes, const Field *field, FieldType type, const void *value,
                         uint8_t *version) {
    switch (type) {
    case FIELD_BOOLEAN:
        buffer_write_u8(bytes, *(const bool *)value);
        break;
    case FIELD_CHOICE:
        buffer_write_u8(bytes, (uint8_t)(*(const int32_t *)value));
        break;
    case FIELD_INTEGER:
        buffer_write_signed(bytes, *(const int32_t *)value);
        break;
    case FIELD_NUMBER:
        encode_number(bytes, *(const double *)value);
        break;
    case FIELD_STRING:
        buffer_write_sized_text(bytes, *(const char *const *)value);
        break;
    case FIELD_FILE:
        buffer_write_sized_text(bytes, ((const FileReference *)value)->path);
        break;
    case FIELD_VECTOR:
        encode_vector(bytes, *(const Vector *)value);
        break;
    case FIELD_SIZE:
        buffer_write_signed(bytes, ((const Size *)value)->width);
        buffer_write_signed(bytes, ((const Size *)value)->height);
        break;
    case FIELD_BOX: {
        const Box *box = value;
        encode_vector(bytes, (Vector){box->x, box->y});
        encode_vector(bytes, (Vector){box->width, box->height});
        break;
    }
    case FIELD_COLOUR:
        buffer_append(bytes, value, sizeof(Colour));
        break;
    case FIELD_VALUE:
        encode_var_value(bytes, value);
        break;
    case FIELD_RECORD:
        encode_record(bytes, field->record, value, version);
        break;
    default: {
        AnyList list = list_get(value);
        buffer_write_varint(bytes, list.count);
        for (size_t index = 0; index < list.count; index++) {
            encode_value(bytes, field, field_type_info(type)->item, field_item(field, list, index), version);
        }
        break;
    }
    }
}

static void encode_record(Buffer *bytes, const RecordType *type, const void *record, uint8_t *version) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!(field->flags & FIELD_TEXT_ONLY) && field_is_stored(field, record)) {
            buffer_write_u8(bytes, field->id);
            encode_value(bytes, field, field->type, field_value(field, record), version);
            bool is_old = field->type == FIELD_CHOICE &&
                          *(const int *)field_value(field, record) < field->first_new_choice;
            *version = !is_old && field->pack_version > *version ? field->pack_version : *version;
        }
    }
    buffer_write_u8(bytes, 0);
}

uint8_t record_encode(Buffer *bytes, const RecordType *type, const void *record) {
    uint8_t version = 0;
    encode_record(bytes, type, record, &version);
    return version;
}
