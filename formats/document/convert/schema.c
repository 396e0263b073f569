/* The field tables as JSON. */
#include "formats/document/convert/schema.h"

#include "base/json.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/document/convert/json.h"
#include "formats/document/document.h"
#include "formats/pack/role_extensions.h"
#include "formats/pack/roles.h"
#include "formats/schema/manifest.h"

static void list_type(Arena *arena, TypeList *types, const RecordType *type) {
    for (size_t index = 0; index < types->count; index++) {
        if (types->items[index] == type) {
            return;
        }
    }
    if (!LIST_ADD(arena, types, type)) {
        return;
    }
    for (size_t index = 0; index < type->field_count; index++) {
        if (type->fields[index].record) {
            list_type(arena, types, type->fields[index].record);
        }
    }
}

bool schema_list_types(Arena *arena, TypeList *types) {
    for (FileKind kind = FILE_OBJECT; kind < FILE_KIND_COUNT; kind++) {
        list_type(arena, types, file_kind_info(kind)->type);
    }
    list_type(arena, types, &manifest_type);
    return !arena->failed;
}

void *schema_defaults(Arena *arena, const RecordType *type) {
    void *record = arena_allocate(arena, 1, type->size);
    if (record) {
        record_set_defaults(type, record);
    }
    return record;
}

static void write_text(JsonWriter *json, const char *name, const char *text) {
    if (text) {
        json_put_string(json_key(json, name), text);
    }
}

static void write_limits(JsonWriter *json, const Field *field) {
    if (field->maximum > field->minimum) {
        json_put_number(json_key(json, "minimum"), field->minimum);
        json_put_number(json_key(json, "maximum"), field->maximum);
        json_put_number(json_key(json, "step"), field->step > 0 ? field->step : 1);
    }
    if (!field->choices) {
        return;
    }
    json_begin_array(json_key(json, "choices"));
    for (const char *const *choice = field->choices; *choice; choice++) {
        (field->type == FIELD_CHOICE ? json_put_bytes : json_put_raw)(json, bytes_of_text(*choice));
    }
    json_end_array(json);
}

static void write_field(JsonWriter *json, const Field *field, const void *defaults) {
    static const struct {
        unsigned flag;
        const char *name;
    } flags[] = {{FIELD_REQUIRED, "required"}, {FIELD_OPTIONAL, "optional"},   {FIELD_LABEL, "label"},
                 {FIELD_INLINE, "inline"},     {FIELD_UNIQUE, "unique"},       {FIELD_READ_ONLY, "read_only"},
                 {FIELD_INTERNAL, "internal"}, {FIELD_TEXT_ONLY, "text_only"}, {FIELD_PROSE, "prose"}};
    json_begin_object(json);
    write_text(json, "key", field->key);
    json_put_integer(json_key(json, "id"), field->id);
    write_text(json, "type", field_type_info(field->type)->name);
    if (field_has_default(field)) {
        json_write_value(json_key(json, "default"), field, defaults);
    } else {
        json_put_null(json_key(json, "default"));
    }
    write_limits(json, field);
    write_text(json, "record", field->record ? field->record->name : NULL);
    write_text(json, "role",
               field->type == FIELD_FILE || field->type == FIELD_FILES ? role_info(field->role)->word : NULL);
    for (size_t index = 0; index < COUNT_OF(flags); index++) {
        json_put_boolean(json_key(json, flags[index].name), field->flags & flags[index].flag);
    }
    write_text(json, "group", field->group);
    write_text(json, "help", field->help);
    json_end_object(json);
}

static void write_type(Arena *arena, JsonWriter *json, const RecordType *type) {
    const void *defaults = schema_defaults(arena, type);
    json_begin_object(json_key(json_line(json), type->name));
    json_put_boolean(json_key(json_line(json), "ordered"), type->order_offset);
    write_text(json, "help", type->help);
    json_begin_array(json_key(json_line(json), "fields"));
    for (size_t index = 0; defaults && index < type->field_count; index++) {
        write_field(json_line(json), &type->fields[index], defaults);
    }
    json_end_array(json_last_line(json));
    json_end_object(json_last_line(json));
}

static void write_roles(JsonWriter *json) {
    json_begin_object(json);
    for (FileRole role = 0; role < FILE_ROLE_COUNT; role++) {
        json_begin_array(json_key(json_line(json), role_info(role)->word));
        for (const char *const *extension = role_extensions(role); *extension; extension++) {
            json_put_string(json, *extension);
        }
        json_end_array(json);
    }
    json_end_object(json_last_line(json));
}

void schema_write_json(Arena *arena, Buffer *output) {
    JsonWriter *json = &(JsonWriter){.out = output, .indent = 2};
    json_begin_object(json);
    json_put_integer(json_key(json_line(json), "version"), TROG_SOURCE_VERSION);
    json_begin_object(json_key(json_line(json), "files"));
    for (FileKind kind = FILE_OBJECT; kind < FILE_KIND_COUNT; kind++) {
        const FileKindInfo *info = file_kind_info(kind);
        json_begin_object(json_key(json_line(json), info->word));
        write_text(json, "extension", info->extension);
        write_text(json, "type", info->type->name);
        json_end_object(json);
    }
    json_end_object(json_last_line(json));
    write_roles(json_key(json_line(json), "roles"));
    json_begin_object(json_key(json_line(json), "types"));
    TypeList types = {0};
    schema_list_types(arena, &types);
    for (size_t index = 0; index < types.count; index++) {
        write_type(arena, json, types.items[index]);
    }
    json_end_object(json_last_line(json));
    json_end_object(json_last_line(json));
    buffer_append_char(output, '\n');
}
