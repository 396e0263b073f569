/* What every user of the field tables needs: defaults, members and lists. */
#include "formats/fields/field.h"

#include "base/number.h"
#include "base/strings.h"

_Static_assert(sizeof(ValueKind) == sizeof(int32_t), "choices are read and written as int32_t");

static const FieldTypeInfo field_types[FIELD_TYPE_COUNT] = {
    [FIELD_BOOLEAN] = {"boolean", sizeof(bool), .form = "true or false"},
    [FIELD_INTEGER] = {"integer", sizeof(int32_t), .form = "a whole number"},
    [FIELD_NUMBER] = {"number", sizeof(double), .form = "a number"},
    [FIELD_STRING] = {"string", sizeof(const char *), .form = "a string"},
    [FIELD_CHOICE] = {"choice", sizeof(int32_t), .form = "a word"},
    [FIELD_VECTOR] = {"vector", sizeof(Vector), .form = "x y"},
    [FIELD_SIZE] = {"size", sizeof(Size), .form = "width height"},
    [FIELD_BOX] = {"box", sizeof(Box), .form = "x y width height"},
    [FIELD_COLOUR] = {"colour", sizeof(Colour), .form = "a colour"},
    [FIELD_FILE] = {"file", sizeof(FileReference), .form = "a path"},
    [FIELD_VALUE] = {"value", sizeof(Value), .form = "a number, string or boolean"},
    [FIELD_CELL_RUN] = {"cell_run", sizeof(CellRun), .form = "a cell"},
    [FIELD_INTEGERS] = {"integers", sizeof(AnyList), "whole numbers", FIELD_INTEGER},
    [FIELD_POINTS] = {"points", sizeof(AnyList), "x y pairs", FIELD_VECTOR},
    [FIELD_STRINGS] = {"strings", sizeof(AnyList), "strings", FIELD_STRING},
    [FIELD_NAMES] = {"names", sizeof(AnyList), "a string", FIELD_STRING},
    [FIELD_CELLS] = {"cells", sizeof(AnyList), "cells", FIELD_CELL_RUN},
    [FIELD_FILES] = {"files", sizeof(AnyList), "a path", FIELD_FILE},
    [FIELD_RECORD] = {"record", sizeof(void *), .form = "a block"},
    [FIELD_RECORDS] = {"records", sizeof(AnyList), "a block", FIELD_RECORD},
};

const FieldTypeInfo *field_type_info(FieldType type) {
    return &field_types[type];
}

void *list_make_room(Arena *arena, void *member, size_t count, size_t item_size) {
    size_t capacity = 1;
    while (capacity < count) {
        capacity *= 2;
    }
    AnyList list = {.items = arena_allocate(arena, capacity, item_size)};
    memcpy(member, &list, sizeof list);
    return list.items;
}

void list_set_count(void *member, size_t count) {
    memcpy((char *)member + offsetof(AnyList, count), &count, sizeof count);
}

size_t field_item_size(const Field *field) {
    return field->record ? field->record->size : field_types[field_types[field->type].item].size;
}

static bool is_pointer(const Field *field) {
    return (field->flags & FIELD_OPTIONAL) || field->type == FIELD_RECORD;
}

const void *field_value(const Field *field, const void *record) {
    const void *member = field_member(field, record);
    return is_pointer(field) ? pointer_get(member) : member;
}

void *field_make_value(Arena *arena, const Field *field, void *record) {
    void *member = field_member(field, record);
    if (!is_pointer(field)) {
        return member;
    }
    void *value =
        arena_allocate(arena, 1, field->record ? field->record->size : field_types[field->type].size);
    memcpy(member, (const void *)&value, sizeof value);
    return value;
}

static Colour initial_colour(const Field *field) {
    uint32_t packed = (uint32_t)field->initial[0];
    return (Colour){(uint8_t)(packed >> 24), (uint8_t)(packed >> 16), (uint8_t)(packed >> 8),
                    (uint8_t)packed};
}

static void set_default(const Field *field, void *member) {
    const double *initial = field->initial;
    switch (field->type) {
    case FIELD_BOOLEAN:
        *(bool *)member = initial[0] != 0;
        break;
    case FIELD_INTEGER:
    case FIELD_CHOICE:
        memcpy(member, &(int32_t){(int32_t)initial[0]}, sizeof(int32_t));
        break;
    case FIELD_NUMBER:
        *(double *)member = initial[0];
        break;
    case FIELD_STRING:
        *(const char **)member = field->initial_text;
        break;
    case FIELD_VECTOR:
        *(Vector *)member = (Vector){initial[0], initial[1]};
        break;
    case FIELD_SIZE:
        *(Size *)member = (Size){(int32_t)initial[0], (int32_t)initial[1]};
        break;
    case FIELD_COLOUR:
        *(Colour *)member = initial_colour(field);
        break;
    default:
        break;
    }
}

