/* Edits of any record, by its field table. */
#include "editor/edits.h"

#include "base/number.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/document/convert/json.h"

bool edit_refuse(Edit *edit, const char *reason) {
    edit->refusal = reason;
    return false;
}

static const Field *find_field(const RecordType *type, json_t *key) {
    const Field *field = json_is_string(key) ? record_find_field(type, json_string_value(key)) : NULL;
    return field && !(field->flags & FIELD_INTERNAL) ? field : NULL;
}

static void *item_of(const Field *field, void *record, json_t *index) {
    AnyList list = list_get(field_member(field, record));
    json_int_t number = json_is_integer(index) ? json_integer_value(index) : -1;
    return number >= 0 && (size_t)number < list.count
               ? (char *)list.items + (size_t)number * field->record->size
               : NULL;
}

bool edit_find(Edit *edit, json_t *address, Target *target) {
    *target = edit->root;
    if (!json_is_array(address)) {
        return edit_refuse(edit, "an operation needs the address of a record");
    }
    for (size_t step = 0; step < json_array_size(address); step++) {
        const Field *field = find_field(target->type, json_array_get(address, step));
        void *record = NULL;
        if (field && field->type == FIELD_RECORDS) {
            record = item_of(field, target->record, json_array_get(address, ++step));
        } else if (field && field->type == FIELD_RECORD) {
            record = pointer_get(field_member(field, target->record));
        }
        /* A component that is only inherited gets a block of its own, to hold the change. */
        if (!record && field && field->type == FIELD_RECORD && json_array_size(address) == 1 &&
            text_find(target->entry, "base", NULL)) {
            TextEntry *block = text_find(target->entry, field->key, NULL);
            block = block
                        ? block
                        : record_insert_entry(edit->document, target->entry, target->type, field->key, NULL);
            *target = (Target){field->record, NULL, block};
            return block != NULL;
        }
        if (!record) {
            return edit_refuse(edit, "the file has no record at that address");
        }
        *target = (Target){field->record, record, pointer_get(record)};
    }
    return true;
}

static const char *label_of(Edit *edit, const RecordType *type, json_t *value) {
    const Field *field = record_field_with(type, FIELD_LABEL);
    json_t *label = field ? json_object_get(value, field->key) : NULL;
    if (json_is_number(label)) {
        return arena_string(edit->document->arena, number_format(json_number_value(label)).text);
    }
    return json_string_length(label) > 0 ? json_string_value(label) : NULL;
}

/* Records that share an order, as tiles and images do, are added above all the others. */
static TextEntry *last_ordered_child(Target parent) {
    TextEntry *last = NULL;
    for (TextEntry *child = text_first_child(parent.entry); child; child = text_next(child)) {
        for (size_t index = 0; index < parent.type->field_count; index++) {
            const Field *field = &parent.type->fields[index];
            if (field->record && field->record->order_offset && text_key_is(child, field->key)) {
                last = child;
            }
        }
    }
    return last;
}

static TextEntry *add_entry(Edit *edit, Target parent, const Field *field, const char *label) {
    TextEntry *previous = field->record->order_offset ? last_ordered_child(parent) : NULL;
    if (previous) {
        return text_insert_entry(edit->document, parent.entry, previous, field->key, label);
    }
    if (field->record == &layer_type) {
        text_add_blank_line(edit->document, parent.entry);
    }
    return field->record == &layer_type || field->record == &placement_type
               ? text_add_entry(edit->document, parent.entry, field->key, label)
               : record_insert_entry(edit->document, parent.entry, parent.type, field->key, label);
}

TextEntry *edit_add_record(Edit *edit, Target parent, const Field *field, json_t *value) {
    const RecordType *type = field->record;
    TextEntry *entry = add_entry(edit, parent, field, label_of(edit, type, value));
    for (size_t index = 0; entry && index < type->field_count; index++) {
        const Field *member = &type->fields[index];
        json_t *given = json_object_get(value, member->key);
        if (given && !(member->flags & (FIELD_LABEL | FIELD_INTERNAL)) &&
            !json_set_field(edit->document, entry, type, member->key, given, edit->diagnostics)) {
            return NULL;
        }
    }
    return entry;
}

static bool holds_placements(const RecordType *type) {
    return type == &layer_type || type == &placement_type;
}

static bool run_set(Edit *edit, Target target, json_t *operation) {
    const Field *field = find_field(target.type, json_object_get(operation, "key"));
    if (!field || (field->flags & FIELD_READ_ONLY) || holds_placements(field->record)) {
        return edit_refuse(edit, "that field cannot be set");
    }
    return json_set_field(edit->document, target.entry, target.type, field->key,
                          json_object_get(operation, "value"), edit->diagnostics);
}

