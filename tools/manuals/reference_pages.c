/* The reference pages of docs/, in Markdown. */
#include <string.h>

#include "base/memory.h"
#include "formats/rules/rules.h"
#include "tools/manuals/manuals.h"
#include "trogc/script/definitions.h"

static void write_cell_text(Buffer *page, const char *text) {
    for (; *text; text++) {
        buffer_format(page, "%s%c", *text == '|' ? "\\" : "", *text == '\n' ? ' ' : *text);
    }
}

static void write_options(Buffer *page, const Option *const *tables, const Option *stop_at) {
    const char *heading = "\n| Option | Meaning |\n|---|---|\n";
    for (; *tables && *tables != stop_at; tables++) {
        for (const Option *option = *tables; option->name; option++) {
            buffer_format(page, "%s| `", heading);
            if (option->letter) {
                buffer_format(page, "-%c`, `", option->letter);
            }
            buffer_format(page, "--%s%s", option->name, option->values ? " " : "");
            write_cell_text(page, option->values ? option->values : "");
            buffer_append_text(page, "` | ");
            write_cell_text(page, option->help);
            buffer_append_text(page, " |\n");
            heading = "";
        }
    }
}

void write_commands_page(Buffer *page, const Programs *programs) {
    buffer_append_text(
        page, GENERATED_NOTICE
        "# Commands\n\nPROJECT is a project file (.TPF) or its folder; the default is the nearest one "
        "upward. Every command, and the player, takes `--help` and these:\n");
    write_options(page, (const Option *[]){reporter_options, NULL}, NULL);
    for (const Command *const *command = programs->commands; *command; command++) {
        buffer_format(page, "\n## trogc %s\n\n    ", (*command)->name);
        command_write_usage(page, *command);
        buffer_append_text(page, "\n\n");
        help_write_wrapped(page, (*command)->description, 0);
        write_options(page, command_options(*command).tables, reporter_options);
    }
    buffer_append_text(page, "\n## trogplay\n\n    trogplay PACK [OPTION]...\n");
    write_options(page, programs->player_tables, reporter_options);
}

void write_rules_page(Buffer *page, const Programs *programs) {
    (void)programs;
    buffer_append_text(page, GENERATED_NOTICE "# Error codes and rules\n\n[Errors](../manual/errors.md) "
                                              "explains how errors and warnings are reported.\n\n"
                                              "## Codes\n\n| Code | Meaning | Class |\n|---|---|---|\n");
    for (int code = CODE_A1; code < CODE_COUNT; code++) {
        const ErrorCodeInfo *info = error_code_info(code);
        buffer_format(page, "| %s | %s | %s |\n", info->name, info->meaning, info->effect);
    }
    buffer_append_text(
        page, "\n## Rules\n\nA rule without a code here takes that of the file that it is found in.\n\n"
              "| Rule | Code | Kind | Meaning |\n|---|---|---|---|\n");
    for (size_t index = 0; index < rule_count(); index++) {
        const Rule *rule = rule_at(index);
        buffer_format(page, "| `%s` | %s | %s | ", rule->slug, error_code_info(rule->code)->name,
                      rule->class == RULE_WARNING ? "warning" : "error");
        write_cell_text(page, rule->explanation);
        if (rule->since) {
            buffer_format(page, " From edition %d.", rule->since);
        }
        buffer_append_text(page, " |\n");
    }
}

static void write_values(Buffer *page, ApiValues values) {
    Buffer text = {0};
    script_write_values(&text, values);
    write_cell_text(page, buffer_text(&text));
    buffer_free(&text);
}

static const char *describe_places(unsigned allowed) {
    static const char *const places[] = {
        [0] = "read-only", [API_IN_PLAY] = "play", [API_IN_DRAW] = "`draw`", [API_ANYWHERE] = "anywhere"};
    if (allowed & API_NEEDS_TASK) {
        return "`game.run`";
    }
    return allowed & API_SETS_IN_PLAY ? "anywhere to get, play to set" : places[allowed];
}

static void write_member(Buffer *page, const ApiMember *member) {
    bool stands_alone = strcmp(member->owner, "handler") == 0 || strcmp(member->owner, "_G") == 0;
    const char *separator = member->kind == API_METHOD ? ":" : ".";
    buffer_format(page, "| `%s%s%s", stands_alone ? "" : member->owner, stands_alone ? "" : separator,
                  member->name);
    if (script_api_is_called(member)) {
        buffer_append_char(page, '(');
        write_values(page, member->parameters);
        buffer_append_char(page, ')');
    }
    buffer_append_text(page, "` | ");
    buffer_append_text(page, script_api_value(member->results, API_LIBRARY) ? "table" : "");
    write_values(page, member->results);
    buffer_format(page, " | %s | ", describe_places(member->allowed));
    write_cell_text(page, member->help);
    buffer_append_text(page, member->on_scene ? " A scene's `self` has this too." : "");
    if (member->since) {
        buffer_format(page, " Built in from edition %d.", member->since);
    }
    buffer_append_text(page, " |\n");
}

static void write_records(Buffer *page) {
    buffer_append_text(page, "\n## Records\n\n| Name | Keys |\n|---|---|\n");
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiRecord *record = script_first_use_of_record(index);
        if (record) {
            buffer_format(page, "| %s | `", record->name);
            write_values(page, record->keys);
            buffer_append_text(page, "` |\n");
        }
    }
}

static void write_standard_names(Buffer *page) {
    const char *owner = "";
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (member->help) {
            continue;
        }
        if (strcmp(member->owner, owner) != 0) {
            owner = member->owner;
            buffer_format(page, "\n- `%s`:", owner);
        }
        buffer_format(page, " %s", member->name);
    }
    buffer_append_char(page, '\n');
}

void write_lua_page(Buffer *page, const Programs *programs) {
    static const char *const sections[][2] = {
        {"handler", "Handlers"}, {"_G", "Globals"},  {"object", "Objects"}, {"scene", "scene"},
        {"game", "game"},        {"input", "input"}, {"camera", "camera"},  {"gfx", "gfx"}};
    (void)programs;
    buffer_append_text(
        page, GENERATED_NOTICE
        "# Lua reference\n\n[Scripting](../manual/scripting.md) explains how scripts run. "
        "A `?` marks what may be absent.\n\n\"Where\" says where a function may be called, or "
        "a field assigned; fields may be read anywhere. \"Play\" is everywhere but in a `draw` handler.\n");
    for (size_t section = 0; section < COUNT_OF(sections); section++) {
        buffer_format(page, "\n## %s\n\n| Name | Type or result | Where | Meaning |\n|---|---|---|---|\n",
                      sections[section][1]);
        for (size_t index = 0; index < script_api_count(); index++) {
            const ApiMember *member = script_api_at(index);
            if (member->help && strcmp(member->owner, sections[section][0]) == 0) {
                write_member(page, member);
            }
        }
    }
    write_records(page);
    buffer_append_text(
        page,
        "\n## Standard Lua\n\nThese are as in Lua 5.4, but for what [the sandbox](sandbox.md) changes.\n");
    write_standard_names(page);
}
