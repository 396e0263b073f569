/* A journal holds its version, then the path that is moved or "", then for each file its path, the hash of
 * its new text, and its old text. Paths lead from the project's folder, unless that is what moves. */
#include "trogc/refactor/journal.h"

#include <errno.h>

#include "base/limits.h"
#include "base/path.h"
#include "formats/rules/refactor.h"

#define LOCK_NAME "rename or move" /* never committed: its temporary file is the lock */

enum {
    JOURNAL_VERSION = 1
};

typedef struct {
    const char *path;
    Hash new_hash;
    Bytes old_bytes;
} Entry;

typedef struct {
    const char *moved; /* NULL if nothing is */
    LIST_OF(Entry) entries;
} Journal;

bool journal_lock(FileWriter *lock, Arena *arena, const char *folder, const Diagnostics *diagnostics) {
    *lock = (FileWriter){0};
    const char *path = path_join(arena, folder, LOCK_NAME);
    return path && file_writer_open(lock, path, diagnostics);
}

static void write_path(const Plan *plan, Buffer *bytes, const char *path) {
    const char *relative = path ? path_relative(plan->arena, plan->symbols->folder, path) : "";
    bytes->failed |= !relative;
    buffer_write_sized_text(bytes, relative ? relative : "");
}

/* Where the project's folder will be, if the plan moves it; otherwise NULL. */
static const char *moved_folder(const Plan *plan) {
    const char *rest =
        plan->moves.count > 0 ? path_below(plan->moves.items[0].from, plan->symbols->folder) : NULL;
    return rest ? arena_format(plan->arena, "%s%s", plan->moves.items[0].to, rest) : NULL;
}

bool journal_write(const Plan *plan) {
    Buffer bytes = {0};
    buffer_write_u8(&bytes, JOURNAL_VERSION);
    if (moved_folder(plan)) {
        buffer_write_sized_text(&bytes, plan->moves.items[0].from);
    } else {
        write_path(plan, &bytes, plan->moves.count > 0 ? plan->moves.items[0].from : NULL);
    }
    for (size_t index = 0; index < plan->rewrites.count; index++) {
        const Rewrite *rewrite = &plan->rewrites.items[index];
        Hash hash = hash_bytes(rewrite->bytes);
        write_path(plan, &bytes, rewrite->file->path);
        buffer_write_u64(&bytes, hash.low);
        buffer_write_u64(&bytes, hash.high);
        buffer_write_sized(&bytes, rewrite->file->bytes.data, rewrite->file->bytes.size);
    }
    const char *path = path_join(plan->arena, plan->symbols->folder, PROJECT_JOURNAL);
    bool written = bytes.failed ? diagnose_out_of_memory(plan->diagnostics)
                                : path && file_write(path, buffer_bytes(&bytes), plan->diagnostics);
    buffer_free(&bytes);
    return written;
}

static bool journal_remove(Arena *arena, const char *folder, const Diagnostics *diagnostics) {
    const char *path = path_join(arena, folder, PROJECT_JOURNAL);
    int error = path ? os_remove(path) : 0;
    return path && (!error || diagnose_system(diagnostics, "remove", path, error));
}

bool journal_finish(const Plan *plan) {
    const char *moved = moved_folder(plan);
    const char *lock = path_join(plan->arena, moved, "." LOCK_NAME FILE_WRITER_SUFFIX);
    if (lock) {
        (void)os_remove(lock);
    }
    return journal_remove(plan->arena, moved ? moved : plan->symbols->folder, plan->diagnostics);
}

static const char *read_path(Arena *arena, const char *folder, Cursor *cursor) {
    Bytes text = cursor_read_sized(cursor);
    return text.size > 0
               ? path_join(arena, folder, arena_substring(arena, (const char *)text.data, text.size))
               : NULL;
}

static bool decode(Arena *arena, const char *folder, Bytes bytes, Journal *journal) {
    Cursor cursor = {.bytes = bytes};
    cursor.failed |= cursor_read_u8(&cursor) != JOURNAL_VERSION;
    journal->moved = read_path(arena, folder, &cursor);
    while (!cursor.failed && cursor_left(&cursor) > 0) {
        Entry entry = {.path = read_path(arena, folder, &cursor)};
        entry.new_hash.low = cursor_read_u64(&cursor);
        entry.new_hash.high = cursor_read_u64(&cursor);
        entry.old_bytes = cursor_read_sized(&cursor);
        /* A journal can come with someone else's project, so it gets no more reach than a rename has. */
        cursor.failed |=
            !entry.path || !symbols_may_read(entry.path) || !LIST_ADD(arena, &journal->entries, entry);
    }
    return !cursor.failed;
}

static bool undo_entry(const Entry *entry, size_t *count, const Diagnostics *diagnostics) {
    Buffer now = {0};
    int error = os_read_file(entry->path, TROG_MAX_TEXT_BYTES, &now);
    bool is_old = !error && bytes_equal(buffer_bytes(&now), entry->old_bytes);
    bool is_new = !error && hash_equal(hash_bytes(buffer_bytes(&now)), entry->new_hash);
    buffer_free(&now);
    if (error && error != ENOENT) {
        return diagnose_system(diagnostics, "read", entry->path, error);
    }
    if (!is_old && !is_new) {
        diagnose_file(diagnostics, &rule_unfinished_change, entry->path,
                      "this file has changed since a rename or move was cut short, so it stays as it is");
        return true;
    }
    *count += !is_old;
    return is_old || file_write(entry->path, entry->old_bytes, diagnostics);
}

static bool undo(const Journal *journal, size_t *count, const Diagnostics *diagnostics) {
    /* The move comes last, so after it nothing was left to do. */
    bool was_finished = journal->moved && !os_exists(journal->moved);
    bool undone = true;
    for (size_t index = 0; !was_finished && index < journal->entries.count; index++) {
        undone &= undo_entry(&journal->entries.items[index], count, diagnostics);
    }
    return undone;
}

bool journal_undo(Arena *arena, const char *folder, size_t *count, const Diagnostics *diagnostics) {
    *count = 0;
    const char *path = path_join(arena, folder, PROJECT_JOURNAL);
    if (!path || !os_exists(path)) {
        return path != NULL;
    }
    Buffer bytes = {0};
    Journal journal = {0};
    int error = os_read_file(path, INT32_MAX, &bytes);
    bool undone = false;
    if (error) {
        diagnose_system(diagnostics, "read", path, error);
    } else if (decode(arena, folder, buffer_bytes(&bytes), &journal)) {
        undone = undo(&journal, count, diagnostics) && journal_remove(arena, folder, diagnostics);
    } else {
        diagnose_file(diagnostics, &rule_cannot_change, path,
                      "this record of an unfinished rename or move is damaged; delete it to go on");
    }
    buffer_free(&bytes);
    return undone;
}
