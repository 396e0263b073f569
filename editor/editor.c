/* One run of the editor. */
#include "editor/editor.h"

bool editor_open(Editor *editor, const char *project_path, const Diagnostics *diagnostics) {
    *editor = (Editor){0};
    mutex_init(&editor->lock);
    mutex_init(&editor->compiler_lock);
    if (!workspace_open(&editor->workspace, project_path, diagnostics)) {
        return false;
    }
    int error = os_make_temporary_folder(&editor->workspace.arena, &editor->temporary_folder);
    if (error) {
        editor->temporary_folder = NULL;
    }
    return !error || diagnose_system(diagnostics, "make", "a temporary folder", error);
}

void editor_close(Editor *editor, const Diagnostics *diagnostics) {
    workspace_write_recovery(&editor->workspace, diagnostics);
    viewer_stop(&editor->viewer);
    viewer_stop(&editor->game);
    if (editor->temporary_folder) {
        os_remove_tree(editor->temporary_folder);
    }
    workspace_close(&editor->workspace);
    mutex_destroy(&editor->compiler_lock);
    mutex_destroy(&editor->lock);
}

void editor_tick(Editor *editor, const Diagnostics *diagnostics) {
    /* A full disk is reported once, not at every try. */
    mutex_lock(&editor->lock);
    viewer_poll(&editor->viewer);
    viewer_poll(&editor->game);
    editor->keeping_failed =
        !workspace_write_recovery(&editor->workspace, editor->keeping_failed ? UNHEARD : diagnostics);
    mutex_unlock(&editor->lock);
}

void editor_hold_compiler(Editor *editor) {
    editor->check_must_yield = true;
    mutex_lock(&editor->compiler_lock);
    editor->check_must_yield = false;
}

bool editor_compile(Editor *editor, const CompileOptions *options, CompileResult *result,
                    const Diagnostics *diagnostics) {
    editor_hold_compiler(editor);
    bool compiled = compile(options, result, diagnostics);
    mutex_unlock(&editor->compiler_lock);
    return compiled;
}

void editor_check(Editor *editor, CompileOptions options, CompileResult *result,
                  const Diagnostics *diagnostics) {
    options.interrupt = &editor->check_must_yield;
    mutex_lock(&editor->compiler_lock);
    compile(&options, result, diagnostics);
    mutex_unlock(&editor->compiler_lock);
}
