/* Folders and well-known places, on Windows. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <wchar.h>

#include "base/path.h"
#include "base/platform/windows/win32.h"
#include "base/sort.h"
#include "base/strings.h"

#define LONGEST_PATH 32768

const bool os_has_drives = true;

int os_remove_tree(const char *path) {
    if (!os_exists(path)) {
        return 0;
    }
    Arena arena = {0};
    StringList names = {0};
    int error = os_is_folder(path) && !os_is_symlink(path) ? os_list_folder(&arena, path, &names) : 0;
    for (size_t index = 0; !error && index < names.count; index++) {
        const char *inner = path_join(&arena, path, names.items[index]);
        error = inner ? os_remove_tree(inner) : ENOMEM;
    }
    arena_free(&arena);
    return error ? error : os_remove(path);
}

static int make_folder(Arena *arena, const char *path) {
    const wchar_t *wide = win32_widen_path(arena, path);
    return win32_result(wide && CreateDirectoryW(wide, NULL));
}

int os_make_folders(const char *path) {
    if (path[0] == 0 || os_is_folder(path)) {
        return 0;
    }
    Arena arena = {0};
    const char *parent = path_folder(&arena, path);
    int error = !parent ? ENOMEM : string_equal(parent, path) ? ENOENT : os_make_folders(parent);
    error = error ? error : make_folder(&arena, path);
    arena_free(&arena);
    return error != EEXIST ? error : os_is_folder(path) ? 0 : ENOTDIR;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static int begin_search(const char *pattern, WIN32_FIND_DATAW *entry, HANDLE *search) {
    Arena arena = {0};
    const wchar_t *wide = win32_widen_path(&arena, pattern);
    *search = wide ? FindFirstFileExW(wide, FindExInfoBasic, entry, FindExSearchNameMatch, NULL, 0)
                   : INVALID_HANDLE_VALUE;
    int error = win32_result(*search != INVALID_HANDLE_VALUE);
    arena_free(&arena);
    return error;
}

int os_list_folder(Arena *arena, const char *path, StringList *names) {
    *names = (StringList){0};
    WIN32_FIND_DATAW entry;
    HANDLE search = NULL;
    const char *pattern = path_join(arena, path, "*");
    int error = pattern ? begin_search(pattern, &entry, &search) : ENOMEM;
    if (error) {
        /* An empty drive has not even "." to find. */
        return error != ENOENT || !os_exists(path) ? error : os_is_folder(path) ? 0 : ENOTDIR;
    }
    do {
        bool is_dots = wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0;
        if (!is_dots && !string_list_push(arena, names, win32_narrow(arena, entry.cFileName))) {
            error = ENOMEM;
        }
    } while (!error && FindNextFileW(search, &entry));
    error = error ? error : win32_result(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    sort_stably(names->items, names->count, sizeof *names->items, compare_names);
    return error;
}

int os_make_temporary_folder(Arena *arena, const char **path) {
    wchar_t parent[MAX_PATH + 1];
    uint64_t number = 0;
    int error = GetTempPathW(MAX_PATH + 1, parent) ? os_random_bytes(&number, sizeof number) : win32_error();
    if (error) {
        return error;
    }
    *path = path_join(arena, win32_narrow_path(arena, parent),
                      arena_format(arena, "troglodyte-%" PRIx64, number));
    return *path ? make_folder(arena, *path) : ENOMEM;
}

char *os_absolute_path(Arena *arena, const char *path) {
    if (!path) {
        return NULL;
    }
    /* Windows is asked only where the path starts from. It would also drop final dots, and find devices. */
    size_t root = path_root_length(path);
    const char *start = root > 0 ? arena_substring(arena, path, root) : ".";
    char *absolute = path_join(arena, win32_narrow_path(arena, win32_widen_path(arena, start)),
                               arena_format(arena, "./%s", path + root));
    if (absolute && absolute[0] >= 'a' && absolute[0] <= 'z') {
        absolute[0] += 'A' - 'a';
    }
    return absolute;
}

char *os_working_folder(Arena *arena) {
    return os_absolute_path(arena, ".");
}

char *os_real_path(Arena *arena, const char *path) {
    OsFile file;
    if (!path ||
        win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file) != 0) {
        return NULL;
    }
    wchar_t real[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(handle_of(file), real, LONGEST_PATH, 0);
    os_close(&file);
    return length > 0 && length < LONGEST_PATH ? path_normalize(arena, win32_narrow_path(arena, real)) : NULL;
}

char *os_library_path(Arena *arena, const char *path) {
    return win32_narrow(arena, win32_widen_path(arena, path));
}

char *os_program_path(Arena *arena) {
    wchar_t path[LONGEST_PATH];
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) ? win32_narrow_path(arena, path) : NULL;
}

char *os_data_folder(Arena *arena) {
    return path_normalize(arena, os_environment("APPDATA"));
}
