/* Two plans are made: one from the files as they are saved, which goes to the disk, and one from the drafts.
 * So unsaved changes stay unsaved, and the project builds whether they are later saved or discarded. */
#include "editor/refactoring.h"

#include "base/path.h"
#include "base/strings.h"
#include "formats/rules/refactor.h"
#include "trogc/refactor/journal.h"

typedef struct {
    Workspace *workspace;
    Arena *arena;
    Refactoring change;
    const Diagnostics *diagnostics;
} Job;

static bool differs_from_disk(const Draft *draft) {
    return draft->in_conflict || !hash_equal(draft->text_hash, draft->disk_hash);
}

static Symbols *open_symbols(const Workspace *workspace, Arena *arena, bool with_drafts,
                             const Diagnostics *diagnostics) {
    LIST_OF(SourceOverride) overrides = {0};
    for (const Draft *draft = workspace->drafts; draft && with_drafts; draft = draft->next) {
        if (differs_from_disk(draft)) {
            LIST_ADD(arena, &overrides, (SourceOverride){draft->path, draft_text(draft)});
        }
    }
    const char *path = path_join(arena, workspace->folder.path, workspace->folder.project_name);
    SymbolOptions options = {path, overrides.items, overrides.count, .lists_foreign_paths = true};
    return arena->failed ? NULL : symbols_open(options, diagnostics);
}

Symbols *refactoring_open_symbols(const Workspace *workspace, Arena *arena, const Diagnostics *diagnostics) {
    return open_symbols(workspace, arena, true, diagnostics);
}

static bool stays_in_project(const Job *job, const Plan *plan) {
    const ProjectFolder *folder = &job->workspace->folder;
    for (size_t index = 0; index < plan->rewrites.count; index++) {
        const char *path = plan->rewrites.items[index].file->path;
        if (!folder_resolve(folder, job->arena, path_relative(job->arena, folder->path, path))) {
            return diagnose_file(job->diagnostics, &rule_cannot_change, path,
                                 "%s would have to change, and lies outside the project; use `trogc %s`",
                                 path, job->change.kind == SYMBOL_PATH ? "move" : "rename");
        }
    }
    return true;
}

static bool make_plan(const Job *job, Plan *plan) {
    Refactoring change = job->change;
    if (!plan->symbols) {
        return false;
    }
    if (change.kind != SYMBOL_PATH) {
        return plan_rename(plan, &(Occurrence){change.kind, .name = change.from}, change.to) &&
               stays_in_project(job, plan);
    }
    const char *folder = job->workspace->folder.path;
    Move move = {path_join(job->arena, folder, change.from), path_join(job->arena, folder, change.to)};
    MoveList moves = {0};
    return move.from && move.to && LIST_ADD(job->arena, &moves, move) && plan_move(plan, moves) &&
           stays_in_project(job, plan);
}

static const Rewrite *rewrite_of(const Plan *plan, const Draft *draft) {
    for (size_t index = 0; index < plan->rewrites.count; index++) {
        if (string_equal(plan->rewrites.items[index].file->path, draft->path)) {
            return &plan->rewrites.items[index];
        }
    }
    return NULL;
}

static const char *describe(const Job *job, const char *from, const char *to) {
    return arena_format(job->arena, "%s\n%s\n%s", symbol_kind_word(job->change.kind), from, to);
}

/* A change that takes back the draft's last step, or repeats the one that was undone, crosses that step. The
 * steps beyond it then hold the names that the project has again. */
static bool follow_in_history(const Job *job, Draft *draft, const Rewrite *rewrite) {
    Refactoring change = job->change;
    const char *forwards = describe(job, change.from, change.to);
    const char *backwards = describe(job, change.to, change.from);
    if (!forwards || !backwards) {
        return false;
    }
    if (string_equal(history_refactoring(&draft->history, false), backwards)) {
        return draft_travel(draft, false, job->diagnostics);
    }
    if (string_equal(history_refactoring(&draft->history, true), forwards)) {
        return draft_travel(draft, true, job->diagnostics);
    }
    if (!rewrite || bytes_equal(rewrite->bytes, draft_text(draft))) {
        return true;
    }
    const char *label = arena_format(job->arena, "%s %s", change.kind == SYMBOL_PATH ? "Move" : "Rename",
                                     path_name(change.from));
    return label && draft_replace(draft, label, rewrite->bytes, job->diagnostics) &&
           (history_mark_refactoring(&draft->history, forwards) || diagnose_out_of_memory(job->diagnostics));
}

