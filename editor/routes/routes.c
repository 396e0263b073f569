/* The table of routes, and what they share. */
#include "editor/routes/routes.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/report/render.h"

#define MOST_PROBLEMS 1000

static const struct {
    const char *name;
    Route *run;
} routes[] = {
    {"project", route_project},   {"status", route_status}, {"schema", route_schema},
    {"types", route_types},       {"open", route_open},     {"create", route_create},
    {"edit", route_edit},         {"undo", route_undo},     {"redo", route_redo},
    {"save", route_store},        {"revert", route_revert}, {"close", route_close},
    {"frame", route_frame},       {"check", route_check},   {"build", route_build},
    {"play", route_play},         {"stop", route_stop},     {"locate", route_locate},
    {"link", route_link},         {"type", route_type},     {"uses", route_uses},
    {"refactor", route_refactor}, {"delete", route_delete}, {"trash", route_trash},
    {"restore", route_restore},   {"add", route_add},       {"targets", route_targets},
    {"export", route_export},
};

bool call_refuse(Call *call, Status status, const char *reason) {
    call->status = status;
    call->refusal = reason;
    return false;
}

const char *call_text(const Call *call, const char *key) {
    return json_string_value(json_object_get(call->body, key));
}

const char *call_path(Call *call, FileKind *kind) {
    const char *name = call_text(call, "file");
    const char *path = folder_resolve(&call->workspace->folder, &call->arena, name);
    if (!path) {
        call_refuse(call, STATUS_FORBIDDEN, "that is not a path within the project");
    } else if (!draft_kind_of_name(name, kind)) {
        call_refuse(call, STATUS_BAD_REQUEST, "the editor opens only TOF, TSF, TLF, TPF and Lua files");
        return NULL;
    }
    return path;
}

Draft *call_draft(Call *call) {
    FileKind kind = FILE_OBJECT;
    const char *name = call_text(call, "file");
    const char *path = call_path(call, &kind);
    Draft *draft = path ? workspace_find(call->workspace, name) : NULL;
    if (path && !draft && (draft = draft_open(name, path, kind, false, &call->diagnostics))) {
        workspace_add(call->workspace, draft);
    }
    return draft;
}

void reply_hash(Call *call, const char *key, Hash hash) {
    json_put_format(json_key(call->reply, key), "%016" PRIx64, hash.low);
}

void reply_record(Call *call, const char *key, const RecordType *type, const void *record, JsonStyle style) {
    if (record) {
        json_write_record(json_begin_value(json_key(call->reply, key)), type, record, style);
    }
}

void reply_problems(Call *call) {
    JsonWriter *json = call->reply;
    json_put_integer(json_key(json, "problem_count"), (int64_t)call->problems.count);
    json_begin_array(json_key(json, "problems"));
    for (size_t index = 0; index < call->problems.count && index < MOST_PROBLEMS; index++) {
        /* Some paths start from the working folder, which the page does not know. */
        Diagnostic problem = call->problems.items[index];
        problem.place.path = problem.place.path ? os_absolute_path(&call->arena, problem.place.path) : NULL;
        render_json(json_begin_value(json), &problem);
    }
    json_end_array(json);
}

void reply_draft_state(Call *call, const Draft *draft) {
    JsonWriter *json = call->reply;
    json_put_string(json_key(json, "file"), draft->name);
    json_put_string(json_key(json, "kind"),
                    draft->kind == DRAFT_SCRIPT ? "script" : file_kind_info(draft->kind)->word);
    reply_hash(call, "revision", draft->text_hash);
    json_put_boolean(json_key(json, "dirty"), draft_is_dirty(draft));
    json_put_boolean(json_key(json, "conflict"), draft->in_conflict);
    json_put_string(json_key(json, "undo"), history_undo_label(&draft->history));
    json_put_string(json_key(json, "redo"), history_redo_label(&draft->history));
}

void reply_start_over(Call *call) {
    buffer_free(call->reply->out);
    *call->reply = (JsonWriter){.out = call->reply->out};
}

bool reply_nothing(Call *call) {
    json_begin_object(call->reply);
    json_end_object(call->reply);
    return true;
}

static bool run_route(Call *call, const char *name) {
    if (!json_is_object(call->body)) {
        return call_refuse(call, STATUS_BAD_REQUEST, "the request must be a JSON object");
    }
    for (size_t index = 0; index < COUNT_OF(routes); index++) {
        if (string_equal(routes[index].name, name)) {
            mutex_lock(&call->editor->lock);
            bool succeeded = routes[index].run(call);
            mutex_unlock(&call->editor->lock);
            return succeeded && !call->arena.failed && buffer_check(call->reply->out, &call->diagnostics);
        }
    }
    return call_refuse(call, STATUS_NOT_FOUND, "there is no such route");
}

static const char *first_error(const DiagnosticList *problems) {
    for (size_t index = 0; index < problems->count; index++) {
        if (problems->items[index].severity != SEVERITY_WARNING) {
            return problems->items[index].message;
        }
    }
    return "out of memory";
}

/* Takes over the body. */
static Status answer(Editor *editor, const char *name, json_t *body, Bytes upload, Buffer *reply) {
    JsonWriter json = {.out = reply};
    Call call = {.editor = editor, .workspace = &editor->workspace, .reply = &json, .status = STATUS_FAULTY};
    diagnostic_list_init(&call.problems);
    call.diagnostics = diagnostic_list_scope(&call.problems, CODE_C5);
    call.arena.sink = call.diagnostics.sink;
    call.body = body;
    call.upload = upload;
    if (run_route(&call, name)) {
        call.status = STATUS_OK;
    } else {
        reply_start_over(&call);
        json_begin_object(&json);
        json_put_string(json_key(&json, "error"), call.refusal ? call.refusal : first_error(&call.problems));
        reply_problems(&call);
        json_end_object(&json);
    }
    json_decref(call.body);
    arena_free(&call.arena);
    diagnostic_list_free(&call.problems);
    return reply->failed ? STATUS_FAILED : call.status;
}

Status routes_call(Editor *editor, const char *name, Bytes body, Buffer *reply) {
    return answer(editor, name, json_loadb(body.size ? (const char *)body.data : "", body.size, 0, NULL),
                  (Bytes){0}, reply);
}

Status routes_upload(Editor *editor, const char *name, bool replaces, Bytes contents, Buffer *reply) {
    return answer(editor, "add", json_pack("{s:s, s:b}", "file", name, "replace", replaces), contents, reply);
}
