/* The files that are open. */
#include "editor/workspace.h"

#include <errno.h>

#include "base/path.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "trogc/compile/cache/cache.h"

#define LOCK_FILE "editor.lock"
#define RECOVERY_FOLDER ".trog/unsaved"

static int open_lock(Workspace *workspace, Arena *arena) {
    const ProjectFolder *folder = &workspace->folder;
    const char *path = folder_resolve(folder, arena, ".trog/" LOCK_FILE)
                           ? build_cache_file_path(arena, folder->path, LOCK_FILE)
                           : NULL;
    return path && !os_is_symlink(path) ? os_open_locked(path, &workspace->lock) : EACCES;
}

/* Two editors would each take the other's unsaved files for their own. */
static bool take_lock(Workspace *workspace, const Diagnostics *diagnostics) {
    const ProjectFolder *folder = &workspace->folder;
    int error = open_lock(workspace, &workspace->arena);
    if (error == 0) {
        workspace->recovery_folder = folder_resolve(folder, &workspace->arena, RECOVERY_FOLDER);
    }
    return error != EWOULDBLOCK || diagnose_file(diagnostics, &rule_file_in_use, folder->project_name,
                                                 "another `trogc edit` has this project open");
}

bool workspace_renew_lock(Workspace *workspace, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    const char *path = folder_resolve(&workspace->folder, &arena, ".trog/" LOCK_FILE);
    int error = path && folder_resolve(&workspace->folder, &arena, RECOVERY_FOLDER) ? 0 : EACCES;
    if (error == 0 && !os_exists(path)) {
        os_close(&workspace->lock);
        error = open_lock(workspace, &arena);
    }
    arena_free(&arena);
    return error == 0 || diagnose_system(diagnostics, "write", workspace->recovery_folder, error);
}

bool workspace_open(Workspace *workspace, const char *project_path, const Diagnostics *diagnostics) {
    *workspace = (Workspace){.arena = {.sink = diagnostics->sink}, .lock = {-1}};
    Arena *arena = &workspace->arena;
    const char *folder = path_folder(arena, project_path);
    workspace->folder = (ProjectFolder){.path = folder ? os_real_path(arena, folder) : NULL,
                                        .project_name = arena_string(arena, path_name(project_path))};
    if (!workspace->folder.path || !workspace->folder.project_name) {
        return !arena->failed && diagnose_system(diagnostics, "find", project_path, ENOENT);
    }
    return take_lock(workspace, diagnostics) && workspace_recover(workspace, diagnostics) && !arena->failed;
}

void workspace_close(Workspace *workspace) {
    while (workspace->drafts) {
        Draft *draft = workspace->drafts;
        workspace->drafts = draft->next;
        draft_free(draft);
    }
    os_close(&workspace->lock);
    arena_free(&workspace->arena);
}

Draft *workspace_find(const Workspace *workspace, const char *name) {
    Draft *draft = workspace->drafts;
    while (draft && !string_equal(draft->name, name)) {
        draft = draft->next;
    }
    return draft;
}

static Draft **place_of(Workspace *workspace, const Draft *draft) {
    Draft **place = &workspace->drafts;
    while (*place != draft) {
        place = &(*place)->next;
    }
    return place;
}

void workspace_add(Workspace *workspace, Draft *draft) {
    *place_of(workspace, NULL) = draft;
}

void workspace_remove(Workspace *workspace, Draft *draft) {
    *place_of(workspace, draft) = draft->next;
    workspace_remove_recovery(workspace, draft);
    draft_free(draft);
}

void *workspace_read(const Workspace *workspace, Arena *arena, const char *name, FileKind kind,
                     TextDocument **document) {
    const Draft *draft = workspace_find(workspace, name);
    const char *path = folder_resolve(&workspace->folder, arena, name);
    TextDocument *parsed = NULL;
    if (draft && draft->kind == kind) {
        parsed = draft_parse(draft, arena, UNHEARD);
    } else if (path) {
        parsed = document_load(arena, path, kind, (Span){0}, UNHEARD);
    }
    if (document) {
        *document = parsed;
    }
    return parsed ? document_read(arena, parsed, UNHEARD) : NULL;
}

Hash workspace_stamp(const Workspace *workspace) {
    Hash stamp = workspace->disk_stamp;
    for (const Draft *draft = workspace->drafts; draft; draft = draft->next) {
        if (draft_is_dirty(draft)) {
            const Hash parts[] = {stamp, hash_bytes(bytes_of_text(draft->name)), draft->text_hash};
            stamp = hash_bytes((Bytes){(const uint8_t *)parts, sizeof parts});
        }
    }
    return stamp;
}
