/* Files and folders, as the host offers them: Node's own, or a browser's downloads and saved games. There are
 * no links, locks or permissions, and only what a player calls is here. */
#include <errno.h>
#include <string.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/platform/web/host.h"

const bool os_has_drives = false;

static int error_of(int result) {
    return result < 0 ? -result : 0;
}

int os_file_info(const char *path, OsFileInfo *info) {
    double size = 0;
    int kind = host_stat(path, &size);
    *info = (OsFileInfo){.kind = kind < 0 ? OS_OTHER : (OsFileKind)kind, .size = (uint64_t)size};
    return error_of(kind);
}

bool os_exists(const char *path) {
    OsFileInfo info;
    return os_file_info(path, &info) == 0;
}

bool os_is_folder(const char *path) {
    OsFileInfo info;
    return os_file_info(path, &info) == 0 && info.kind == OS_FOLDER;
}

bool os_is_symlink(const char *path) {
    (void)path;
    return false;
}

static int open_file(const char *path, bool for_writing, OsFile *file) {
    int result = host_open(path, for_writing);
    file->descriptor = result < 0 ? -1 : result;
    return error_of(result);
}

int os_open_for_reading(const char *path, OsFile *file, OsFileInfo *info) {
    file->descriptor = -1;
    int error = os_file_info(path, info);
    if (!error && info->kind != OS_FILE) {
        error = info->kind == OS_FOLDER ? EISDIR : ENOTSUP;
    }
    return error ? error : open_file(path, false, file);
}

int os_read_at(OsFile file, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        int count = host_read(file.descriptor, (double)(offset + done), (char *)bytes + done, size - done);
        if (count <= 0) {
            return count < 0 ? -count : ENODATA;
        }
        done += (size_t)count;
    }
    return 0;
}

int os_open_for_writing(const char *path, OsFile *file) {
    return open_file(path, true, file);
}

static int write_all(OsFile file, double offset, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        int count = host_write(file.descriptor, offset < 0 ? offset : offset + (double)done,
                               bytes.data + done, bytes.size - done);
        if (count < 0) {
            return -count;
        }
        done += (size_t)count;
    }
    return 0;
}

int os_write(OsFile file, Bytes bytes) {
    return write_all(file, -1, bytes);
}

int os_write_at(OsFile file, uint64_t offset, Bytes bytes) {
    return write_all(file, (double)offset, bytes);
}

/* A browser makes a file lasting when it is renamed into place. */
int os_flush(OsFile file) {
    (void)file;
    return 0;
}

void os_begin_flush(OsFile file) {
    (void)file;
}

int os_set_modified(OsFile file, int64_t modified_ns) {
    (void)file;
    (void)modified_ns;
    return ENOTSUP;
}

int os_flush_folder(const char *path) {
    (void)path;
    return 0;
}

int os_set_permissions(OsFile file, uint32_t permissions) {
    (void)file;
    (void)permissions;
    return ENOTSUP;
}

int os_close(OsFile *file) {
    int error = file->descriptor < 0 ? 0 : error_of(host_close(file->descriptor));
    file->descriptor = -1;
    return error;
}

int os_open_locked(const char *path, OsFile *file) {
    return open_file(path, true, file);
}

int os_lock_existing(const char *path, bool wait, OsFile *file) {
    (void)wait;
    return open_file(path, false, file);
}

int os_rename(const char *from, const char *to) {
    return error_of(host_rename(from, to));
}

int os_remove(const char *path) {
    return error_of(host_remove(path));
}

int os_make_folders(const char *path) {
    return path[0] == 0 ? 0 : error_of(host_make_folders(path));
}

int os_list_folder(Arena *arena, const char *path, StringList *names) {
    *names = (StringList){0};
    char *text = NULL;
    int room = 0;
    int size = 0;
    while ((size = host_list(path, text, (size_t)room)) > room) {
        room = size;
        text = arena_allocate(arena, (size_t)room, 1);
        if (!text) {
            return ENOMEM;
        }
    }
    for (int start = 0; text && start < size; start += (int)strlen(text + start) + 1) {
        if (!string_list_push(arena, names, text + start)) {
            return ENOMEM;
        }
    }
    return error_of(size);
}

char *os_absolute_path(Arena *arena, const char *path) {
    return path_join(arena, os_environment("PWD"), path);
}

char *os_real_path(Arena *arena, const char *path) {
    return path && os_exists(path) ? os_absolute_path(arena, path) : NULL;
}

/* The module is no file, so nothing lies beside it. */
char *os_program_path(Arena *arena) {
    (void)arena;
    return NULL;
}

char *os_data_folder(Arena *arena) {
    return path_normalize(arena, os_environment("XDG_DATA_HOME"));
}