void record_set_defaults(const RecordType *type, void *record) {
    memset(record, 0, type->size);
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->initial[0] != 0 || field->initial[1] != 0 || field->initial_text) {
            set_default(field, field_member(field, record));
        }
    }
}

bool field_is_default(const Field *field, const void *record) {
    const void *member = field_member(field, record);
    const double *initial = field->initial;
    if (is_pointer(field)) {
        return !pointer_get(member);
    }
    switch (field->type) {
    case FIELD_BOOLEAN:
        return *(const bool *)member == (initial[0] != 0);
    case FIELD_INTEGER:
    case FIELD_CHOICE:
        return memcmp(member, &(int32_t){(int32_t)initial[0]}, sizeof(int32_t)) == 0;
    case FIELD_NUMBER:
        return *(const double *)member == initial[0];
    case FIELD_STRING:
        return !*(const char *const *)member ||
               string_equal(*(const char *const *)member, field->initial_text);
    case FIELD_VECTOR:
        return ((const Vector *)member)->x == initial[0] && ((const Vector *)member)->y == initial[1];
    case FIELD_SIZE:
        return ((const Size *)member)->width == initial[0] && ((const Size *)member)->height == initial[1];
    case FIELD_COLOUR: {
        Colour colour = initial_colour(field);
        return memcmp(member, &colour, sizeof colour) == 0;
    }
    case FIELD_FILE:
        return !((const FileReference *)member)->path;
    case FIELD_BOX:
    case FIELD_VALUE:
        return false;
    default:
        return list_get(member).count == 0;
    }
}

bool field_has_default(const Field *field) {
    if (field->flags & (FIELD_REQUIRED | FIELD_STATED | FIELD_OPTIONAL)) {
        return false;
    }
    switch (field->type) {
    case FIELD_BOOLEAN:
    case FIELD_CHOICE:
    case FIELD_COLOUR:
        return true;
    case FIELD_INTEGER:
    case FIELD_NUMBER:
    case FIELD_VECTOR:
    case FIELD_SIZE:
        return field_allows(field, field->initial[0]);
    default:
        return false;
    }
}

bool field_is_stored(const Field *field, const void *record) {
    if (!field_is_default(field, record)) {
        return true;
    }
    return (field->flags & (FIELD_REQUIRED | FIELD_STATED)) &&
           (field->type == FIELD_CHOICE ||
            (field->type == FIELD_INTEGER && field_allows(field, field->initial[0])));
}

const Field *record_find_field(const RecordType *type, const char *key) {
    for (size_t index = 0; index < type->field_count; index++) {
        if (string_equal_ignoring_case(type->fields[index].key, key)) {
            return &type->fields[index];
        }
    }
    return NULL;
}

const Field *record_field_with(const RecordType *type, unsigned flag) {
    for (size_t index = 0; index < type->field_count; index++) {
        if (type->fields[index].flags & flag) {
            return &type->fields[index];
        }
    }
    return NULL;
}

bool field_allows(const Field *field, double number) {
    if (field->type != FIELD_INTEGER || !field->choices) {
        return number >= field->minimum && number <= field->maximum;
    }
    NumberText text = number_format(number);
    for (const char *const *choice = field->choices; *choice; choice++) {
        if (string_equal(*choice, text.text)) {
            return true;
        }
    }
    return false;
}

Span record_span(Origin origin, const char *key) {
    const TextEntry *entry = text_find(origin, key, NULL);
    return entry ? text_values_span(entry) : text_key_span(origin);
}

Span record_repeated_span(Origin origin, const char *key, size_t index) {
    for (const TextEntry *entry = text_find(origin, key, NULL); entry; entry = text_next(entry)) {
        if (text_key_is(entry, key) && index-- == 0) {
            return text_values_span(entry);
        }
    }
    return text_key_span(origin);
}

static bool visit_field(const Field *field, void *record, FileVisitor *visit, void *context) {
    void *member = field_member(field, record);
    if (field->type == FIELD_FILE) {
        return !((FileReference *)member)->path || visit(context, member, field->role);
    }
    if (field->type == FIELD_RECORD) {
        return !pointer_get(member) || record_visit_files(field->record, pointer_get(member), visit, context);
    }
    AnyList list = list_get(member);
    for (size_t index = 0; index < list.count; index++) {
        bool goes_on =
            field->type == FIELD_FILES
                ? visit(context, (FileReference *)list.items + index, field->role)
                : record_visit_files(field->record, field_item(field, list, index), visit, context);
        if (!goes_on) {
            return false;
        }
    }
    return true;
}

bool record_visit_files(const RecordType *type, void *record, FileVisitor *visit, void *context) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        bool may_hold_files = field->record || field->type == FIELD_FILE || field->type == FIELD_FILES;
        if (may_hold_files && !visit_field(field, record, visit, context)) {
            return false;
        }
    }
    return true;
}
