/* The route that finds what a place in a file belongs to, for the list of problems. */
#include "editor/entry_at.h"
#include "editor/routes/routes.h"
#include "formats/fields/field.h"

static int64_t index_among_its_like(const TextEntry *entry, const char *key) {
    int64_t index = 0;
    for (TextEntry *other = text_first_child(text_parent(entry)); other != entry; other = text_next(other)) {
        index += text_key_is(other, key);
    }
    return index;
}

/* Gives the type of the entry's record, or NULL if it is none. */
static const RecordType *write_address(JsonWriter *json, const RecordType *root, const TextEntry *entry) {
    if (!text_parent(entry)) {
        return root;
    }
    const RecordType *holder = write_address(json, root, text_parent(entry));
    for (size_t index = 0; holder && index < holder->field_count; index++) {
        const Field *field = &holder->fields[index];
        if (text_key_is(entry, field->key)) {
            json_put_string(json, field->key);
            if (field_is_repeated(field)) {
                json_put_integer(json, index_among_its_like(entry, field->key));
            }
            return field->record;
        }
    }
    return NULL;
}

static uint32_t number_in(const Call *call, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(call->body, key));
}

/* The address ends with a field's key, and its index if it is repeated, unless the place is a record's head.
 */
bool route_locate(Call *call) {
    const Draft *draft = call_draft(call);
    if (!draft) {
        return false;
    }
    const TextDocument *document = draft_parse(draft, &call->arena, &call->diagnostics);
    const TextEntry *entry =
        document ? entry_at(document, number_in(call, "line"), number_in(call, "column")) : NULL;
    json_begin_object(call->reply);
    json_begin_array(json_key(call->reply, "at"));
    if (entry) {
        write_address(call->reply, file_kind_info(draft->kind)->type, entry);
    }
    json_end_array(call->reply);
    json_end_object(call->reply);
    return true;
}
