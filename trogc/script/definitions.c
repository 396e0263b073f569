#include "trogc/script/definitions.h"

#include <string.h>

#include "base/memory.h"

static const struct {
    unsigned types;
    const char *name;
} type_names[] = {
    {API_TABLE, "table"},     {API_STRING | API_COLOUR, "string"},
    {API_INTEGER, "integer"}, {API_NUMBER, "number"},
    {API_BOOLEAN, "boolean"}, {API_CALLABLE, "function"},
    {API_OBJECT, "Object"},   {API_OBJECT_LIST, "Object[]"},
    {API_ANY, "any"},
};

static void write_type(Buffer *text, const ApiValue *value) {
    size_t start = text->size;
    buffer_append_text(text, value->record ? value->record->name : "");
    for (const char *const *word = value->words; word && *word; word++) {
        buffer_format(text, "%s\"%s\"", text->size > start ? "|" : "", *word);
    }
    for (size_t index = 0; !value->words && index < COUNT_OF(type_names); index++) {
        if (value->types & type_names[index].types) {
            buffer_format(text, "%s%s", text->size > start ? "|" : "", type_names[index].name);
        }
    }
    buffer_append_text(text, value->types & API_NIL ? "?" : "");
}

void script_write_values(Buffer *text, ApiValues values) {
    for (size_t index = 0; index < values.count; index++) {
        const ApiValue *value = &values.items[index];
        buffer_append_text(text, index > 0 ? ", " : "");
        if (value->name) {
            buffer_format(text, "%s%s: ", value->name, value->optional ? "?" : "");
        }
        write_type(text, value);
    }
}

static bool has_record(ApiValues values, const ApiRecord *record) {
    const ApiValue *value = script_api_value(values, API_RECORD);
    return value && value->record == record;
}

const ApiRecord *script_first_use_of_record(size_t row) {
    const ApiMember *member = script_api_at(row);
    const ApiValue *value = script_api_value(member->parameters, API_RECORD);
    value = value ? value : script_api_value(member->results, API_RECORD);
    for (size_t index = 0; value && index < row; index++) {
        member = script_api_at(index);
        if (has_record(member->parameters, value->record) || has_record(member->results, value->record)) {
            return NULL;
        }
    }
    return value ? value->record : NULL;
}

static void write_function(Buffer *text, const ApiMember *member) {
    ApiValues parameters = member->parameters;
    buffer_format(text, "\n---%s\n", member->help);
    for (size_t index = 0; index < parameters.count; index++) {
        const ApiValue *parameter = &parameters.items[index];
        buffer_format(text, "---@param %s%s ", parameter->name, parameter->optional ? "?" : "");
        write_type(text, parameter);
        buffer_append_char(text, '\n');
    }
    if (member->results.count > 0) {
        buffer_append_text(text, "---@return ");
        script_write_values(text, member->results);
        buffer_append_char(text, '\n');
    }
    buffer_format(text, "function %s%c%s(", member->owner, member->kind == API_METHOD ? ':' : '.',
                  member->name);
    for (size_t index = 0; index < parameters.count; index++) {
        buffer_format(text, "%s%s", index > 0 ? ", " : "", parameters.items[index].name);
    }
    buffer_append_text(text, ") end\n");
}

static void write_members(Buffer *text, const char *owner, bool functions) {
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (strcmp(member->owner, owner) != 0 || script_api_is_called(member) != functions) {
            continue;
        }
        if (functions) {
            write_function(text, member);
        } else {
            buffer_format(text, "---@field %s ", member->name);
            script_write_values(text, member->results);
            buffer_format(text, " # %s\n", member->help);
        }
    }
}

/* The class has the owner's name, with a capital. */
static void write_class(Buffer *text, const char *owner, const char *plural, const char *before_table) {
    buffer_format(text, "\n---@class %c%s%s\n", owner[0] - 'a' + 'A', owner + 1, plural);
    write_members(text, owner, false);
    buffer_format(text, "%s%s = {}\n", before_table, owner);
    write_members(text, owner, true);
}

void script_write_definitions(Buffer *text) {
    buffer_append_text(
        text, "---@meta\n"
              "-- Troglodyte's script API, for the Lua Language Server. trogc writes this file.\n\n");
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiRecord *record = script_first_use_of_record(index);
        if (record) {
            buffer_format(text, "---@alias %s { ", record->name);
            script_write_values(text, record->keys);
            buffer_append_text(text, " }\n");
        }
    }
    write_class(text, "object", "", "---@field [string] any # Its vars, and whatever scripts set.\nlocal ");
    write_class(text, "handler", "s", "local ");
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (member->help && script_api_value(member->results, API_LIBRARY)) {
            write_class(text, member->name, "", "");
        }
    }
}
