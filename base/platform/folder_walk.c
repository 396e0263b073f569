#include "base/platform/folder_walk.h"

#include "base/path.h"

typedef struct {
    Arena *arena;
    FolderVisitor *visit;
    void *context;
    const Diagnostics *diagnostics;
    bool failed;
} Walk;

static void walk_within(Walk *walk, const FolderEntry *folder) {
    StringList names = {0};
    int error = os_list_folder(walk->arena, folder->path, &names);
    if (error && walk->diagnostics) {
        diagnose_system(walk->diagnostics, "list", folder->path, error);
        walk->failed = true;
    }
    for (size_t index = 0; !error && index < names.count; index++) {
        FolderEntry entry = {.path = path_join(walk->arena, folder->path, names.items[index]),
                             .name = path_join(walk->arena, folder->name, names.items[index]),
                             .depth = folder->depth + 1};
        if (!entry.path || !entry.name || names.items[index][0] == '.') {
            continue;
        }
        os_file_info(entry.path, &entry.info);
        if (walk->visit(walk->context, &entry) && entry.info.kind == OS_FOLDER &&
            !os_is_symlink(entry.path)) {
            walk_within(walk, &entry);
        }
    }
}

bool folder_walk(Arena *arena, const char *folder, FolderVisitor *visit, void *context,
                 const Diagnostics *diagnostics) {
    Walk walk = {.arena = arena, .visit = visit, .context = context, .diagnostics = diagnostics};
    walk_within(&walk, &(FolderEntry){.path = folder, .name = ".", .depth = -1});
    return !walk.failed && !arena->failed;
}
