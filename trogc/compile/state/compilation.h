/* The state of one run of the compiler, which every pass shares. */
#ifndef TROGC_COMPILE_STATE_COMPILATION_H
#define TROGC_COMPILE_STATE_COMPILATION_H

#include "formats/pack/writer.h"
#include "trogc/compile/state/options.h"
#include "trogc/compile/state/unit.h"
#include "trogc/project/locate.h"

/* What one thread reuses from task to task. */
typedef struct {
    Buffer file;
    Buffer product;
    Compressor *compressor;
} Worker;

typedef struct {
    const CompileOptions *options;
    CompileResult *result;
    DiagnosticSink sink; /* counts this run's records, and passes them on */
    DiagnosticSink *callers_sink;
    Diagnostics diagnostics;
    Arena arena; /* not for tasks */

    const char *folder; /* the project's; for a file outside any, its own */
    const char *absolute_folder;
    OsFile lock;
    struct BuildCache *cache;
    Hash compiler_key;
    Stamps stamps;
    LIST_OF(FileState) outputs;
    Worker *workers;
    int worker_count;

    UnitList units; /* all, as they were found */
    StringMap units_by_name[FILE_ROLE_COUNT];
    StringMap overrides;     /* name to Bytes */
    StringMap generators;    /* a generated file's name to its Unit */
    StringMap sources;       /* path to SourceFile, for excerpts */
    StringMap object_faults; /* a place in a TOF with its message, to the Unit that reported it */
    size_t names_offered;    /* for "did you mean" */
    Locator locator;
    StringMap scripts_by_folder;      /* to a StringList, for computed names */
    LIST_OF(FileState) watched_paths; /* besides the units: where a new file could change what a name means */
    StringMap watched;
    Unit *root;
    Unit *project;  /* NULL for a file outside any project */
    UnitList order; /* those that the root leads to, depth first */
    size_t walk_count;
    bool resolve_again;
    bool has_doubted_names; /* the check pass has left some that seem wrong to the flow pass */
    bool past_memory_limit; /* so no image or sound is decoded */
} Compilation;

/* Close it whatever the result. It may not move once it is open. */
bool compilation_open(Compilation *compilation, const CompileOptions *options, CompileResult *result,
                      const Diagnostics *diagnostics);
void compilation_close(Compilation *compilation);
/* False once the run is interrupted or out of memory. */
bool compilation_goes_on(const Compilation *compilation);
bool compilation_is_interrupted(const Compilation *compilation);
/* Whether every file of a project is in view, so that "nothing needs this" can be known. */
bool compilation_is_whole(const Compilation *compilation);
/* Whether the flow pass has findings to give in this run. */
bool compilation_follows_values(const Compilation *compilation);
void compilation_show_progress(const Compilation *compilation, const char *activity, size_t done,
                               size_t total);
/* A scope that reports into the list, under the project's edition. */
Diagnostics compilation_scope(const Compilation *compilation, DiagnosticList *list, ErrorCode code);
/* Locks a folder against other builds. Waits a while for one that holds it, then reports C1. */
bool compilation_lock_folder(Compilation *compilation, const char *folder, OsFile *lock);

/* The name from the project's folder of a path that the programs can open. */
const char *compilation_name_of(const Compilation *compilation, Arena *arena, const char *path);
/* The bytes that stand in for the file at such a path, or NULL. */
const Bytes *compilation_override(const Compilation *compilation, Arena *arena, const char *path);
/* Finds or adds a unit. NULL if memory ran out, or an argument is NULL. */
Unit *compilation_unit(Compilation *compilation, FileRole role, const char *name, const char *path);

typedef void UnitTask(Compilation *compilation, Unit *unit, Worker *worker);

/* Runs a task for each unit, on all threads, the largest files first. */
bool compilation_run_tasks(Compilation *compilation, const char *activity, UnitList units, UnitTask *task);
/* The worker's compressor, which is opened when it is first needed. */
Compressor *worker_compressor(const Compilation *compilation, Worker *worker, const Diagnostics *diagnostics);

#endif
