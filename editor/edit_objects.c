/* Edits of placed objects, by the rules of Scene_IDs. */
#include "base/path.h"
#include "editor/edits.h"
#include "formats/document/convert/json.h"
#include "formats/document/scene_edit.h"

static void write_id(Edit *edit, TextEntry *entry, const RecordType *type, const char *key, int32_t id) {
    text_add_number(edit->document, record_set_entry(edit->document, entry, type, key), id);
}

bool edit_repair_ids(Edit *edit) {
    IdRepairs repairs = {0};
    edit->ids_are_repaired =
        edit->ids_are_repaired || scene_repair_ids(edit->document, edit->scene, &repairs, edit->diagnostics);
    return edit->ids_are_repaired;
}

/* The name of the scene's `use` for an object file. A new one is noted, for the edit's later operations. */
static const char *use_file(Edit *edit, const char *name, const char *wanted) {
    Arena *arena = edit->document->arena;
    const Object *object = workspace_read(edit->workspace, arena, name, FILE_OBJECT, NULL);
    if (!object) {
        edit_refuse(edit, "that object file cannot be read; open it to see why");
        return NULL;
    }
    const char *written = path_relative(arena, path_folder(arena, edit->draft->path),
                                        path_join(arena, edit->workspace->folder.path, name));
    const char *label = wanted ? arena_string(arena, wanted) : object->name;
    const char *type =
        scene_use_object(edit->document, edit->scene, written, label ? label : path_stem(arena, name));
    Use *use = type ? LIST_PUSH(arena, &edit->scene->uses) : NULL;
    if (!use) {
        return NULL;
    }
    *use = (Use){.origin = text_find(edit->root.entry, "use", type), .name = type, .file.path = written};
    return type;
}

static TextEntry *add_placement(Edit *edit, Target layer, json_t *value) {
    return edit_add_record(edit, layer, record_find_field(&layer_type, "object"), value);
}

bool edit_place(Edit *edit, Target layer, json_t *operation) {
    const char *file = json_string_value(json_object_get(operation, "file"));
    json_t *value = json_object_get(operation, "value");
    if (layer.type != &layer_type || !file || !json_is_object(value)) {
        return edit_refuse(edit, "`place` takes a layer, an object file and a record");
    }
    Scene *scene = edit->scene;
    const char *wanted = json_string_value(json_object_get(value, "type"));
    const char *type = edit_repair_ids(edit) ? use_file(edit, file, wanted) : NULL;
    int32_t *id = type ? LIST_PUSH(edit->document->arena, &edit->new_ids) : NULL;
    if (scene->next_id < edit->draft->least_free_id) {
        scene->next_id = edit->draft->least_free_id;
    }
    if (!id ||
        !scene_take_id(&scene->next_id, id, record_span(scene->origin, "next_id"), edit->diagnostics)) {
        return false;
    }
    write_id(edit, edit->root.entry, &scene_type, "next_id", scene->next_id);
    if (json_object_set_new(value, "type", json_string(type)) != 0 ||
        json_object_set_new(value, "id", json_integer(*id)) != 0) {
        return diagnose_out_of_memory(edit->diagnostics);
    }
    return add_placement(edit, layer, value) != NULL;
}

static const Field *layer_field_for(const RecordType *type) {
    for (size_t index = 0; index < layer_type.field_count; index++) {
        if (layer_type.fields[index].record == type) {
            return &layer_type.fields[index];
        }
    }
    return NULL;
}

bool edit_transfer(Edit *edit, Target moved, json_t *operation) {
    Target layer;
    if (!edit_find(edit, json_object_get(operation, "to"), &layer)) {
        return false;
    }
    const Field *field = layer_field_for(moved.type);
    if (!field || layer.type != &layer_type || !text_key_is(text_parent(moved.entry), "layer")) {
        return edit_refuse(edit, "`transfer` takes what one layer holds to another");
    }
    if (!edit_repair_ids(edit)) {
        return false;
    }
    Buffer text = {0};
    json_write_record(&text, moved.type, moved.record, (JsonStyle){.comments = true});
    json_t *value = text.failed ? NULL : json_loadb((const char *)text.data, text.size, 0, NULL);
    text_remove_with_comments(edit->document, moved.entry);
    bool transferred =
        value ? json_add_record(edit->document, layer.entry, field, value, edit->diagnostics) != NULL
              : diagnose_out_of_memory(edit->diagnostics);
    json_decref(value);
    buffer_free(&text);
    return transferred;
}
