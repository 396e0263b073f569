/* Unsaved work that outlives the editor. A recovery file holds a draft's name, the hash of the file that it
 * was made from, and its text. */
#include <inttypes.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "editor/workspace.h"

#define RECOVERY_EXTENSION "draft"

static const char *recovery_path(const Workspace *workspace, Arena *arena, const Draft *draft) {
    return arena_format(arena, "%s/%016" PRIx64 "." RECOVERY_EXTENSION, workspace->recovery_folder,
                        hash_bytes(bytes_of_text(draft->name)).low);
}

void workspace_remove_recovery(const Workspace *workspace, Draft *draft) {
    if (hash_equal(draft->kept_hash, (Hash){0})) {
        return;
    }
    Arena arena = {0};
    const char *path = recovery_path(workspace, &arena, draft);
    if (path && (os_remove(path) == 0 || !os_exists(path))) {
        draft->kept_hash = (Hash){0};
    }
    arena_free(&arena);
}

static bool keep(const Workspace *workspace, Draft *draft, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    Buffer bytes = {0};
    Bytes name = bytes_of_text(draft->name);
    buffer_write_sized(&bytes, name.data, name.size);
    buffer_write_u64(&bytes, draft_known_disk(draft).low);
    buffer_write_u64(&bytes, draft_known_disk(draft).high);
    buffer_write_sized(&bytes, draft_text(draft).data, draft_text(draft).size);
    const char *path = recovery_path(workspace, &arena, draft);
    if (path && os_is_symlink(path)) {
        os_remove(path);
    }
    bool kept =
        path && buffer_check(&bytes, diagnostics) && file_write(path, buffer_bytes(&bytes), diagnostics);
    if (kept) {
        draft->kept_hash = draft->text_hash;
    }
    buffer_free(&bytes);
    arena_free(&arena);
    return kept;
}

/* Anyone may delete .trog at any time, since all else in it can be made again. */
static bool is_kept(const Workspace *workspace, Draft *draft) {
    Arena arena = {0};
    const char *path = recovery_path(workspace, &arena, draft);
    if (path && !os_exists(path)) {
        draft->kept_hash = (Hash){0};
    }
    arena_free(&arena);
    return hash_equal(draft->kept_hash, draft->text_hash);
}

bool workspace_write_recovery(Workspace *workspace, const Diagnostics *diagnostics) {
    bool kept = true;
    for (Draft *draft = workspace->drafts; draft && workspace->recovery_folder; draft = draft->next) {
        if (!draft_is_dirty(draft)) {
            workspace_remove_recovery(workspace, draft);
        } else if (!is_kept(workspace, draft)) {
            kept =
                workspace_renew_lock(workspace, diagnostics) && keep(workspace, draft, diagnostics) && kept;
        }
    }
    return kept;
}

bool workspace_keep_as(Workspace *workspace, Draft *draft, const char *name, const Diagnostics *diagnostics) {
    Arena arena = {0};
    Draft old = *draft;
    const char *path = path_join(&arena, workspace->folder.path, name);
    char *copies[] = {memory_copy_string(name), path ? memory_copy_string(path) : NULL};
    arena_free(&arena);
    if (!copies[0] || !copies[1]) {
        memory_free(copies[0]);
        memory_free(copies[1]);
        return diagnose_out_of_memory(diagnostics);
    }
    draft->name = copies[0];
    draft->path = copies[1];
    draft->kept_hash = (Hash){0};
    /* A failure is reported when the next tick tries again. */
    bool is_needed = draft_is_dirty(draft) && workspace->recovery_folder;
    bool kept = is_needed && workspace_renew_lock(workspace, UNHEARD) && keep(workspace, draft, UNHEARD);
    if (!is_needed || (kept && !string_equal(old.name, draft->name))) {
        workspace_remove_recovery(workspace, &old);
    }
    memory_free(old.name);
    memory_free(old.path);
    return true;
}

/* A file that is not a recovery file is passed over, and left where it is. */
static bool recover(Workspace *workspace, Bytes bytes, const Diagnostics *diagnostics) {
    Cursor cursor = {.bytes = bytes};
    Bytes written_name = cursor_read_sized(&cursor);
    Hash disk_hash = {.low = cursor_read_u64(&cursor)};
    disk_hash.high = cursor_read_u64(&cursor);
    Bytes text = cursor_read_sized(&cursor);
    const char *name = cursor.failed ? NULL
                                     : arena_substring(&workspace->arena, (const char *)written_name.data,
                                                       written_name.size);
    const char *path = folder_resolve(&workspace->folder, &workspace->arena, name);
    FileKind kind;
    if (!path || !draft_kind_of_name(name, &kind) || workspace_find(workspace, name)) {
        return true;
    }
    Draft *draft = draft_open(name, path, kind, true, diagnostics);
    if (!draft) {
        return false;
    }
    workspace_add(workspace, draft);
    if (!draft_replace(draft, "Recover unsaved changes", text, diagnostics)) {
        return false;
    }
    draft->kept_hash = draft->text_hash;
    draft->disk_hash = disk_hash;
    draft_follow_disk(draft);
    return true;
}

bool workspace_recover(Workspace *workspace, const Diagnostics *diagnostics) {
    const char *folder = workspace->recovery_folder;
    StringList names = {0};
    int error = folder && os_is_folder(folder) ? os_list_folder(&workspace->arena, folder, &names) : 0;
    bool recovered = error == 0 || diagnose_system(diagnostics, "list", folder, error);
    for (size_t index = 0; recovered && index < names.count; index++) {
        const char *path = path_join(&workspace->arena, folder, names.items[index]);
        if (path && path_has_extension(path, RECOVERY_EXTENSION) && !os_is_symlink(path)) {
            Buffer bytes = {0};
            error = os_read_file(path, 2 * TROG_MAX_TEXT_BYTES, &bytes);
            recovered = error ? diagnose_system(diagnostics, "read", path, error)
                              : recover(workspace, buffer_bytes(&bytes), diagnostics);
            buffer_free(&bytes);
        }
    }
    return recovered;
}
