/* Carrying out a plan. Every new text reaches the disk before the first file is replaced, so what is left to
 * fail is a rename within a folder; after such a failure the files that were replaced are written back. */
#include "trogc/refactor/plan.h"

#include <assert.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "formats/rules/upgrade.h"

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
    size_t tried = 0;
    for (; succeeded && tried < count; tried++) {
        succeeded = file_writer_commit(&writers[tried], plan->diagnostics);
    }
    for (size_t index = 0; index < count; index++) {
        file_writer_close(&writers[index]);
    }
    succeeded = succeeded && (plan->moves.count == 0 || move_file(plan, plan->moves.items[0]));
    for (size_t index = 0; !succeeded && index < tried; index++) {
        const ProjectFile *file = rewrites[index].file;
        if (!is_unchanged(file, UNHEARD)) {
            (void)file_write(file->path, file->bytes, plan->diagnostics);
        }
    }
    return succeeded;
}
