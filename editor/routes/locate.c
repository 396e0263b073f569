/* The route that finds the record to which a line of a file belongs, for the list of problems. */
#include "editor/routes/routes.h"
#include "formats/fields/field.h"

/* The inner record that starts last at or before the line. */
typedef struct {
    const Field *field;
    const void *record;
    size_t index;
    uint32_t line;
} Nearest;

static void offer(Nearest *nearest, const Field *field, const void *record, size_t index, uint32_t line) {
    uint32_t start = record ? text_key_span(pointer_get(record)).line : 0;
    if (start > nearest->line && start <= line) {
        *nearest = (Nearest){field, record, index, start};
    }
}

/* A plain key that comes after a record shows that the record has ended. */
static bool has_ended(Origin parent, const Nearest *nearest, uint32_t line) {
    for (const TextEntry *child = text_first_child(parent); child; child = text_next(child)) {
        uint32_t start = text_key_span(child).line;
        if (start > nearest->line && start <= line) {
            return true;
        }
    }
    return false;
}

static void write_address(JsonWriter *json, const RecordType *type, const void *record, uint32_t line) {
    Nearest nearest = {0};
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->type == FIELD_RECORD) {
            offer(&nearest, field, field_value(field, record), 0, line);
        }
        AnyList list = field->type == FIELD_RECORDS ? list_get(field_member(field, record)) : (AnyList){0};
        for (size_t index = 0; index < list.count; index++) {
            offer(&nearest, field, (const char *)list.items + index * field->record->size, index, line);
        }
    }
    if (nearest.field && !has_ended(pointer_get(record), &nearest, line)) {
        json_put_string(json, nearest.field->key);
        if (nearest.field->type == FIELD_RECORDS) {
            json_put_integer(json, (int64_t)nearest.index);
        }
        write_address(json, nearest.field->record, nearest.record, line);
    }
}

bool route_locate(Call *call) {
    const Draft *draft = call_draft(call);
    if (!draft) {
        return false;
    }
    const void *record = draft_read(draft, &call->arena, NULL, &call->diagnostics);
    json_begin_object(call->reply);
    json_begin_array(json_key(call->reply, "at"));
    if (record) {
        uint32_t line = (uint32_t)json_integer_value(json_object_get(call->body, "line"));
        write_address(call->reply, file_kind_info(draft->kind)->type, record, line);
    }
    json_end_array(call->reply);
    json_end_object(call->reply);
    return true;
}
