/* The project's folder. */
#include "editor/folder.h"

#include <string.h>

#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "base/strings.h"

#define DEEPEST_FOLDER 32

static bool lies_inside(const ProjectFolder *folder, const char *real_path) {
    return real_path && path_lies_within(folder->path, real_path);
}

const char *folder_resolve(const ProjectFolder *folder, Arena *arena, const char *name) {
    if (!name || !path_stays_inside_on_disk(name) || strchr(name, '\\') ||
        !string_equal(name, path_normalize(arena, name))) {
        return NULL;
    }
    const char *path = path_join(arena, folder->path, name);
    const char *existing = path;
    /* A symlink that leads nowhere counts as existing, and then has no real path. */
    while (existing && !os_exists(existing) && !path_is_root(existing)) {
        existing = path_folder(arena, existing);
    }
    return existing && lies_inside(folder, os_real_path(arena, existing)) ? path : NULL;
}

typedef struct {
    const ProjectFolder *folder;
    Arena *arena;
    StringList *names;
    Buffer stamps;
} Walk;

bool folder_shows(const char *name) {
    return name[0] != '.' && !strstr(name, "/.") && !path_lies_within("Bin", name) &&
           !path_lies_within("Export", name) && !path_lies_within("Error Logs", name);
}

static bool add_entry(void *context, const FolderEntry *entry) {
    Walk *walk = context;
    if (!folder_shows(entry->name)) {
        return false;
    }
    if (entry->info.kind == OS_FILE &&
        (!os_is_symlink(entry->path) || folder_resolve(walk->folder, walk->arena, entry->name))) {
        string_list_push(walk->arena, walk->names, entry->name);
        buffer_append_text(&walk->stamps, entry->name);
        buffer_write_u64(&walk->stamps, entry->info.size);
        buffer_write_u64(&walk->stamps, (uint64_t)entry->info.changed_ns);
    }
    return entry->depth < DEEPEST_FOLDER;
}

bool folder_list(const ProjectFolder *folder, Arena *arena, FolderListing *listing) {
    *listing = (FolderListing){0};
    Walk walk = {.folder = folder, .arena = arena, .names = &listing->names};
    bool listed = folder_walk(arena, folder->path, add_entry, &walk, NULL) && !walk.stamps.failed;
    listing->stamp = hash_bytes(buffer_bytes(&walk.stamps));
    buffer_free(&walk.stamps);
    return listed;
}
