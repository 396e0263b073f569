#include "trogc/script/definitions.h"

#include <string.h>

#include "base/memory.h"

static const struct {
    const char *owner;
    const char *class_name;
    bool is_global;
} classes[] = {
    {"object", "Object", false}, {"handler", "Handlers", false}, {"scene", "Scene", true},
    {"game", "Game", true},      {"input", "Input", true},       {"camera", "Camera", true},
    {"gfx", "Gfx", true},
};

static const char preamble[] =
    "---@meta\n"
    "-- Troglodyte's script API, for the Lua Language Server. trogc writes this file.\n"
    "\n"
    "---@alias RayHit { x: number, y: number, distance: number, normal_x: number, normal_y: number, object?: "
    "Object }\n"
    "---@alias TextStyle { font?: string, size?: integer, color?: string, outline?: string, width?: number, "
    "wrap?: number, opacity?: number, "
    "align?: \"left\"|\"center\"|\"right\" }\n"
    "---@alias SpriteStyle { frame?: integer, scale?: number, rotation?: number, flip_x?: boolean, "
    "flip_y?: boolean, opacity?: number, tint?: string }\n";

static const char *next_parameter(const char *parameters) {
    parameters += strcspn(parameters, ",");
    return parameters + strspn(parameters, ", ");
}

void script_write_signature(Buffer *text, const ApiMember *member) {
    if (strcmp(member->owner, "_G") != 0) {
        buffer_format(text, "%s%c", member->owner, member->kind == API_METHOD ? ':' : '.');
    }
    buffer_append_text(text, member->name);
    if (!member->parameters) {
        return;
    }
    buffer_append_char(text, '(');
    for (const char *parameter = member->parameters; *parameter; parameter = next_parameter(parameter)) {
        buffer_format(text, "%s%.*s", parameter == member->parameters ? "" : ", ",
                      (int)strcspn(parameter, "?:"), parameter);
    }
    buffer_append_char(text, ')');
}

static void write_function(Buffer *text, const ApiMember *member) {
    buffer_format(text, "\n---%s\n", member->help);
    for (const char *parameter = member->parameters; *parameter; parameter = next_parameter(parameter)) {
        int name_length = (int)strcspn(parameter, ":");
        const char *type = parameter + name_length + strlen(": ");
        buffer_format(text, "---@param %.*s %.*s\n", name_length, parameter, (int)strcspn(type, ","), type);
    }
    if (member->type) {
        buffer_format(text, "---@return %s\n", member->type);
    }
    buffer_append_text(text, "function ");
    script_write_signature(text, member);
    buffer_append_text(text, " end\n");
}

static void write_members(Buffer *text, const char *owner, bool functions) {
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (strcmp(member->owner, owner) != 0) {
            continue;
        }
        if (functions && member->parameters) {
            write_function(text, member);
        } else if (!functions && !member->parameters) {
            buffer_format(text, "---@field %s %s # %s\n", member->name, member->type, member->help);
        }
    }
}

void script_write_definitions(Buffer *text) {
    buffer_append_text(text, preamble);
    for (size_t index = 0; index < COUNT_OF(classes); index++) {
        const char *owner = classes[index].owner;
        buffer_format(text, "\n---@class %s\n", classes[index].class_name);
        write_members(text, owner, false);
        if (strcmp(owner, "object") == 0) {
            buffer_append_text(text, "---@field [string] any # Its vars, and whatever scripts set.\n");
        }
        buffer_format(text, "%s%s = {}\n", classes[index].is_global ? "" : "local ", owner);
        write_members(text, owner, true);
    }
}
