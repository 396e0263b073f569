/* Folders and well-known places, on POSIX. */
#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/sort.h"

enum {
    NEW_FOLDER_PERMISSIONS = 0777,
    OPEN_FOLDERS = 16
};

const bool os_has_drives = false;

static int remove_visited(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return os_remove(path);
}

int os_remove_tree(const char *path) {
    if (!os_exists(path)) {
        return 0;
    }
    int result = nftw(path, remove_visited, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return result < 0 ? errno : result;
}

static int make_folder(const char *path) {
    if (mkdir(path, NEW_FOLDER_PERMISSIONS) == 0) {
        return 0;
    }
    int error = errno == EEXIST ? ENOTDIR : errno;
    return os_is_folder(path) ? 0 : error;
}

int os_make_folders(const char *path) {
    if (path[0] == 0 || os_is_folder(path)) {
        return 0;
    }
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s", path) >= (int)sizeof partial) {
        return ENAMETOOLONG;
    }
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        int error = make_folder(partial);
        if (error) {
            return error;
        }
        *slash = '/';
    }
    return make_folder(partial);
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static int read_names(Arena *arena, DIR *folder, StringList *names) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            return errno;
        }
        bool is_dots = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
        if (!is_dots && !string_list_push(arena, names, arena_string(arena, entry->d_name))) {
            return ENOMEM;
        }
    }
}

int os_list_folder(Arena *arena, const char *path, StringList *names) {
    *names = (StringList){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return errno;
    }
    int error = read_names(arena, folder, names);
    closedir(folder);
    sort_stably(names->items, names->count, sizeof *names->items, compare_names);
    return error;
}

int os_make_temporary_folder(Arena *arena, const char **path) {
    const char *parent = os_environment("TMPDIR");
    char *pattern = arena_format(arena, "%s/troglodyte-XXXXXX", parent ? parent : "/tmp");
    if (!pattern) {
        return ENOMEM;
    }
    *path = mkdtemp(pattern);
    return *path ? 0 : errno;
}

char *os_working_folder(Arena *arena) {
    char path[PATH_MAX];
    return arena_string(arena, getcwd(path, sizeof path));
}

char *os_absolute_path(Arena *arena, const char *path) {
    if (!path) {
        return NULL;
    }
    return path_join(arena, path[0] == '/' ? "/" : os_working_folder(arena), path);
}

char *os_real_path(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return path ? arena_string(arena, realpath(path, resolved)) : NULL;
}

char *os_library_path(Arena *arena, const char *path) {
    const char *start = path && path[0] != '/' ? os_working_folder(arena) : "";
    return path && start ? arena_format(arena, "%s%s%s", start, start[0] ? "/" : "", path) : NULL;
}

/* Not from /proc, which a chroot lacks. The path may be relative, but no program here changes its folder. */
char *os_program_path(Arena *arena) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives addresses as integers */
    return os_real_path(arena, (const char *)getauxval(AT_EXECFN));
}

char *os_data_folder(Arena *arena) {
    const char *chosen = os_environment("XDG_DATA_HOME");
    if (chosen && chosen[0] == '/') {
        return path_normalize(arena, chosen);
    }
    return path_join(arena, os_environment("HOME"), ".local/share");
}
