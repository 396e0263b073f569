/* The reverse of encode.c, for bytes that cannot be trusted. */
#include <math.h>

#include "formats/fields/field.h"

/* What a byte of input may become in memory. A placement of nothing but its type and id comes nearest. */
#define MOST_GROWTH 64
#define FREE_ALLOWANCE TROG_MIB

typedef struct {
    Cursor cursor;
    RecordCheck check;
    size_t allowance; /* the memory that lists may still take */
    RecordTaker taker;
} Decoder;

/* What is worked out once for all the records of a list. */
typedef struct {
    const RecordType *type;
    uint64_t required; /* a bit for each field */
} Plan;

static inline uint64_t decode_varint(Decoder *decoder) {
    Cursor *cursor = &decoder->cursor;
    uint64_t value = 0;
    for (size_t index = 0; index < 4 && cursor->position + index < cursor->bytes.size; index++) {
        uint8_t byte = cursor->bytes.data[cursor->position + index];
        value |= (uint64_t)(byte & 0x7f) << (7 * index);
        if (byte < 0x80) {
            cursor->position += index + 1;
            return value;
        }
    }
    return cursor_read_varint(cursor);
}

static int64_t unzigzag(uint64_t value) {
    return (int64_t)(value >> 1) ^ -(int64_t)(value & 1);
}

static bool decode_integer(Decoder *decoder, const Field *field, int32_t *value) {
    int64_t number = unzigzag(decode_varint(decoder));
    *value = (int32_t)number;
    return field_allows(field, (double)number);
}

static double decode_any_number(Decoder *decoder) {
    uint64_t tag = decode_varint(decoder);
    if (tag % 2 == 0) {
        return (double)unzigzag(tag / 2);
    }
    return tag == 1 ? cursor_read_f64(&decoder->cursor) : NAN;
}

static bool decode_number(Decoder *decoder, const Field *field, double *value) {
    *value = decode_any_number(decoder);
    return *value >= field->minimum && *value <= field->maximum;
}

static bool decode_vector(Decoder *decoder, const Field *field, Vector *vector) {
    return decode_number(decoder, field, &vector->x) && decode_number(decoder, field, &vector->y);
}

static bool decode_box(Decoder *decoder, const Field *field, Box *box) {
    return decode_number(decoder, field, &box->x) && decode_number(decoder, field, &box->y) &&
           decode_number(decoder, field, &box->width) && decode_number(decoder, field, &box->height) &&
           box->width > 0 && box->height > 0;
}

static bool decode_text(Decoder *decoder, const char **value) {
    Bytes text = cursor_read_sized(&decoder->cursor);
    if (text.size == 0) {
        *value = "";
        return true;
    }
    *value = memchr(text.data, '\0', text.size)
                 ? NULL
                 : arena_substring(decoder->check.arena, (const char *)text.data, text.size);
    return *value != NULL;
}

static bool decode_name(Decoder *decoder, const char **value) {
    return decode_text(decoder, value) && (*value)[0];
}

static bool decode_boolean(Decoder *decoder, bool *value) {
    uint64_t byte = decode_varint(decoder);
    *value = byte == 1;
    return byte <= 1;
}

static bool decode_choice(Decoder *decoder, const Field *field, void *value) {
    uint64_t chosen = decode_varint(decoder);
    for (int32_t index = 0; field->choices[index]; index++) {
        if ((uint64_t)index == chosen) {
            memcpy(value, &index, sizeof index);
            return true;
        }
    }
    return false;
}

static bool decode_var_value(Decoder *decoder, Value *value) {
    uint8_t kind = cursor_read_u8(&decoder->cursor);
    value->kind = kind <= VALUE_STRING ? (ValueKind)kind : VALUE_BOOLEAN;
    switch (kind) {
    case VALUE_BOOLEAN:
        return decode_boolean(decoder, &value->boolean);
    case VALUE_INTEGER:
        value->integer = unzigzag(decode_varint(decoder));
        return true;
    case VALUE_NUMBER:
        value->number = decode_any_number(decoder);
        return isfinite(value->number);
    case VALUE_STRING:
        return decode_text(decoder, &value->string);
    default:
        return false;
    }
}

static Plan plan_for(const RecordType *type) {
    Plan plan = {.type = type};
    for (size_t index = 0; index < type->field_count; index++) {
        if ((type->fields[index].flags & (FIELD_REQUIRED | FIELD_TEXT_ONLY)) == FIELD_REQUIRED) {
            plan.required |= (uint64_t)1 << index;
        }
    }
    return plan;
}

static bool decode_fields(Decoder *decoder, Plan plan, void *record);

static bool decode_record(Decoder *decoder, const RecordType *type, void *record) {
    record_set_defaults(type, record);
    return decode_fields(decoder, plan_for(type), record);
}

/* The last item holds the defaults until its turn comes. */
static bool decode_records(Decoder *decoder, const RecordType *type, char *items, size_t count) {
    Plan plan = plan_for(type);
    char *last = items + (count - 1) * type->size;
    record_set_defaults(type, last);
    for (char *item = items; item < last; item += type->size) {
        memcpy(item, last, type->size);
        if (!decode_fields(decoder, plan, item)) {
            return false;
        }
    }
    return decode_fields(decoder, plan, last);
}

