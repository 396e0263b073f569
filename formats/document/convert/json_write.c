/* Records as JSON. It is written straight to a buffer, since a scene may hold millions of values. */
#include "base/strings.h"
#include "base/version.h"
#include "formats/document/convert/json.h"
#include "formats/document/document.h"
#include "formats/fields/value_text.h"

static void write_numbers(JsonWriter *json, const double *numbers, size_t count) {
    json_begin_array(json);
    for (size_t index = 0; index < count; index++) {
        json_put_number(json, numbers[index]);
    }
    json_end_array(json);
}

static void write_var_value(JsonWriter *json, const Value *value) {
    if (value->kind == VALUE_STRING) {
        json_put_string(json, value->string);
    } else {
        json_put_raw(json, bytes_of_text(var_value_format(value).text));
    }
}

static void write_cell_run(JsonWriter *json, CellRun run) {
    if (run.count == 1 && run.cell <= CELL_NUMBER_MASK) {
        json_put_integer(json, run.cell);
    } else {
        json_put_string(json, cell_run_format(run).text);
    }
}

static void write_value(JsonWriter *json, const Field *field, FieldType type, const void *value) {
    switch (type) {
    case FIELD_BOOLEAN:
        json_put_boolean(json, *(const bool *)value);
        break;
    case FIELD_INTEGER:
        json_put_integer(json, *(const int32_t *)value);
        break;
    case FIELD_NUMBER:
        json_put_number(json, *(const double *)value);
        break;
    case FIELD_STRING:
        json_put_string(json, *(const char *const *)value);
        break;
    case FIELD_CHOICE:
        json_put_string(json, field->choices[*(const int32_t *)value]);
        break;
    case FIELD_VECTOR:
        write_numbers(json, (double[]){((const Vector *)value)->x, ((const Vector *)value)->y}, 2);
        break;
    case FIELD_SIZE:
        write_numbers(json, (double[]){((const Size *)value)->width, ((const Size *)value)->height}, 2);
        break;
    case FIELD_BOX: {
        const Box *box = value;
        write_numbers(json, (double[]){box->x, box->y, box->width, box->height}, 4);
        break;
    }
    case FIELD_COLOUR:
        json_put_string(json, colour_format(*(const Colour *)value).text);
        break;
    case FIELD_FILE:
        json_put_string(json, ((const FileReference *)value)->path);
        break;
    case FIELD_CELL_RUN:
        write_cell_run(json, *(const CellRun *)value);
        break;
    case FIELD_VALUE:
        write_var_value(json, value);
        break;
    default: {
        AnyList list = list_get(value);
        json_begin_array(json);
        for (size_t index = 0; index < list.count; index++) {
            write_value(json, field, field_type_info(type)->item, field_item(field, list, index));
        }
        json_end_array(json);
        break;
    }
    }
}

void json_write_value(JsonWriter *json, const Field *field, const void *record) {
    if (field_is_default(field, record) && !field_has_default(field) && !field_is_stored(field, record)) {
        json_put_null(json);
    } else {
        write_value(json, field, field->type, field_value(field, record));
    }
}

/* Opens the groups only when the first comment comes. */
typedef struct {
    JsonWriter *json;
    const char *key;
    bool object_is_open;
    bool array_is_open;
} CommentWriter;

static void write_comment(void *context, Bytes comment) {
    CommentWriter *comments = context;
    if (!comments->object_is_open) {
        json_begin_object(json_key(json_line(comments->json), JSON_COMMENTS));
    }
    if (!comments->array_is_open) {
        json_begin_array(json_key(json_line(comments->json), comments->key));
    }
    comments->object_is_open = comments->array_is_open = true;
    json_put_bytes(json_line(comments->json), comment);
}

static void close_comments_of_key(CommentWriter *comments) {
    if (comments->array_is_open) {
        json_end_array(json_last_line(comments->json));
    }
    comments->array_is_open = false;
}

static void write_comments(JsonWriter *json, const RecordType *type, Origin origin) {
    CommentWriter comments = {.json = json, .key = JSON_OWN_COMMENTS};
    text_visit_comments(origin, write_comment, &comments);
    close_comments_of_key(&comments);
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        comments.key = field->key;
        for (const TextEntry *child = text_first_child(origin); child && !field->record;
             child = text_next(child)) {
            if (text_key_is(child, field->key)) {
                text_visit_comments(child, write_comment, &comments);
            }
        }
        close_comments_of_key(&comments);
    }
    if (comments.object_is_open) {
        json_end_object(json_last_line(json));
    }
}

static bool is_wanted(JsonStyle style, const Field *field, const void *record) {
    Origin origin = pointer_get(record);
    if (field->flags & FIELD_INTERNAL) {
        return false;
    }
    if (style.defaults) {
        return true;
    }
    return origin && !(field->flags & (FIELD_LABEL | FIELD_INLINE))
               ? text_find(origin, field->key, NULL) != NULL
               : field_is_stored(field, record);
}

static void write_record(JsonWriter *json, JsonStyle style, const RecordType *type, const void *record);

static void write_field(JsonWriter *json, JsonStyle style, const Field *field, const void *record) {
    const void *value = field_value(field, record);
    if (field->type == FIELD_RECORDS) {
        AnyList list = list_get(value);
        json_begin_array(json);
        for (size_t index = 0; index < list.count; index++) {
            write_record(json_line(json), style, field->record, field_item(field, list, index));
        }
        json_end_array(json_last_line(json));
    } else if (field->type == FIELD_RECORD && value) {
        write_record(json, style, field->record, value);
    } else {
        json_write_value(json, field, record);
    }
}

static void write_members(JsonWriter *json, JsonStyle style, const RecordType *type, const void *record,
                          bool has_header) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (is_wanted(style, field, record)) {
            const char *key =
                has_header && string_equal(field->key, JSON_VERSION) ? JSON_GAME_VERSION : field->key;
            write_field(json_key(json_line(json), key), style, field, record);
        }
    }
    if (type->order_offset) {
        json_put_integer(json_key(json_line(json), JSON_ORDER),
                         *(const int32_t *)((const char *)record + type->order_offset));
    }
    if (style.comments && pointer_get(record)) {
        write_comments(json, type, pointer_get(record));
    }
}

static void write_record(JsonWriter *json, JsonStyle style, const RecordType *type, const void *record) {
    json_begin_object(json);
    write_members(json, style, type, record, false);
    json_end_object(json_last_line(json));
}

void json_write_record(Buffer *output, const RecordType *type, const void *record, JsonStyle style) {
    write_record(&(JsonWriter){.out = output}, style, type, record);
}

void json_write_document(Buffer *output, FileKind kind, const void *record) {
    JsonWriter *json = &(JsonWriter){.out = output, .indent = 2};
    json_begin_object(json);
    json_put_string(json_key(json_line(json), JSON_KIND), text_kind_word(kind));
    json_put_integer(json_key(json_line(json), JSON_VERSION), TROG_SOURCE_VERSION);
    write_members(json, (JsonStyle){.comments = true}, file_kind_info(kind)->type, record, true);
    json_end_object(json_last_line(json));
    buffer_append_char(output, '\n');
}
