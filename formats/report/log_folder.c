#include "formats/report/log_folder.h"

#include <errno.h>

#include "base/embedded.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"

const char *const log_kind_folders[] = {"TOF", "TSF", "TLF", "TPF", "TBF", NULL};

static bool already_holds(const char *path, Bytes bytes) {
    Buffer old = {0};
    bool same = os_read_file(path, bytes.size, &old) == 0 && bytes_equal(buffer_bytes(&old), bytes);
    buffer_free(&old);
    return same;
}

/* Renamed into place so that a reader never sees half a log, but not flushed: the next run can make it again.
 */
static int write_log(Arena *arena, const char *folder, const char *name, Bytes bytes) {
    const char *path = path_join(arena, folder, name);
    const char *temporary = path_join(arena, folder, ".unfinished");
    const char *parent = path_folder(arena, path);
    if (!temporary || !parent) {
        return ENOMEM;
    }
    if (already_holds(path, bytes)) {
        return 0;
    }
    OsFile file = {-1};
    int error = os_make_folders(parent);
    error = error ? error : os_open_locked(temporary, &file);
    error = error ? error : os_write(file, bytes);
    error = error ? error : os_rename(temporary, path);
    if (error) {
        os_remove(temporary);
    }
    os_close(&file);
    return error;
}

static int write_template(Arena *arena, const char *folder) {
    int error = 0;
    for (const EmbeddedFile *file = embedded_error_logs; file->path && !error; file++) {
        if (string_equal(path_name(file->path), ".gitkeep")) {
            const char *path = path_folder(arena, path_join(arena, folder, file->path));
            error = path ? os_make_folders(path) : ENOMEM;
        } else {
            error = write_log(arena, folder, file->path, file->bytes);
        }
    }
    return error;
}

/* Removes logs only, so whatever else a user keeps here stays. */
static int remove_stale_logs(Arena *arena, const char *folder, const StringMap *current) {
    StringList names = {0};
    int error = folder ? os_list_folder(arena, folder, &names) : ENOMEM;
    for (size_t index = 0; index < names.count && !error; index++) {
        const char *path = path_join(arena, folder, names.items[index]);
        if (!path) {
            error = ENOMEM;
        } else if (os_is_folder(path) && !os_is_symlink(path)) {
            error = remove_stale_logs(arena, path, current);
            os_remove(path); /* succeeds only if it is now empty */
        } else if ((path_has_extension(path, "log") || path_has_extension(path, "jsonl")) &&
                   !string_map_get(current, path)) {
            error = os_remove(path);
        }
    }
    return error;
}

int log_folder_write(Arena *arena, const char *folder, LogFileList files) {
    StringMap current = {0};
    int error = write_template(arena, folder);
    for (size_t index = 0; index < files.count && !error; index++) {
        LogFile *file = files.items[index];
        bool ready = !file->contents.failed &&
                     string_map_put(arena, &current, path_join(arena, folder, file->name), file);
        error = ready ? write_log(arena, folder, file->name, buffer_bytes(&file->contents)) : ENOMEM;
    }
    for (size_t index = 0; log_kind_folders[index] && !error; index++) {
        error = remove_stale_logs(arena, path_join(arena, folder, log_kind_folders[index]), &current);
    }
    return error;
}
