/* The field tables as JSON. */
#include "formats/document/convert/schema.h"

#include "base/number.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/document/convert/json.h"
#include "formats/document/document.h"
#include "formats/pack/roles.h"
#include "formats/schema/manifest.h"

static void list_type(Arena *arena, TypeList *types, const RecordType *type) {
    for (size_t index = 0; index < types->count; index++) {
        if (types->items[index] == type) {
            return;
        }
    }
    const RecordType **slot = (const RecordType **)LIST_PUSH(arena, types);
    if (!slot) {
        return;
    }
    *slot = type;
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

const RecordType *schema_find_type(Arena *arena, const char *name) {
    TypeList types = {0};
    schema_list_types(arena, &types);
    for (size_t index = 0; index < types.count; index++) {
        if (string_equal(types.items[index]->name, name)) {
            return types.items[index];
        }
    }
    return NULL;
}

void *schema_defaults(Arena *arena, const RecordType *type) {
    void *record = arena_allocate(arena, 1, type->size);
    if (record) {
        record_set_defaults(type, record);
    }
    return record;
}

static void write_text(Buffer *json, const char *name, const char *text) {
    if (text) {
        buffer_format(json, ", \"%s\": ", name);
        escape_for_json(json, bytes_of_text(text));
    }
}

static void write_limits(Buffer *json, const Field *field) {
    if (field->maximum > field->minimum) {
        buffer_format(json, ", \"minimum\": %s, \"maximum\": %s, \"step\": %s",
                      number_format(field->minimum).text, number_format(field->maximum).text,
                      number_format(field->step > 0 ? field->step : 1).text);
    }
    for (size_t index = 0; field->choices && field->choices[index]; index++) {
        buffer_append_text(json, index ? ", " : ", \"choices\": [");
        buffer_format(json, field->type == FIELD_CHOICE ? "\"%s\"" : "%s", field->choices[index]);
        buffer_append_text(json, field->choices[index + 1] ? "" : "]");
    }
}

static void write_field(Buffer *json, const Field *field, const void *defaults) {
    static const struct {
        unsigned flag;
        const char *name;
    } flags[] = {{FIELD_REQUIRED, "required"}, {FIELD_OPTIONAL, "optional"},  {FIELD_LABEL, "label"},
                 {FIELD_INLINE, "inline"},     {FIELD_UNIQUE, "unique"},      {FIELD_READ_ONLY, "read_only"},
                 {FIELD_INTERNAL, "internal"}, {FIELD_TEXT_ONLY, "text_only"}};
    buffer_format(json, "        {\"key\": \"%s\", \"id\": %d, \"type\": \"%s\", \"default\": ", field->key,
                  field->id, field_type_info(field->type)->name);
    if (field_has_default(field)) {
        json_write_value(json, field, defaults);
    } else {
        buffer_append_text(json, "null");
    }
    write_limits(json, field);
    write_text(json, "record", field->record ? field->record->name : NULL);
    write_text(json, "role",
               field->type == FIELD_FILE || field->type == FIELD_FILES ? role_info(field->role)->word : NULL);
    for (size_t index = 0; index < COUNT_OF(flags); index++) {
        buffer_format(json, ", \"%s\": %s", flags[index].name,
                      field->flags & flags[index].flag ? "true" : "false");
    }
    write_text(json, "group", field->group);
    write_text(json, "help", field->help);
    buffer_append_char(json, '}');
}

static void write_type(Arena *arena, Buffer *json, const RecordType *type) {
    const void *defaults = schema_defaults(arena, type);
    buffer_format(json, "    \"%s\": {\n      \"ordered\": %s", type->name,
                  type->order_offset ? "true" : "false");
    write_text(json, "help", type->help);
    buffer_append_text(json, ",\n      \"fields\": [\n");
    for (size_t index = 0; defaults && index < type->field_count; index++) {
        write_field(json, &type->fields[index], defaults);
        buffer_append_text(json, index + 1 < type->field_count ? ",\n" : "\n");
    }
    buffer_append_text(json, "      ]\n    }");
}

void schema_write_json(Arena *arena, Buffer *json) {
    buffer_format(json, "{\n  \"version\": %d,\n  \"files\": {\n", TROG_SOURCE_VERSION);
    for (FileKind kind = FILE_OBJECT; kind < FILE_KIND_COUNT; kind++) {
        const FileKindInfo *info = file_kind_info(kind);
        buffer_format(json, "    \"%s\": {\"extension\": \"%s\", \"type\": \"%s\"}%s\n", info->word,
                      info->extension, info->type->name, kind + 1 < FILE_KIND_COUNT ? "," : "");
    }
    buffer_append_text(json, "  },\n  \"types\": {\n");
    TypeList types = {0};
    schema_list_types(arena, &types);
    for (size_t index = 0; index < types.count; index++) {
        write_type(arena, json, types.items[index]);
        buffer_append_text(json, index + 1 < types.count ? ",\n" : "\n");
    }
    buffer_append_text(json, "  }\n}\n");
}
