/* A record as a line of JSON, and back. errorlogs-template/record.schema.json describes it. */
#include <jansson.h>
#include <string.h>

#include "base/json.h"
#include "formats/report/render.h"
#include "formats/rules/rules.h"

static void write_member(JsonWriter *json, const char *key, const char *text) {
    if (text) {
        json_put_string(json_key(json, key), text);
    }
}

static void write_place(JsonWriter *json, const Place *place) {
    write_member(json, "file", place->path ? place->path : "");
    json_put_integer(json_key(json, "line"), place->line);
    json_put_integer(json_key(json, "column"), place->column);
    if (place->excerpt) {
        write_member(json, "excerpt", place->excerpt);
        json_begin_array(json_key(json, "mark"));
        json_put_integer(json, place->mark_offset);
        json_put_integer(json, place->mark_length);
        json_end_array(json);
    }
}

static void write_notes(JsonWriter *json, const Diagnostic *diagnostic) {
    json_begin_array(json);
    for (size_t index = 0; index < diagnostic->note_count; index++) {
        const DiagnosticNote *note = &diagnostic->notes[index];
        json_begin_object(json);
        json_put_boolean(json_key(json, "chain"), note->is_chain);
        write_member(json, "message", note->message);
        write_place(json, &note->place);
        json_end_object(json);
    }
    json_end_array(json);
}

void render_json(Buffer *output, const Diagnostic *diagnostic) {
    JsonWriter *json = &(JsonWriter){.out = output, .compact = true};
    json_begin_object(json);
    write_member(json, "code", error_code_info(diagnostic->code)->name);
    write_member(json, "rule", diagnostic->rule->slug);
    write_member(json, "severity", severity_name(diagnostic->severity));
    write_member(json, "message", diagnostic->message);
    write_place(json, &diagnostic->place);
    write_member(json, "level", diagnostic->level);
    write_member(json, "scene", diagnostic->scene);
    write_member(json, "object", diagnostic->object);
    if (diagnostic->object_id) {
        json_put_integer(json_key(json, "object_id"), diagnostic->object_id);
    }
    write_member(json, "hint", diagnostic->hint);
    write_member(json, "details", diagnostic->details);
    if (diagnostic->note_count > 0) {
        write_notes(json_key(json, "notes"), diagnostic);
    }
    json_end_object(json);
    buffer_append_char(output, '\n');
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
