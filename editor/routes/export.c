/* The route that exports the game. It runs `trogc export`, which takes over the process's interrupts. */
#include "base/path.h"
#include "base/strings.h"
#include "editor/routes/routes.h"
#include "formats/report/render.h"
#include "trogc/export/target.h"

static const Target *const targets[] = {&target_linux, &target_windows, &target_web};

static const Target *find_target(const char *name) {
    for (size_t index = 0; index < COUNT_OF(targets); index++) {
        if (string_equal(targets[index]->name, name)) {
            return targets[index];
        }
    }
    return NULL;
}

bool route_targets(Call *call) {
    JsonWriter *json = call->reply;
    json_begin_object(json);
    json_put_string(json_key(json, "own"), target_named(NULL)->name);
    json_begin_array(json_key(json, "ready"));
    for (size_t index = 0; index < COUNT_OF(targets); index++) {
        if (target_find_player(&call->arena, targets[index], NULL)) {
            json_put_string(json, targets[index]->name);
        }
    }
    json_end_array(json);
    json_end_object(json);
    return true;
}

/* Its records become the problems, and its other lines the summary. */
static void reply_output(Call *call, const char *output) {
    char *rest = arena_string(&call->arena, output);
    json_begin_array(json_key(call->reply, "summary"));
    for (const char *line = NULL; rest && (line = string_split(&rest, "\r\n"));) {
        Diagnostic record;
        if (parse_json_record(&call->arena, bytes_of_text(line), &record)) {
            diagnostic_sink_send(call->diagnostics.sink, &record);
        } else if (line[0] && line[0] != '{') {
            json_put_string(call->reply, line);
        }
    }
    json_end_array(call->reply);
}

static bool make_command(Call *call, StringList *words) {
    Arena *arena = &call->arena;
    const ProjectFolder *folder = &call->workspace->folder;
    const char *wanted = call_text(call, "target");
    const Target *target = wanted ? find_target(wanted) : target_named(NULL);
    const char *program = process_find_sibling(arena, "trogc");
    if (!target || !program) {
        return call_refuse(call, STATUS_BAD_REQUEST,
                           target ? "trogc cannot be found" : "there is no such target");
    }
    if (!folder_resolve(folder, arena, arena_format(arena, "Export/%s", target->name)) ||
        !folder_resolve(folder, arena, arena_format(arena, "Export/%s.zip", target->name)) ||
        !folder_resolve(folder, arena, "Error Logs")) {
        return call_refuse(call, STATUS_FORBIDDEN,
                           "Export or Error Logs leads out of the project; use `trogc export`");
    }
    const char *all[] = {program,
                         "export",
                         "--format=json",
                         wanted ? arena_format(arena, "--target=%s", target->name) : NULL,
                         json_is_true(json_object_get(call->body, "zip")) ? "--zip" : NULL,
                         json_is_true(json_object_get(call->body, "release")) ? "--release" : NULL,
                         path_join(arena, folder->path, folder->project_name)};
    for (size_t index = 0; index < COUNT_OF(all); index++) {
        if (all[index]) {
            string_list_push(arena, words, all[index]);
        }
    }
    return LIST_ADD(arena, words, NULL) && !arena->failed;
}

bool route_export(Call *call) {
    StringList words = {0};
    if (!make_command(call, &words)) {
        return false;
    }
    Buffer output = {0};
    int status = 0;
    ProcessOptions options = {.arguments = words.items, .capture_output = true, .capture_errors = true};
    mutex_unlock(&call->editor->lock);
    int error = process_run(&options, &output, &status);
    mutex_lock(&call->editor->lock);
    json_begin_object(call->reply);
    json_put_boolean(json_key(call->reply, "succeeded"), status == 0);
    reply_output(call, buffer_text(&output));
    reply_problems(call);
    json_end_object(call->reply);
    buffer_free(&output);
    return !error || diagnose_system(&call->diagnostics, "run", "trogc export", error);
}
