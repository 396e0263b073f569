/* The project's folder. */
#include "editor/folder.h"

#include <string.h>

#include "base/path.h"
#include "base/strings.h"

#define DEEPEST_FOLDER 32

static bool lies_inside(const ProjectFolder *folder, const char *real_path) {
    size_t length = string_equal(folder->path, "/") ? 0 : strlen(folder->path);
    return real_path && strncmp(real_path, folder->path, length) == 0 &&
           (real_path[length] == '/' || real_path[length] == '\0');
}

const char *folder_resolve(const ProjectFolder *folder, Arena *arena, const char *name) {
    if (!name || !path_stays_inside(name) || strchr(name, '\\') ||
        !string_equal(name, path_normalize(arena, name))) {
        return NULL;
    }
    const char *path = path_join(arena, folder->path, name);
    const char *existing = path;
    /* A link that leads nowhere counts as existing, and then has no real path. */
    while (existing && !os_exists(existing) && !os_is_link(existing) && !string_equal(existing, "/")) {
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

static bool is_generated(const char *name) {
    return string_equal(name, "Bin") || string_equal(name, "Error Logs");
}

static void list_folder(Walk *walk, const char *folder_name, int depth) {
    Arena *arena = walk->arena;
    const char *folder_path = path_join(arena, walk->folder->path, folder_name);
    StringList children = {0};
    if (!folder_path || os_list_folder(arena, folder_path, &children) != 0) {
        return;
    }
    for (size_t index = 0; index < children.count; index++) {
        const char *name = path_join(arena, folder_name, children.items[index]);
        const char *path = path_join(arena, walk->folder->path, name);
        OsFileInfo info;
        if (!path || children.items[index][0] == '.' || is_generated(name) ||
            os_file_info(path, &info) != 0) {
            continue;
        }
        bool is_link = os_is_link(path);
        if (info.kind == OS_FOLDER && !is_link && depth < DEEPEST_FOLDER) {
            list_folder(walk, name, depth + 1);
        } else if (info.kind == OS_FILE && (!is_link || folder_resolve(walk->folder, arena, name))) {
            string_list_push(arena, walk->names, name);
            buffer_append_text(&walk->stamps, name);
            buffer_write_u64(&walk->stamps, info.size);
            buffer_write_u64(&walk->stamps, (uint64_t)info.changed_ns);
        }
    }
}

bool folder_list(const ProjectFolder *folder, Arena *arena, FolderListing *listing) {
    *listing = (FolderListing){0};
    Walk walk = {.folder = folder, .arena = arena, .names = &listing->names};
    list_folder(&walk, ".", 0);
    listing->stamp = hash_bytes(buffer_bytes(&walk.stamps));
    bool listed = !arena->failed && !walk.stamps.failed;
    buffer_free(&walk.stamps);
    return listed;
}
