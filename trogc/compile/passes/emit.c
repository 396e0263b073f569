/* The emit pass. Every pack that has changed is written beside its place and flushed before the first is
 * renamed, so a failure leaves all the old packs, and a kill leaves each one whole. */
#include <errno.h>
#include <string.h>

#include "base/number.h"
#include "base/path.h"
#include "base/platform/threads.h"
#include "formats/pack/reader.h"
#include "trogc/compile/cache/cache.h"
#include "trogc/compile/cache/products.h"
#include "trogc/compile/passes/cook.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/passes/plan.h"
#include "trogc/compile/state/walk.h"
#include "trogc/project/locate.h"

enum {
    /* Each takes two descriptors, and a system may allow as few as 256. */
    MOST_OPEN_PACKS = 32
};

typedef struct {
    BuiltPack built;
    PackPlan plan;
    FileState old_file;
    bool outdated;
    FileWriter writer;
    FileState new_file;
    DiagnosticList records;
    bool written;
} PackJob;

typedef struct {
    Compilation *compilation;
    const char *name; /* the project's */
    const char *folder;
    OsFile lock;
    int level_count;
    PackJob *jobs;
    size_t job_count;
} Emission;

static bool open_folder(Emission *emission) {
    Compilation *compilation = emission->compilation;
    const CompileOptions *options = compilation->options;
    Arena *arena = &compilation->arena;
    const char *parent =
        options->output_root ? path_join(arena, options->output_root, emission->name) : compilation->folder;
    emission->folder = options->pack_folder ? options->pack_folder : path_join(arena, parent, "Bin");
    if (!emission->folder) {
        return false;
    }
    int error = os_make_folders(emission->folder);
    if (error != 0) {
        return diagnose_system(&compilation->diagnostics, "create the folder", emission->folder, error);
    }
    /* The project's own folder is locked already. */
    FileState packs = file_state_take(NULL, emission->folder);
    FileState project = file_state_take(NULL, compilation->folder);
    return (packs.info.inode == project.info.inode && packs.info.device == project.info.device) ||
           compilation_lock_folder(compilation, emission->folder, &emission->lock);
}

/* The cache holds, under a plan's key, the hash of the pack that it gave. */
static bool is_up_to_date(const Compilation *compilation, PackJob *job) {
    Buffer *known = &compilation->workers[0].product;
    return !job->plan.transient && build_cache_get(compilation->cache, job->plan.key, known) &&
           file_state_hash(&job->old_file) == 0 &&
           bytes_equal(buffer_bytes(known), (Bytes){(const uint8_t *)&job->old_file.hash, sizeof(Hash)});
}

static bool plan_jobs(Emission *emission) {
    Compilation *compilation = emission->compilation;
    int only_level = compilation->options->level;
    size_t count = only_level > 0 ? 1 : (size_t)emission->level_count;
    Manifest shared;
    emission->jobs = arena_allocate(&compilation->arena, count, sizeof(PackJob));
    if (!emission->jobs || !plan_project(compilation, &shared)) {
        return false;
    }
    while (emission->job_count < count) {
        PackJob *job = &emission->jobs[emission->job_count++];
        diagnostic_list_init(&job->records);
        job->built.level = only_level > 0 ? only_level : (int)emission->job_count;
        job->built.path =
            pack_path(&compilation->result->arena, emission->folder, emission->name, job->built.level);
        if (!job->built.path || !plan_pack(compilation, &shared, job->built.level, &job->plan)) {
            return false;
        }
        job->old_file = file_state_take(&compilation->stamps, job->built.path);
        job->built.size = job->old_file.info.size;
        job->outdated = !is_up_to_date(compilation, job);
    }
    return true;
}

static bool follows_nothing(const Reference *reference) {
    (void)reference;
    return false;
}

static bool fetch_chunks(const Emission *emission) {
    Walk needed = walk_begin(emission->compilation, &emission->compilation->arena, follows_nothing);
    for (size_t number = 0; number < emission->job_count; number++) {
        const PackJob *job = &emission->jobs[number];
        for (size_t index = 0; job->outdated && index < job->plan.units.count; index++) {
            walk_from(&needed, job->plan.units.items[index]);
        }
    }
    return compilation_goes_on(emission->compilation) &&
           cook_fetch_chunks(emission->compilation, needed.units);
}

static bool write_job(PackJob *job, Compressor *compressor, const Diagnostics *diagnostics) {
    if (!file_writer_open(&job->writer, job->built.path, diagnostics) ||
        !plan_write(&job->plan, compressor, &job->writer, &job->built.size, diagnostics)) {
        return false;
    }
    job->new_file = file_state_take_written(job->writer.file, job->writer.temporary_path);
    int error = file_state_hash(&job->new_file);
    if (error != 0) {
        return diagnose_system(diagnostics, "read back", job->built.path, error);
    }
    /* An edit to a comment gives the same bytes, and so does a build without its cache. */
    job->built.rewritten = job->old_file.info.size != job->built.size ||
                           file_state_hash(&job->old_file) != 0 ||
                           !hash_equal(job->old_file.hash, job->new_file.hash);
    return !job->built.rewritten || file_writer_flush(&job->writer, diagnostics);
}

/* Task 0 fills the cache while the others wait for the disk. */
static void run_emit_task(void *context, size_t index, int worker) {
    const Emission *emission = context;
    Compilation *compilation = emission->compilation;
    PackJob *job = index > 0 ? &emission->jobs[index - 1] : NULL;
    if (!job) {
        products_store(compilation);
    } else if (job->outdated && !compilation_is_interrupted(compilation)) {
        Diagnostics diagnostics = diagnostic_list_scope(&job->records, CODE_D3);
        Compressor *compressor = worker_compressor(compilation, &compilation->workers[worker], &diagnostics);
        job->written = compressor && write_job(job, compressor, &diagnostics);
        if (!job->written || !job->built.rewritten) {
            file_writer_close(&job->writer);
        } else if (index > MOST_OPEN_PACKS) {
            file_writer_park(&job->writer);
        }
    }
}

