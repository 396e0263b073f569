/* Adding records to a tree, by their field tables. */
#include "base/number.h"
#include "formats/fields/value_text.h"
#include "formats/text/entry.h"

static int32_t order_of(const Field *field, const void *record, size_t index) {
    const char *item = field_item(field, list_get(field_member(field, record)), index);
    return *(const int32_t *)(item + field->record->order_offset);
}

static void add_item(TextDocument *document, TextEntry *entry, const Field *field, const void *record,
                     size_t index) {
    const void *item = field_item(field, list_get(field_member(field, record)), index);
    if (field->record) {
        record_add(document, entry, field->key, field->record, item);
    } else {
        value_write(document, text_add_entry(document, entry, field->key, NULL), field,
                    field_type_info(field->type)->item, item);
    }
}

/* Merges the lists whose records share one order, such as a layer's tiles and images. */
static void write_ordered(TextDocument *document, TextEntry *entry, const RecordType *type,
                          const void *record) {
    size_t written[MOST_FIELDS] = {0};
    for (;;) {
        const Field *first = NULL;
        size_t *first_written = NULL;
        for (size_t index = 0; index < type->field_count; index++) {
            const Field *field = &type->fields[index];
            if (field_is_ordered(field) && written[index] < list_get(field_member(field, record)).count &&
                (!first ||
                 order_of(field, record, written[index]) < order_of(first, record, *first_written))) {
                first = field;
                first_written = &written[index];
            }
        }
        if (!first) {
            return;
        }
        add_item(document, entry, first, record, (*first_written)++);
    }
}

static bool leads_on(const RecordType *type, const TextEntry *entry) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->record && field->record->leads_on && text_key_is(entry, field->key)) {
            return true;
        }
    }
    return false;
}

void record_separate(TextDocument *document, TextEntry *entry, const RecordType *file_type,
                     const Field *field) {
    const TextEntry *last = entry && !entry->parent && field->record ? entry->last_child : NULL;
    if (last && (field->record->stands_apart || (!text_key_is(last, field->key) &&
                                                 last->form == FORM_VALUES && !leads_on(file_type, last)))) {
        text_add_blank_line(document, entry);
    }
}

static void write_field(TextDocument *document, TextEntry *entry, const RecordType *type, const Field *field,
                        const void *record) {
    const void *value = field_value(field, record);
    record_separate(document, entry, type, field);
    if (field_is_repeated(field)) {
        for (size_t index = 0; index < list_get(value).count; index++) {
            if (index > 0) {
                record_separate(document, entry, type, field);
            }
            add_item(document, entry, field, record, index);
        }
    } else if (field->type == FIELD_RECORD) {
        record_add(document, entry, field->key, field->record, value);
    } else {
        value_write(document,
                    field->flags & FIELD_INLINE ? entry : text_add_entry(document, entry, field->key, NULL),
                    field, field->type, value);
    }
}

void record_write(TextDocument *document, TextEntry *entry, const RecordType *type, const void *record) {
    bool wrote_ordered = false;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field_is_ordered(field)) {
            if (!wrote_ordered) {
                write_ordered(document, entry, type, record);
            }
            wrote_ordered = true;
        } else if (!(field->flags & (FIELD_LABEL | FIELD_INTERNAL)) && field_is_stored(field, record)) {
            write_field(document, entry, type, field, record);
        }
    }
}

TextEntry *record_add(TextDocument *document, TextEntry *parent, const char *key, const RecordType *type,
                      const void *record) {
    const Field *field = &type->fields[0];
    const void *member = field_member(field, record);
    const char *label = NULL;
    NumberText number;
    if ((field->flags & FIELD_LABEL) && field_is_stored(field, record)) {
        if (field->type == FIELD_INTEGER) {
            number = number_format(*(const int32_t *)member);
            label = number.text;
        } else {
            label = field->type == FIELD_FILE ? ((const FileReference *)member)->path
                                              : *(const char *const *)member;
        }
    }
    TextEntry *entry = text_add_entry(document, parent, key, label);
    record_write(document, entry, type, record);
    return entry;
}

TextEntry *record_insert_entry(TextDocument *document, TextEntry *entry, const RecordType *type,
                               const char *key, const char *label) {
    const Field *field = record_find_field(type, key);
    TextEntry *previous = NULL;
    for (TextEntry *child = text_first_child(entry); child; child = text_next(child)) {
        for (const Field *earlier = type->fields; field && earlier <= field; earlier++) {
            previous = text_key_is(child, earlier->key) ? child : previous;
        }
    }
    return text_insert_entry(document, entry, previous, key, label);
}

TextEntry *record_set_entry(TextDocument *document, TextEntry *entry, const RecordType *type,
                            const char *key) {
    TextEntry *child = text_find(entry, key, NULL);
    text_clear_values(document, child);
    return child ? child : record_insert_entry(document, entry, type, key, NULL);
}
