/* The state of one run of the compiler, and the running of its tasks. */
#include "trogc/compile/state/compilation.h"

#include <errno.h>
#include <string.h>

#include "base/path.h"
#include "base/platform/threads.h"
#include "base/sort.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/document/document.h"
#include "formats/rules/flow.h"
#include "formats/rules/project.h"
#include "trogc/project/locate.h"

enum {
    LOCK_ATTEMPTS = 500,
    LOCK_PAUSE_NS = 20 * 1000 * 1000
};

bool compilation_is_interrupted(const Compilation *compilation) {
    return compilation->options->interrupt && atomic_load(compilation->options->interrupt);
}

bool compilation_goes_on(const Compilation *compilation) {
    return !compilation->arena.failed && !compilation_is_interrupted(compilation);
}

bool compilation_is_whole(const Compilation *compilation) {
    return compilation->root == compilation->project && compilation->options->level == 0;
}

bool compilation_follows_values(const Compilation *compilation) {
    return compilation_is_whole(compilation) && rule_nil_value.since <= compilation->diagnostics.edition;
}

void compilation_show_progress(const Compilation *compilation, const char *activity, size_t done,
                               size_t total) {
    if (compilation->options->progress) {
        compilation->options->progress(compilation->options->context, activity, done, total);
    }
}

Diagnostics compilation_scope(const Compilation *compilation, DiagnosticList *list, ErrorCode code) {
    return (Diagnostics){.sink = &list->sink, .code = code, .edition = compilation->diagnostics.edition};
}

bool compilation_lock_folder(Compilation *compilation, const char *folder, OsFile *lock) {
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        /* Where a folder cannot be locked at all, the lock on each pack still keeps it whole. */
        if (os_lock_existing(folder, false, lock) != EWOULDBLOCK) {
            return true;
        }
        if (compilation_is_interrupted(compilation)) {
            return false;
        }
        compilation_show_progress(compilation, "Waiting for another build", 0, 0);
        os_sleep_ns(LOCK_PAUSE_NS);
    }
    compilation_show_progress(compilation, NULL, 0, 0);
    Report report = {.rule = &rule_file_in_use, .path = folder, .hint = "try again when it has finished"};
    return diagnose_report(&compilation->diagnostics, &report, "another build is using this folder");
}

const char *compilation_name_of(const Compilation *compilation, Arena *arena, const char *path) {
    return path ? path_relative(arena, compilation->absolute_folder, os_absolute_path(arena, path)) : NULL;
}

const Bytes *compilation_override(const Compilation *compilation, Arena *arena, const char *path) {
    const char *name =
        compilation->overrides.count > 0 ? compilation_name_of(compilation, arena, path) : NULL;
    return name ? string_map_get(&compilation->overrides, name) : NULL;
}

Unit *compilation_unit(Compilation *compilation, FileRole role, const char *name, const char *path) {
    if (!name || !path) {
        return NULL;
    }
    Unit *unit = string_map_get(&compilation->units_by_name[role], name);
    if (unit) {
        return unit;
    }
    Arena *arena = &compilation->arena;
    unit = arena_allocate(arena, 1, sizeof *unit);
    if (!unit) {
        return NULL;
    }
    unit_init(unit, role, name, path);
    unit->override = string_map_get(&compilation->overrides, name);
    unit->generator = string_map_get(&compilation->generators, name);
    bool added = LIST_ADD(arena, &compilation->units, unit) &&
                 string_map_put(arena, &compilation->units_by_name[role], name, unit);
    return added ? unit : NULL;
}

static void pass_on(void *context, const Diagnostic *diagnostic) {
    const Compilation *compilation = context;
    diagnostic_sink_send(compilation->callers_sink, diagnostic);
}

static bool find_role_of_root(Compilation *compilation, FileRole *role) {
    const char *path = compilation->options->path;
    FileKind kind = FILE_PROJECT;
    if (compilation->options->write_packs || compilation->options->is_project ||
        file_kind_of_path(path, &kind)) {
        *role = role_of_kind(kind);
        return true;
    }
    *role = FILE_ROLE_SCRIPT;
    return path_has_extension(path, "lua") ||
           diagnose_file(&compilation->diagnostics, &rule_not_a_source, path,
                         "this is not a TOF, TSF, TLF, TPF, TBF or Lua file");
}