/* A draft in conflict stays so. */
static bool follow_text(const Job *job, Draft *draft, const Plan *saved, const Plan *unsaved) {
    const Rewrite *on_disk = rewrite_of(saved, draft);
    const Rewrite *in_draft = rewrite_of(unsaved, draft);
    bool was_saved = !draft_is_dirty(draft);
    bool followed = follow_in_history(job, draft, in_draft);
    if (on_disk && hash_equal(hash_bytes(on_disk->file->bytes), draft->disk_hash)) {
        draft->disk_hash = hash_bytes(on_disk->bytes);
        draft->stored_hash = was_saved && in_draft ? hash_bytes(in_draft->bytes) : draft->disk_hash;
    }
    return followed;
}

/* NULL if the move leaves the file where it is. */
static const char *name_after_move(const Job *job, Arena *arena, const char *name) {
    const char *rest = job->change.kind == SYMBOL_PATH ? path_below(job->change.from, name) : NULL;
    return rest ? arena_format(arena, "%s%s", job->change.to, rest) : NULL;
}

static bool follow(const Job *job, const Plan *saved, const Plan *unsaved) {
    Workspace *workspace = job->workspace;
    bool followed = true;
    for (Draft *draft = workspace->drafts; draft; draft = draft->next) {
        followed &= follow_text(job, draft, saved, unsaved);
        const char *name = name_after_move(job, job->arena, draft->name);
        followed &= workspace_keep_as(workspace, draft, name ? name : draft->name, job->diagnostics);
    }
    const char *project_name = name_after_move(job, &workspace->arena, workspace->folder.project_name);
    workspace->folder.project_name = project_name ? project_name : workspace->folder.project_name;
    return followed;
}

static bool plan_and_store(const Job *job, bool is_trial) {
    bool has_unsaved = false;
    for (Draft *draft = job->workspace->drafts; draft; draft = draft->next) {
        draft_follow_disk(draft);
        has_unsaved |= differs_from_disk(draft);
    }
    Symbols *edited = open_symbols(job->workspace, job->arena, true, job->diagnostics);
    Plan unsaved = {job->arena, edited, job->diagnostics, .is_forced = false};
    bool succeeded = make_plan(job, &unsaved);
    Plan saved = unsaved;
    Symbols *stored = NULL;
    if (succeeded && has_unsaved) {
        stored = open_symbols(job->workspace, job->arena, false, job->diagnostics);
        saved = (Plan){job->arena, stored, UNHEARD, .is_forced = false};
        succeeded = make_plan(job, &saved) ||
                    diagnose(job->diagnostics, &rule_cannot_change, (Span){0},
                             "the files as they were last saved do not allow it; save them all first");
        saved.diagnostics = job->diagnostics;
    }
    succeeded = succeeded && (is_trial || (plan_store(&saved) && follow(job, &saved, &unsaved)));
    symbols_close(stored);
    symbols_close(edited);
    return succeeded;
}

bool refactoring_apply(Workspace *workspace, Arena *arena, Refactoring change, bool is_trial,
                       const Diagnostics *diagnostics) {
    FileWriter lock = {0};
    size_t put_back = 0;
    bool succeeded = (is_trial || (journal_lock(&lock, arena, workspace->folder.path, diagnostics) &&
                                   journal_undo(arena, workspace->folder.path, &put_back, diagnostics))) &&
                     plan_and_store(&(Job){workspace, arena, change, diagnostics}, is_trial);
    file_writer_close(&lock);
    return succeeded;
}