static bool hand_over_records(Decoder *decoder, const void *owner, size_t count) {
    const RecordType *type = decoder->taker.type;
    Plan plan = plan_for(type);
    char *defaults = arena_allocate(decoder->check.arena, 2, type->size);
    if (!defaults) {
        return false;
    }
    char *item = defaults + type->size;
    record_set_defaults(type, defaults);
    for (size_t index = 0; index < count; index++) {
        memcpy(item, defaults, type->size);
        if (!decode_fields(decoder, plan, item)) {
            return false;
        }
        decoder->taker.take(decoder->taker.context, owner, item);
    }
    return true;
}

static bool decode_value(Decoder *decoder, const Field *field, FieldType type, void *value);

static bool decode_list(Decoder *decoder, const Field *field, void *list) {
    size_t size = field_item_size(field);
    uint64_t count = decode_varint(decoder);
    if (count == 0 || count > cursor_left(&decoder->cursor) || count * size > decoder->allowance) {
        return false;
    }
    decoder->allowance -= count * size;
    if (field->record && field->record == decoder->taker.type) {
        return hand_over_records(decoder, (char *)list - field->offset, count);
    }
    char *items = list_make_room(decoder->check.arena, list, count, size);
    if (!items) {
        return false;
    }
    list_set_count(list, count);
    if (field->record) {
        return decode_records(decoder, field->record, items, count);
    }
    for (size_t index = 0; index < count; index++) {
        if (!decode_value(decoder, field, field_type_info(field->type)->item, items + index * size)) {
            return false;
        }
    }
    return true;
}

static bool decode_value(Decoder *decoder, const Field *field, FieldType type, void *value) {
    switch (type) {
    case FIELD_BOOLEAN:
        return decode_boolean(decoder, value);
    case FIELD_CHOICE:
        return decode_choice(decoder, field, value);
    case FIELD_INTEGER:
        return decode_integer(decoder, field, value);
    case FIELD_NUMBER:
        return decode_number(decoder, field, value);
    case FIELD_STRING:
        return field->flags & FIELD_PROSE ? decode_text(decoder, value) : decode_name(decoder, value);
    case FIELD_FILE:
        return decode_name(decoder, &((FileReference *)value)->path);
    case FIELD_VECTOR:
        return decode_vector(decoder, field, value);
    case FIELD_SIZE:
        return decode_integer(decoder, field, &((Size *)value)->width) &&
               decode_integer(decoder, field, &((Size *)value)->height);
    case FIELD_BOX:
        return decode_box(decoder, field, value);
    case FIELD_COLOUR: {
        uint32_t packed = cursor_read_u32(&decoder->cursor);
        *(Colour *)value = (Colour){(uint8_t)packed, (uint8_t)(packed >> 8), (uint8_t)(packed >> 16),
                                    (uint8_t)(packed >> 24)};
        return true;
    }
    case FIELD_VALUE:
        return decode_var_value(decoder, value);
    case FIELD_RECORD:
        return decode_record(decoder, field->record, value);
    default:
        return decode_list(decoder, field, value);
    }
}

/* Fields come in the table's order unless another release wrote them, so the search starts at `from`. */
static size_t find_id(const RecordType *type, uint64_t id, size_t from) {
    for (size_t tried = 0; tried < type->field_count; tried++, from++) {
        from = from == type->field_count ? 0 : from;
        if (type->fields[from].id == id) {
            return from;
        }
    }
    return MOST_FIELDS;
}

static bool decode_fields(Decoder *decoder, Plan plan, void *record) {
    const RecordType *type = plan.type;
    uint64_t given = 0;
    size_t index = 0;
    for (uint64_t id = decode_varint(decoder); id != 0; id = decode_varint(decoder)) {
        index = find_id(type, id, index);
        if (index == MOST_FIELDS || ((given >> index) & 1) || (type->fields[index].flags & FIELD_TEXT_ONLY)) {
            return false;
        }
        given |= (uint64_t)1 << index;
        const Field *field = &type->fields[index];
        void *value = field_make_value(decoder->check.arena, field, record);
        if (!value || !decode_value(decoder, field, field->type, value) || decoder->cursor.failed) {
            return false;
        }
    }
    return !decoder->cursor.failed && (given & plan.required) == plan.required &&
           (!type->check || type->check(&decoder->check, record));
}

bool record_decode(Arena *arena, const RecordType *type, Bytes bytes, void *record) {
    return record_decode_taking(arena, type, bytes, record, (RecordTaker){0});
}

bool record_decode_taking(Arena *arena, const RecordType *type, Bytes bytes, void *record,
                          RecordTaker taker) {
    Decoder decoder = {.cursor = {.bytes = bytes},
                       .check = {arena, UNHEARD},
                       .allowance = bytes.size * MOST_GROWTH + FREE_ALLOWANCE,
                       .taker = taker};
    return decode_record(&decoder, type, record) && cursor_left(&decoder.cursor) == 0 && !arena->failed;
}