static bool write_jobs(Emission *emission) {
    Compilation *compilation = emission->compilation;
    compilation_show_progress(compilation, "Linking", 0, 0);
    parallel_for(compilation->worker_count, emission->job_count + 1, run_emit_task, emission);
    compilation_show_progress(compilation, NULL, 0, 0);
    for (size_t index = 0; index < emission->job_count; index++) {
        const PackJob *job = &emission->jobs[index];
        diagnostic_list_replay(&job->records, &compilation->diagnostics);
        if (job->outdated && !job->written) {
            return false;
        }
    }
    return compilation_goes_on(compilation);
}

static void remember(Compilation *compilation, const PackJob *job) {
    if (job->outdated && !job->plan.transient) {
        Buffer bytes = {0};
        buffer_append(&bytes, &job->new_file.hash, sizeof job->new_file.hash);
        build_cache_put(compilation->cache, job->plan.key, &bytes);
        buffer_free(&bytes);
    }
    LIST_ADD(&compilation->arena, &compilation->outputs,
             job->built.rewritten ? file_state_follow_rename(job->new_file, job->built.path) : job->old_file);
}

static bool commit_jobs(const Emission *emission) {
    Compilation *compilation = emission->compilation;
    CompileResult *result = compilation->result;
    BuiltPack *packs = arena_allocate(&result->arena, emission->job_count, sizeof *packs);
    result->packs.items = packs;
    for (size_t index = 0; packs && index < emission->job_count; index++) {
        PackJob *job = &emission->jobs[index];
        /* The task's own records have been replayed by now. */
        job->writer.arena.sink = &compilation->sink;
        if (job->built.rewritten && !file_writer_commit(&job->writer, &compilation->diagnostics)) {
            return false;
        }
        packs[result->packs.count++] = job->built;
    }
    for (size_t index = 0; packs && index < emission->job_count; index++) {
        remember(compilation, &emission->jobs[index]);
    }
    return packs && !compilation->arena.failed;
}

/* N for "<project>_L<N><ending>", or else 0. */
static int64_t level_of_file(const char *name, const char *project, const char *ending) {
    size_t start = strlen(project) + strlen("_L");
    int64_t level = 0;
    bool matches = string_starts_with(name, project) && string_starts_with(name + strlen(project), "_L") &&
                   string_ends_with(name + start, ending) && name[start] >= '1' && name[start] <= '9' &&
                   number_parse_integer(name + start, strlen(name + start) - strlen(ending), &level);
    return matches ? level : 0;
}

/* Whether the file is a pack that a build left here under the project's earlier name. Any other folder may
 * hold several games, and a pack that the user has renamed is theirs. */
static bool has_earlier_name(const Emission *emission, const char *name) {
    Compilation *compilation = emission->compilation;
    Arena *arena = &compilation->arena;
    if (compilation->options->pack_folder || compilation->options->output_root ||
        !string_ends_with(name, ".TBF") || level_of_file(name, emission->name, ".TBF") > 0 ||
        os_is_symlink(emission->folder) || locate_count_projects(arena, compilation->folder) != 1) {
        return false;
    }
    const char *path = path_join(arena, emission->folder, name);
    Pack *pack = path ? pack_open(path, &(Diagnostics){.sink = &(DiagnosticSink){0}}) : NULL;
    bool has = pack && level_of_file(name, pack_manifest(pack)->project->name, ".TBF") > 0;
    pack_close(pack);
    return has;
}

/* The packs of levels that are gone or of an earlier name, and what a killed build left. The folder's lock is
 * held. */
static bool remove_leftovers(const Emission *emission) {
    Compilation *compilation = emission->compilation;
    StringList names = {0};
    int error = os_list_folder(&compilation->arena, emission->folder, &names);
    if (error != 0) {
        return !compilation->arena.failed &&
               diagnose_system(&compilation->diagnostics, "list", emission->folder, error);
    }
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        bool is_leftover =
            level_of_file(name, emission->name, ".TBF") > emission->level_count ||
            has_earlier_name(emission, name) ||
            (name[0] == '.' && level_of_file(name + 1, emission->name, ".TBF" FILE_WRITER_SUFFIX) > 0);
        const char *path = is_leftover ? path_join(&compilation->arena, emission->folder, name) : NULL;
        error = path ? os_remove(path) : 0;
        if (error != 0 && error != ENOENT) {
            return diagnose_system(&compilation->diagnostics, "remove", path, error);
        }
    }
    return !compilation->arena.failed;
}

bool emit_pass(Compilation *compilation) {
    Emission emission = {.compilation = compilation,
                         .name = unit_title(compilation->project),
                         .lock = {.descriptor = -1},
                         .level_count = (int)compilation->project->facts.of[FACT_LISTED].count};
    bool emitted = open_folder(&emission) && plan_jobs(&emission) && fetch_chunks(&emission) &&
                   write_jobs(&emission) && commit_jobs(&emission);
    for (size_t index = 0; index < emission.job_count; index++) {
        file_writer_close(&emission.jobs[index].writer);
        diagnostic_list_free(&emission.jobs[index].records);
    }
    emitted = emitted && remove_leftovers(&emission);
    (void)os_close(&emission.lock);
    return emitted;
}
