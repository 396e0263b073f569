/* Records as JSON. It is written straight to a buffer, since a scene may hold millions of values. */
#include "base/number.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/document/convert/json.h"
#include "formats/document/document.h"
#include "formats/fields/value_text.h"

#define INDENT_WIDTH 2

typedef struct {
    Buffer *json;
    JsonStyle style;
    size_t depth;
    bool is_first; /* nothing has been written in the innermost object or array */
} Writer;

static void write_string(Buffer *json, const char *text) {
    escape_for_json(json, bytes_of_text(text));
}

static void write_numbers(Buffer *json, const double *numbers, size_t count) {
    for (size_t index = 0; index < count; index++) {
        buffer_append_text(json, index ? ", " : count > 1 ? "[" : "");
        buffer_append_text(json, number_format(numbers[index]).text);
    }
    buffer_append_text(json, count > 1 ? "]" : "");
}

static void write_var_value(Buffer *json, const Value *value) {
    if (value->kind == VALUE_STRING) {
        write_string(json, value->string);
    } else {
        buffer_append_text(json, var_value_format(value).text);
    }
}

static void write_item(Buffer *json, FieldType type, const void *item) {
    if (type == FIELD_INTEGERS) {
        buffer_format(json, "%d", *(const int32_t *)item);
    } else if (type == FIELD_POINTS) {
        write_numbers(json, (double[]){((const Vector *)item)->x, ((const Vector *)item)->y}, 2);
    } else if (type == FIELD_STRINGS) {
        write_string(json, *(const char *const *)item);
    } else if (type == FIELD_FILES) {
        write_string(json, ((const FileReference *)item)->path);
    } else {
        CellRun run = *(const CellRun *)item;
        buffer_format(json, run.count == 1 && run.cell <= CELL_NUMBER_MASK ? "%s" : "\"%s\"",
                      cell_run_format(run).text);
    }
}

static void write_list(Buffer *json, const Field *field, AnyList list) {
    buffer_append_char(json, '[');
    for (size_t index = 0; index < list.count; index++) {
        buffer_append_text(json, index ? ", " : "");
        write_item(json, field->type, (const char *)list.items + index * field_item_size(field));
    }
    buffer_append_char(json, ']');
}

void json_write_value(Buffer *json, const Field *field, const void *record) {
    const void *value = field_value(field, record);
    if (field_is_default(field, record) && !field_has_default(field) && !field_is_stored(field, record)) {
        buffer_append_text(json, "null");
        return;
    }
    switch (field->type) {
    case FIELD_BOOLEAN:
        buffer_append_text(json, *(const bool *)value ? "true" : "false");
        break;
    case FIELD_INTEGER:
        buffer_format(json, "%d", *(const int32_t *)value);
        break;
    case FIELD_NUMBER:
        write_numbers(json, value, 1);
        break;
    case FIELD_STRING:
        write_string(json, *(const char *const *)value);
        break;
    case FIELD_CHOICE:
        write_string(json, field->choices[*(const int32_t *)value]);
        break;
    case FIELD_VECTOR:
        write_item(json, FIELD_POINTS, value);
        break;
    case FIELD_SIZE:
        buffer_format(json, "[%d, %d]", ((const Size *)value)->width, ((const Size *)value)->height);
        break;
    case FIELD_BOX: {
        const Box *box = value;
        write_numbers(json, (double[]){box->x, box->y, box->width, box->height}, 4);
        break;
    }
    case FIELD_COLOUR:
        write_string(json, colour_format(*(const Colour *)value).text);
        break;
    case FIELD_FILE:
        write_item(json, FIELD_FILES, value);
        break;
    case FIELD_VALUE:
        write_var_value(json, value);
        break;
    default:
        write_list(json, field, list_get(value));
        break;
    }
}

static void start_line(Writer *writer) {
    if (writer->style.indented) {
        buffer_append_char(writer->json, '\n');
        buffer_append_repeated(writer->json, ' ', writer->depth * INDENT_WIDTH);
    }
}