static bool note_overrides(Compilation *compilation) {
    Arena *arena = &compilation->arena;
    for (size_t index = 0; index < compilation->options->override_count; index++) {
        const SourceOverride *override = &compilation->options->overrides[index];
        const char *name = compilation_name_of(compilation, arena, override->path);
        Bytes *bytes = arena_copy(arena, &override->bytes, sizeof *bytes);
        if (!name || !bytes || !string_map_put(arena, &compilation->overrides, name, bytes)) {
            return false;
        }
    }
    return true;
}

static bool add_roots(Compilation *compilation, FileRole role) {
    Arena *arena = &compilation->arena;
    const char *path = path_normalize(arena, compilation->options->path);
    const char *project = role == FILE_ROLE_PROJECT || !path ? path : locate_project_of(arena, path);
    compilation->folder = path_folder(arena, project ? project : path);
    if (!compilation->folder) {
        return false;
    }
    compilation->locator.origin = compilation->folder;
    compilation->absolute_folder = os_absolute_path(arena, compilation->folder);
    if (!compilation->absolute_folder) {
        return !arena->failed && diagnose_system(&compilation->diagnostics, "find", path, ENOENT);
    }
    if (!note_overrides(compilation)) {
        return false;
    }
    compilation->root =
        compilation_unit(compilation, role, compilation_name_of(compilation, arena, path), path);
    if (project) {
        compilation->project = compilation_unit(compilation, FILE_ROLE_PROJECT, path_name(project), project);
    }
    if (compilation->project && compilation->project != compilation->root) {
        compilation->project->shallow = true;
        compilation->project->quiet = true;
    }
    return compilation->root && !arena->failed;
}

bool compilation_open(Compilation *compilation, const CompileOptions *options, CompileResult *result,
                      const Diagnostics *diagnostics) {
    *compilation = (Compilation){
        .options = options,
        .result = result,
        .sink = {.receive = pass_on, .context = compilation},
        .callers_sink = diagnostics->sink,
        .diagnostics = {.sink = &compilation->sink, .code = CODE_D2},
        .arena = {.sink = &compilation->sink},
        .locator = {.arena = &compilation->arena},
        .lock = {.descriptor = -1},
    };
    FileRole role;
    if (!find_role_of_root(compilation, &role) || !add_roots(compilation, role)) {
        return false;
    }
    int worker_count = options->thread_count > 0 ? options->thread_count : os_processor_count();
    compilation->workers = arena_allocate(&compilation->arena, (size_t)worker_count, sizeof(Worker));
    if (!compilation->workers) {
        return false;
    }
    compilation->worker_count = worker_count;
    return !options->write_packs ||
           compilation_lock_folder(compilation, compilation->folder, &compilation->lock);
}

void compilation_close(Compilation *compilation) {
    (void)os_close(&compilation->lock);
    for (int index = 0; index < compilation->worker_count; index++) {
        Worker *worker = &compilation->workers[index];
        buffer_free(&worker->file);
        buffer_free(&worker->product);
        compressor_close(worker->compressor);
    }
    for (size_t index = 0; index < compilation->units.count; index++) {
        unit_free(compilation->units.items[index]);
    }
    arena_free(&compilation->arena);
}

Compressor *worker_compressor(const Compilation *compilation, Worker *worker,
                              const Diagnostics *diagnostics) {
    if (!worker->compressor) {
        worker->compressor = compressor_open(compilation->options->release, diagnostics);
    }
    return worker->compressor;
}

typedef struct {
    Compilation *compilation;
    const char *activity;
    UnitList units;
    UnitTask *task;
} Batch;

static void run_task(void *context, size_t index, int worker) {
    const Batch *batch = context;
    if (compilation_is_interrupted(batch->compilation)) {
        return;
    }
    if (worker == 0) {
        compilation_show_progress(batch->compilation, batch->activity, index, batch->units.count);
    }
    batch->task(batch->compilation, batch->units.items[index], &batch->compilation->workers[worker]);
}

static int compare_largest_first(const void *first, const void *second) {
    uint64_t one = (*(Unit *const *)first)->file.info.size;
    uint64_t other = (*(Unit *const *)second)->file.info.size;
    return (one < other) - (one > other);
}

bool compilation_run_tasks(Compilation *compilation, const char *activity, UnitList units, UnitTask *task) {
    if (units.count == 0) {
        return compilation_goes_on(compilation);
    }
    units.items = (Unit **)arena_copy(&compilation->arena, (void *)units.items, units.count * sizeof(Unit *));
    if (!units.items) {
        return false;
    }
    sort_stably((void *)units.items, units.count, sizeof(Unit *), compare_largest_first);
    Batch batch = {compilation, activity, units, task};
    parallel_for(compilation->worker_count, units.count, run_task, &batch);
    return compilation_goes_on(compilation);
}
