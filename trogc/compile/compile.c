/* The compiler's passes, in order. */
#include "trogc/compile/compile.h"

#include "base/path.h"
#include "trogc/compile/cache/products.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/passes/skip.h"

static bool run_passes(Compilation *compilation) {
    products_open(compilation);
    if (!load_pass(compilation) || !check_pass(compilation)) {
        return false;
    }
    /* Cooking can show that an object must be skipped, and then whatever uses it is cooked without it. */
    do {
        if (!resolve_pass(compilation) || !cook_pass(compilation)) {
            return false;
        }
    } while (skip_faulty_units(compilation) || compilation->resolve_again);
    return flow_pass(compilation) && report_pass(compilation) &&
           (!compilation->options->write_packs || emit_pass(compilation));
}

static void add_input(CompileResult *result, const FileState *state) {
    FileState *input = state->path ? LIST_PUSH(&result->arena, &result->inputs) : NULL;
    if (input) {
        *input = *state;
        input->path = arena_string(&result->arena, state->path);
    }
}

/* Several types may have read one base, which may be a unit too. */
static void add_checked(CompileResult *result, StringMap *seen, const char *path, bool compiled) {
    Arena *arena = &result->arena;
    path = arena_string(arena, path);
    if (path && (!path_has_extension(path, "TOF") || !string_map_get(seen, path))) {
        string_map_put(arena, seen, path, result);
        string_list_push(arena, &result->checked, path);
        result->compiled_count += compiled;
    }
}

static void describe_unit(CompileResult *result, StringMap *seen, const Unit *unit) {
    add_input(result, &unit->file);
    for (size_t index = 0; index < unit->external_inputs.count; index++) {
        add_input(result, &unit->external_inputs.items[index]);
    }
    if (unit->quiet || unit->generator) {
        return;
    }
    add_checked(result, seen, unit->path, unit->compiled);
    for (size_t index = 0; index < unit->external_inputs.count; index++) {
        add_checked(result, seen, unit->external_inputs.items[index].path, unit->compiled);
    }
}

static void describe_run(const Compilation *compilation, CompileResult *result) {
    const Unit *project = compilation->project;
    if (project && path_has_extension(project->path, "TPF") &&
        (project->override || os_exists(project->path))) {
        const Fact *name = facts_first(&compilation->project->facts, FACT_NAME);
        result->project_folder = arena_string(&result->arena, compilation->folder);
        result->checked_everything = compilation_is_whole(compilation) && compilation->order.count > 0;
        result->project_name = name ? arena_string(&result->arena, name->name) : NULL;
    }
    StringMap seen = {0};
    for (size_t index = 0; index < compilation->units.count; index++) {
        describe_unit(result, &seen, compilation->units.items[index]);
    }
    for (size_t index = 0; index < compilation->watched_paths.count; index++) {
        add_input(result, &compilation->watched_paths.items[index]);
    }
    if (result->arena.failed) {
        result->inputs.count = 0;
        result->succeeded = false;
    }
}

bool compile(const CompileOptions *options, CompileResult *result, const Diagnostics *diagnostics) {
    int64_t start_ns = os_monotonic_ns();
    *result = (CompileResult){.arena = {.sink = diagnostics->sink}};
    Compilation compilation;
    result->succeeded =
        compilation_open(&compilation, options, result, diagnostics) && run_passes(&compilation);
    result->interrupted = !result->succeeded && compilation_is_interrupted(&compilation);
    compilation_show_progress(&compilation, NULL, 0, 0);
    describe_run(&compilation, result);
    products_close(&compilation);
    compilation_close(&compilation);
    result->elapsed_ns = os_monotonic_ns() - start_ns;
    return result->succeeded;
}

void compile_result_free(CompileResult *result) {
    arena_free(&result->arena);
    *result = (CompileResult){0};
}