/* `name` is NULL in an array. */
static void start_member(Writer *writer, const char *name) {
    if (!writer->is_first) {
        buffer_append_char(writer->json, ',');
    }
    writer->is_first = false;
    start_line(writer);
    if (name) {
        buffer_format(writer->json, "\"%s\": ", name);
    }
}

static void open_group(Writer *writer, char bracket) {
    buffer_append_char(writer->json, bracket);
    writer->depth++;
    writer->is_first = true;
}

static void close_group(Writer *writer, char bracket) {
    writer->depth--;
    if (!writer->is_first) {
        start_line(writer);
    }
    writer->is_first = false;
    buffer_append_char(writer->json, bracket);
}

/* Opens the groups only when the first comment comes. */
typedef struct {
    Writer *writer;
    const char *key;
    bool object_is_open;
    bool array_is_open;
} CommentWriter;

static void write_comment(void *context, Bytes comment) {
    CommentWriter *comments = context;
    if (!comments->object_is_open) {
        start_member(comments->writer, JSON_COMMENTS);
        open_group(comments->writer, '{');
    }
    if (!comments->array_is_open) {
        start_member(comments->writer, comments->key);
        open_group(comments->writer, '[');
    }
    comments->object_is_open = comments->array_is_open = true;
    start_member(comments->writer, NULL);
    escape_for_json(comments->writer->json, comment);
}

static void close_comments_of_key(CommentWriter *comments) {
    if (comments->array_is_open) {
        close_group(comments->writer, ']');
    }
    comments->array_is_open = false;
}

static void write_comments(Writer *writer, const RecordType *type, Origin origin) {
    CommentWriter comments = {.writer = writer, .key = JSON_OWN_COMMENTS};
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
        close_group(writer, '}');
    }
}

static bool is_wanted(const Writer *writer, const Field *field, const void *record) {
    Origin origin = pointer_get(record);
    if (field->flags & FIELD_INTERNAL) {
        return false;
    }
    if (writer->style.defaults) {
        return true;
    }
    return origin && !(field->flags & (FIELD_LABEL | FIELD_INLINE))
               ? text_find(origin, field->key, NULL) != NULL
               : field_is_stored(field, record);
}

static void write_record(Writer *writer, const RecordType *type, const void *record);

static void write_field(Writer *writer, const Field *field, const void *record) {
    start_member(writer, field->key);
    const void *value = field_value(field, record);
    if (field->type == FIELD_RECORDS) {
        AnyList list = list_get(value);
        open_group(writer, '[');
        for (size_t index = 0; index < list.count; index++) {
            start_member(writer, NULL);
            write_record(writer, field->record, (const char *)list.items + index * field->record->size);
        }
        close_group(writer, ']');
    } else if (field->type == FIELD_RECORD && value) {
        write_record(writer, field->record, value);
    } else {
        json_write_value(writer->json, field, record);
    }
}

static void write_members(Writer *writer, const RecordType *type, const void *record) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (is_wanted(writer, field, record)) {
            write_field(writer, field, record);
        }
    }
    if (type->order_offset) {
        start_member(writer, JSON_ORDER);
        buffer_format(writer->json, "%d", *(const int32_t *)((const char *)record + type->order_offset));
    }
    if (writer->style.comments && pointer_get(record)) {
        write_comments(writer, type, pointer_get(record));
    }
}

static void write_record(Writer *writer, const RecordType *type, const void *record) {
    open_group(writer, '{');
    write_members(writer, type, record);
    close_group(writer, '}');
}

void json_write_record(Buffer *json, const RecordType *type, const void *record, JsonStyle style) {
    write_record(&(Writer){.json = json, .style = style}, type, record);
}

void json_write_document(Buffer *json, FileKind kind, const void *record) {
    Writer writer = {.json = json, .style = {.comments = true, .indented = true}};
    open_group(&writer, '{');
    start_member(&writer, JSON_KIND);
    write_string(json, text_kind_word(kind));
    start_member(&writer, JSON_VERSION);
    buffer_format(json, "%d", TROG_SOURCE_VERSION);
    write_members(&writer, file_kind_info(kind)->type, record);
    close_group(&writer, '}');
    buffer_append_char(json, '\n');
}