static bool run_add(Edit *edit, Target target, json_t *operation) {
    const Field *field = find_field(target.type, json_object_get(operation, "key"));
    json_t *value = json_object_get(operation, "value");
    if (!field || !field->record || !json_is_object(value)) {
        return edit_refuse(edit, "only a record can be added");
    }
    if (field->record == &placement_type ||
        (field->record == &layer_type && json_object_get(value, "object"))) {
        return edit_refuse(edit, "objects are added with `place`, which gives them their Scene_IDs");
    }
    return edit_add_record(edit, target, field, value) != NULL;
}

static bool run_remove(Edit *edit, Target target, json_t *operation) {
    (void)operation;
    if (target.entry == edit->root.entry) {
        return edit_refuse(edit, "the file itself cannot be removed");
    }
    if (holds_placements(target.type) && !edit_repair_ids(edit)) {
        return false;
    }
    text_remove(edit->document, target.entry);
    return true;
}

static bool run_repair(Edit *edit, Target target, json_t *operation) {
    (void)operation;
    return target.type == &scene_type ? edit_repair_ids(edit)
                                      : edit_refuse(edit, "only a scene has Scene_IDs");
}

static const struct {
    const char *name;
    bool (*run)(Edit *edit, Target target, json_t *operation);
} operation_table[] = {
    {"set", run_set},       {"add", run_add},      {"remove", run_remove},
    {"repair", run_repair}, {"place", edit_place}, {"transfer", edit_transfer},
    {"paint", edit_paint},
};

static bool run_operation(Edit *edit, json_t *operation) {
    Target target;
    if (!edit_find(edit, json_object_get(operation, "at"), &target)) {
        return false;
    }
    for (size_t index = 0; index < COUNT_OF(operation_table); index++) {
        if (string_equal(operation_table[index].name, json_string_value(json_object_get(operation, "do")))) {
            return operation_table[index].run(edit, target, operation);
        }
    }
    return edit_refuse(edit, "there is no such operation");
}

typedef struct {
    Edit *edit;
    StringMap known; /* the paths that the file held before the edit */
    bool is_before;
} PathCheck;

static bool check_path(void *context, FileReference *reference, FileRole role) {
    (void)role;
    PathCheck *check = context;
    Edit *edit = check->edit;
    Arena *arena = edit->document->arena;
    if (check->is_before) {
        return string_map_put(arena, &check->known, reference->path, reference);
    }
    return string_map_get(&check->known, reference->path) ||
           folder_resolve(&edit->workspace->folder, arena,
                          path_beside(arena, edit->draft->name, reference->path)) ||
           edit_refuse(edit, "that file lies outside the project");
}

/* The preview is a build, which would read and show any file that an edit named. */
static bool names_only_project_files(Edit *edit) {
    PathCheck check = {.edit = edit, .is_before = true};
    edit->edited = document_read(edit->document->arena, edit->document, edit->diagnostics);
    if (!edit->edited || !record_visit_files(edit->root.type, edit->root.record, check_path, &check)) {
        return false;
    }
    check.is_before = false;
    return record_visit_files(edit->root.type, edit->edited, check_path, &check);
}

bool edit_apply(Edit *edit, Arena *arena, const Workspace *workspace, Draft *draft, const char *label,
                json_t *operations, const Diagnostics *diagnostics) {
    *edit = (Edit){.workspace = workspace, .draft = draft, .diagnostics = diagnostics};
    void *record = draft_read(draft, arena, &edit->document, diagnostics);
    if (!record) {
        return false;
    }
    edit->root = (Target){file_kind_info(draft->kind)->type, record, edit->document->root};
    edit->scene = draft->kind == FILE_SCENE ? record : NULL;
    if (json_array_size(operations) == 0) {
        return edit_refuse(edit, "an edit needs at least one operation");
    }
    for (size_t index = 0; index < json_array_size(operations); index++) {
        if (!run_operation(edit, json_array_get(operations, index)) || arena->failed) {
            return false;
        }
    }
    if (edit->scene && text_find(edit->root.entry, "map", NULL) &&
        text_find(edit->root.entry, "layer", NULL) &&
        !(edit->scene->map.path && edit->scene->layers.count > 0)) {
        return edit_refuse(edit, "a scene that is linked to a map takes its layers from there");
    }
    return names_only_project_files(edit) && draft_commit(draft, label, edit->document, diagnostics);
}
