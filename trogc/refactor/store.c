/* Carrying out a plan. Every new text, and a journal of the old ones, reaches the disk before the first file
 * is replaced. What is left to fail is a rename within a folder, and the journal then takes the rest back. */
#include "trogc/refactor/plan.h"

#include <assert.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "formats/rules/upgrade.h"
#include "trogc/refactor/journal.h"

static bool is_unchanged(const ProjectFile *file, const Diagnostics *diagnostics) {
    Buffer now = {0};
    int error = os_read_file(file->path, TROG_MAX_TEXT_BYTES, &now);
    bool is_same = bytes_equal(buffer_bytes(&now), file->bytes);
    buffer_free(&now);
    if (error) {
        return diagnose_system(diagnostics, "read", file->path, error);
    }
    return is_same || diagnose_file(diagnostics, &rule_changed_on_disk, file->path,
                                    "the file changed after it was read");
}

static bool prepare(FileWriter *writer, const Rewrite *rewrite, const Diagnostics *diagnostics) {
    if (!file_writer_open(writer, rewrite->file->path, diagnostics) ||
        !is_unchanged(rewrite->file, diagnostics) ||
        !file_writer_write(writer, rewrite->bytes, diagnostics) || !file_writer_flush(writer, diagnostics)) {
        return false;
    }
    file_writer_park(writer);
    return true;
}

static bool move_file(const Plan *plan, Move move) {
    const char *folder = path_folder(plan->arena, move.to);
    const char *existing = folder;
    while (existing && !os_exists(existing)) {
        existing = path_folder(plan->arena, existing);
    }
    if (!existing) {
        return false;
    }
    int error = os_make_folders(folder);
    error = error ? error : os_rename(move.from, move.to);
    for (; error && folder && !string_equal(folder, existing); folder = path_folder(plan->arena, folder)) {
        (void)os_remove(folder);
    }
    return !error || diagnose_system(plan->diagnostics, "move", move.from, error);
}

bool plan_store(const Plan *plan) {
    assert(plan->moves.count <= 1);
    const Rewrite *rewrites = plan->rewrites.items;
    size_t count = plan->rewrites.count;
    FileWriter *writers = arena_allocate(plan->arena, count + 1, sizeof *writers);
    if (!writers) {
        return false;
    }
    bool succeeded = true;
    for (size_t index = 0; succeeded && index < count; index++) {
        succeeded = prepare(&writers[index], &rewrites[index], plan->diagnostics);
    }
    bool has_journal = succeeded && journal_write(plan);
    succeeded = has_journal;
    for (size_t index = 0; succeeded && index < count; index++) {
        succeeded = file_writer_commit(&writers[index], plan->diagnostics);
    }
    for (size_t index = 0; index < count; index++) {
        file_writer_close(&writers[index]);
    }
    succeeded = succeeded && (plan->moves.count == 0 || move_file(plan, plan->moves.items[0]));
    if (has_journal && !succeeded) {
        size_t undone = 0;
        (void)journal_undo(plan->arena, plan->symbols->folder, &undone, plan->diagnostics);
    }
    return succeeded && journal_finish(plan);
}
