/* An editor on the sample project Tiny, whose routes the tests call directly. */
#ifndef TESTS_EDITOR_SESSION_H
#define TESTS_EDITOR_SESSION_H

#include "base/strings.h"
#include "editor/routes/routes.h"
#include "tests/support/scratch.h"

#define MEADOW "Scenes/Meadow.TSF"

static Editor editor;
static DiagnosticSink sink;
static const Diagnostics diagnostics = {.sink = &sink};
static json_t *reply;

static inline void session_open(void) {
    cr_assert(editor_open(&editor, "Tiny.TPF", &diagnostics));
}

static inline void session_start(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
    session_open();
}

static inline void session_end(void) {
    editor_close(&editor, &diagnostics);
    json_decref(reply);
    scratch_leave();
}

/* The body is JSON with ' in place of ". */
static inline Status ask(const char *route, const char *body) {
    char *text = arena_string(scratch_arena(), body);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Buffer bytes = {0};
    Status status = routes_call(&editor, route, bytes_of_text(text), &bytes);
    json_decref(reply);
    reply = json_loads(buffer_text(&bytes), JSON_DECODE_ANY, NULL);
    cr_assert_not_null(reply, "not JSON: %s", buffer_text(&bytes));
    buffer_free(&bytes);
    return status;
}

static inline const char *reply_string(const char *key) {
    return arena_string(scratch_arena(), json_string_value(json_object_get(reply, key)));
}

static inline bool reply_is(const char *key) {
    return json_is_true(json_object_get(reply, key));
}

static inline Status ask_about(const char *route, const char *file) {
    return ask(route, arena_format(scratch_arena(), "{'file': '%s'}", file));
}

static inline void must(const char *route, const char *file) {
    Status status = ask_about(route, file);
    cr_assert_eq(status, STATUS_OK, "%s: %s", route, reply_string("error"));
}

static inline Status try_edit(const char *file, const char *operations) {
    must("open", file);
    return ask("edit", arena_format(scratch_arena(), "{'file': '%s', 'revision': '%s', 'operations': [%s]}",
                                    file, reply_string("revision"), operations));
}

static inline void edit(const char *file, const char *operations) {
    Status status = try_edit(file, operations);
    cr_assert_eq(status, STATUS_OK, "%s", reply_string("error"));
}

static inline const char *unsaved_text(const char *file) {
    Bytes text = draft_text(workspace_find(&editor.workspace, file));
    return arena_substring(scratch_arena(), (const char *)text.data, text.size);
}

#define MOVE_HERO "{'do': 'set', 'at': ['layer', 1, 'object', 0], 'key': 'at', 'value': [64, 96]}"
#define PLACE_APPLE \
    "{'do': 'place', 'at': ['layer', 0], 'file': 'Objects/Apple.TOF', 'value': {'at': [1, 2]}}"

#endif
