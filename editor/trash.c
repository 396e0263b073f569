/* Deleted files, and bringing them back. */
#include "editor/trash.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/path.h"
#include "base/platform/file_writer.h"

#define TRASH_FOLDER ".trog-trash"
#define LONGEST_NAME 4096

static const char *path_within(const ProjectFolder *folder, Arena *arena, const char *id, const char *part) {
    return folder_resolve(folder, arena, arena_format(arena, TRASH_FOLDER "/%s/%s", id, part));
}

bool trash_put(const ProjectFolder *folder, Arena *arena, const char *name, const Diagnostics *diagnostics) {
    const char *ignored = folder_resolve(folder, arena, TRASH_FOLDER "/.gitignore");
    const char *label = NULL;
    const char *id = NULL;
    for (int64_t time = os_wall_clock_ns(); !id || (label && os_exists(label)); time++) {
        id = arena_format(arena, "%020" PRId64, time);
        if (!id) {
            return false;
        }
        label = path_within(folder, arena, id, "name");
    }
    const char *kept = path_within(folder, arena, id, "file");
    const char *path = path_join(arena, folder->path, name);
    if (!ignored || !label || !kept || !path) {
        return diagnose_system(diagnostics, "write", TRASH_FOLDER, EACCES);
    }
    if (!file_write(ignored, bytes_of_text("*\n"), diagnostics) ||
        !file_write(label, bytes_of_text(name), diagnostics)) {
        return false;
    }
    int error = os_rename(path, kept);
    return !error || diagnose_system(diagnostics, "move", path, error);
}

TrashList trash_list(const ProjectFolder *folder, Arena *arena) {
    TrashList items = {0};
    StringList ids = {0};
    const char *trash = folder_resolve(folder, arena, TRASH_FOLDER);
    for (size_t left = trash && os_list_folder(arena, trash, &ids) == 0 ? ids.count : 0; left > 0; left--) {
        TrashItem item = {.id = ids.items[left - 1]};
        const char *label = path_within(folder, arena, item.id, "name");
        const char *kept = path_within(folder, arena, item.id, "file");
        Buffer name = {0};
        if (label && kept && os_exists(kept) && os_read_file(label, LONGEST_NAME, &name) == 0 &&
            number_parse_integer(item.id, strlen(item.id), &item.deleted_ns) &&
            (item.name = arena_string(arena, buffer_text(&name)))) {
            LIST_ADD(arena, &items, item);
        }
        buffer_free(&name);
    }
    return items;
}

bool trash_restore(const ProjectFolder *folder, Arena *arena, const TrashItem *item,
                   const Diagnostics *diagnostics) {
    const char *kept = path_within(folder, arena, item->id, "file");
    const char *holder = path_folder(arena, kept);
    const char *path = path_join(arena, folder->path, item->name);
    const char *home = path_folder(arena, path);
    if (!holder || !home) {
        return false;
    }
    int error = os_make_folders(home);
    error = error ? error : os_rename(kept, path);
    if (!error) {
        (void)os_remove_tree(holder);
    }
    return !error || diagnose_system(diagnostics, "restore", path, error);
}
