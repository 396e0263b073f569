/* Routes that run the compiler on the whole project. */
#include "base/path.h"
#include "base/strings.h"
#include "editor/build_plan.h"
#include "editor/routes/routes.h"
#include "formats/report/error_logs.h"

static bool reply_result(Call *call, CompileResult *result) {
    JsonWriter *json = call->reply;
    json_begin_object(json);
    json_put_integer(json_key(json, "milliseconds"), result->elapsed_ns / 1000000);
    json_put_integer(json_key(json, "packs"), (int64_t)result->packs.count);
    json_put_boolean(json_key(json, "succeeded"), result->succeeded);
    json_put_boolean(json_key(json, "interrupted"), result->interrupted);
    reply_problems(call);
    json_end_object(json);
    compile_result_free(result);
    return true;
}

static bool was_checked(const CompileResult *result, const char *path) {
    for (size_t index = 0; index < result->checked.count; index++) {
        if (string_equal(result->checked.items[index], path)) {
            return true;
        }
    }
    return false;
}

bool route_check(Call *call) {
    const Draft *draft = workspace_find(call->workspace, call_text(call, "file"));
    const char *path = draft ? arena_string(&call->arena, draft->path) : NULL;
    BuildPlan plan;
    if (!build_plan_project(&plan, &call->arena, call->workspace, draft)) {
        return false;
    }
    CompileResult result;
    plan.options.level = 0;
    mutex_unlock(&call->editor->lock);
    editor_check(call->editor, plan.options, &result, &call->diagnostics);
    if (path && !result.interrupted && !was_checked(&result, path)) {
        /* Nothing uses the file in hand yet. */
        compile_result_free(&result);
        plan.options.path = path;
        plan.options.is_project = false;
        editor_check(call->editor, plan.options, &result, &call->diagnostics);
    }
    mutex_lock(&call->editor->lock);
    return reply_result(call, &result);
}

/* As `trogc build` does it: from the disk, into Bin, with the error logs. */
bool route_build(Call *call) {
    const ProjectFolder *folder = &call->workspace->folder;
    if (!folder_resolve(folder, &call->arena, "Bin") || !folder_resolve(folder, &call->arena, "Error Logs")) {
        return call_refuse(call, STATUS_FORBIDDEN,
                           "Bin or Error Logs leads out of the project; use `trogc build`");
    }
    CompileOptions options = {.path = path_join(&call->arena, folder->path, folder->project_name),
                              .write_packs = true};
    if (!options.path) {
        return false;
    }
    CompileResult result;
    editor_compile(call->editor, &options, &result, &call->diagnostics);
    DiagnosticList log_faults;
    diagnostic_list_init(&log_faults);
    Diagnostics log_scope = diagnostic_list_scope(&log_faults, CODE_C5);
    error_logs_update(&(ErrorLogUpdate){.folder = folder->path,
                                        .records = &call->problems,
                                        .checked = result.checked,
                                        .checked_everything = result.checked_everything},
                      &log_scope);
    diagnostic_list_replay(&log_faults, &call->diagnostics);
    diagnostic_list_free(&log_faults);
    return reply_result(call, &result);
}
