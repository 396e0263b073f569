/* A record as a line of JSON, and back. errorlogs-template/record.schema.json describes it. */
#include <jansson.h>
#include <string.h>

#include "base/strings.h"
#include "formats/report/render.h"
#include "formats/rules/rules.h"

static const char *const severity_names[] = {
    [SEVERITY_WARNING] = "warning",
    [SEVERITY_NONCRITICAL] = "noncritical",
    [SEVERITY_CRITICAL] = "critical",
};

static void write_member(Buffer *output, const char *key, const char *text) {
    if (text) {
        buffer_format(output, ",\"%s\":", key);
        escape_for_json(output, bytes_of_text(text));
    }
}

static void write_place(Buffer *output, const Place *place) {
    write_member(output, "file", place->path ? place->path : "");
    buffer_format(output, ",\"line\":%u,\"column\":%u", place->line, place->column);
    if (place->excerpt) {
        write_member(output, "excerpt", place->excerpt);
        buffer_format(output, ",\"mark\":[%u,%u]", place->mark_offset, place->mark_length);
    }
}

static void write_notes(Buffer *output, const Diagnostic *diagnostic) {
    for (size_t index = 0; index < diagnostic->note_count; index++) {
        const DiagnosticNote *note = &diagnostic->notes[index];
        buffer_append_text(output, index == 0 ? ",\"notes\":[" : ",");
        buffer_format(output, "{\"chain\":%s", note->is_chain ? "true" : "false");
        write_member(output, "message", note->message);
        write_place(output, &note->place);
        buffer_append_text(output, index + 1 == diagnostic->note_count ? "}]" : "}");
    }
}

void render_json(Buffer *output, const Diagnostic *diagnostic) {
    buffer_format(output, "{\"code\":\"%s\"", error_code_info(diagnostic->code)->name);
    write_member(output, "rule", diagnostic->rule->slug);
    write_member(output, "severity", severity_names[diagnostic->severity]);
    write_member(output, "message", diagnostic->message);
    write_place(output, &diagnostic->place);
    write_member(output, "level", diagnostic->level);
    write_member(output, "scene", diagnostic->scene);
    write_member(output, "object", diagnostic->object);
    if (diagnostic->object_id) {
        buffer_format(output, ",\"object_id\":%lld", (long long)diagnostic->object_id);
    }
    write_member(output, "hint", diagnostic->hint);
    write_member(output, "details", diagnostic->details);
    write_notes(output, diagnostic);
    buffer_append_text(output, "}\n");
}

static const char *read_member(Arena *arena, const json_t *object, const char *key) {
    return arena_string(arena, json_string_value(json_object_get(object, key)));
}

static Place read_place(Arena *arena, const json_t *object) {
    const json_t *mark = json_object_get(object, "mark");
    const char *path = read_member(arena, object, "file");
    return (Place){.path = path && path[0] ? path : NULL,
                   .line = (uint32_t)json_integer_value(json_object_get(object, "line")),
                   .column = (uint32_t)json_integer_value(json_object_get(object, "column")),
                   .excerpt = read_member(arena, object, "excerpt"),
                   .mark_offset = (uint32_t)json_integer_value(json_array_get(mark, 0)),
                   .mark_length = (uint32_t)json_integer_value(json_array_get(mark, 1))};
}

static bool read_notes(Arena *arena, const json_t *array, Diagnostic *diagnostic) {
    diagnostic->note_count = json_array_size(array);
    DiagnosticNote *notes = arena_allocate(arena, diagnostic->note_count, sizeof *notes);
    diagnostic->notes = notes;
    for (size_t index = 0; notes && index < diagnostic->note_count; index++) {
        const json_t *note = json_array_get(array, index);
        notes[index] = (DiagnosticNote){.place = read_place(arena, note),
                                        .message = read_member(arena, note, "message"),
                                        .is_chain = json_is_true(json_object_get(note, "chain"))};
        if (!notes[index].message) {
            return false;
        }
    }
    return notes != NULL;
}

static bool read_record(Arena *arena, const json_t *object, Diagnostic *diagnostic) {
    const char *code = json_string_value(json_object_get(object, "code"));
    const char *slug = json_string_value(json_object_get(object, "rule"));
    const Rule *rule = slug ? rule_find(slug) : NULL;
    if (!code || !rule) {
        return false;
    }
    *diagnostic = (Diagnostic){.rule = rule,
                               .code = error_code_find(code),
                               .severity = diagnostic_severity(rule, error_code_find(code)),
                               .place = read_place(arena, object),
                               .message = read_member(arena, object, "message"),
                               .hint = read_member(arena, object, "hint"),
                               .details = read_member(arena, object, "details"),
                               .level = read_member(arena, object, "level"),
                               .scene = read_member(arena, object, "scene"),
                               .object = read_member(arena, object, "object"),
                               .object_id = json_integer_value(json_object_get(object, "object_id"))};
    return diagnostic->message && read_notes(arena, json_object_get(object, "notes"), diagnostic) &&
           !arena->failed;
}

bool parse_json_record(Arena *arena, Bytes line, Diagnostic *diagnostic) {
    json_t *object = json_loadb((const char *)line.data, line.size, 0, NULL);
    bool parsed = read_record(arena, object, diagnostic);
    json_decref(object);
    return parsed;
}
