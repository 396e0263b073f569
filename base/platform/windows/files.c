/* Files, on Windows. */
#include <errno.h>
#include <stdio.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform/windows/win32.h"

enum {
    LOCK_ATTEMPTS = 100,
    /* A virus scanner or an indexer may hold a new file for a moment. */
    RENAME_ATTEMPTS = 20,
    PAUSE_MS = 10,
    LARGEST_TRANSFER = 1 << 30,
    WRITE_PERMISSION = 0200
};

static int describe(OsFile file, OsFileInfo *info) {
    *info = (OsFileInfo){.kind = OS_OTHER};
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) {
        return 0;
    }
    if (!GetFileInformationByHandle(handle_of(file), &found) ||
        !GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &times, sizeof times)) {
        return win32_error();
    }
    *info =
        (OsFileInfo){.kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE,
                     .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                     .modified_ns = ns_since_1970(times.LastWriteTime.QuadPart),
                     /* FAT keeps no such time. */
                     .changed_ns = ns_since_1970(times.ChangeTime.QuadPart ? times.ChangeTime.QuadPart
                                                                           : times.LastWriteTime.QuadPart),
                     .inode = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                     .device = found.dwVolumeSerialNumber,
                     .permissions = found.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0644};
    return 0;
}

static int close_on_error(OsFile *file, int error) {
    if (error) {
        os_close(file);
    }
    return error;
}

int os_file_info(const char *path, OsFileInfo *info) {
    *info = (OsFileInfo){.kind = OS_OTHER};
    OsFile file;
    int error = win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file);
    error = error ? error : describe(file, info);
    os_close(&file);
    return error;
}

static DWORD attributes_of(const char *path) {
    Arena arena = {0};
    const wchar_t *wide = win32_widen_path(&arena, path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    arena_free(&arena);
    return attributes;
}

bool os_exists(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

bool os_is_folder(const char *path) {
    OsFileInfo info;
    return os_file_info(path, &info) == 0 && info.kind == OS_FOLDER;
}

/* A junction counts. A file that a cloud service has yet to fetch is a reparse point too, and does not. */
bool os_is_symlink(const char *path) {
    DWORD attributes = attributes_of(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return false;
    }
    OsFile file;
    FILE_ATTRIBUTE_TAG_INFO found = {0};
    if (win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                   FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, &file) == 0) {
        GetFileInformationByHandleEx(handle_of(file), FileAttributeTagInfo, &found, sizeof found);
    }
    os_close(&file);
    return found.ReparseTag == 0 || IsReparseTagNameSurrogate(found.ReparseTag);
}

int os_open_for_reading(const char *path, OsFile *file, OsFileInfo *info) {
    *info = (OsFileInfo){.kind = OS_OTHER};
    int error = win32_open(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, file);
    error = error ? error : describe(*file, info);
    if (!error && info->kind != OS_FILE) {
        error = info->kind == OS_FOLDER ? EISDIR : ENOTSUP;
    }
    return close_on_error(file, error);
}

static OVERLAPPED at_offset(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD next_transfer(size_t left) {
    return left < LARGEST_TRANSFER ? (DWORD)left : LARGEST_TRANSFER;
}

int os_read_at(OsFile file, uint64_t offset, void *bytes, size_t size) {
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count) {
        OVERLAPPED place = at_offset(offset + done);
        if (!ReadFile(handle_of(file), (char *)bytes + done, next_transfer(size - done), &count, &place)) {
            return win32_error();
        }
        if (count == 0) {
            return ENODATA;
        }
    }
    return 0;
}

int os_open_for_writing(const char *path, OsFile *file) {
    return win32_open(path, GENERIC_WRITE, CREATE_ALWAYS, 0, file);
}

int os_write(OsFile file, Bytes bytes) {
    DWORD count = 0;
    for (size_t done = 0; done < bytes.size; done += count) {
        if (!WriteFile(handle_of(file), bytes.data + done, next_transfer(bytes.size - done), &count, NULL)) {
            return win32_error();
        }
    }
    return 0;
}

/* The file's own position stays, as on POSIX. */
int os_write_at(OsFile file, uint64_t offset, Bytes bytes) {
    HANDLE handle = handle_of(file);
    LARGE_INTEGER position;
    if (!SetFilePointerEx(handle, (LARGE_INTEGER){0}, &position, FILE_CURRENT) ||
        !SetFilePointerEx(handle, (LARGE_INTEGER){.QuadPart = (int64_t)offset}, NULL, FILE_BEGIN)) {
        return win32_error();
    }
    int error = os_write(file, bytes);
    return error ? error : win32_result(SetFilePointerEx(handle, position, NULL, FILE_BEGIN));
}

int os_flush(OsFile file) {
    return win32_result(GetFileType(handle_of(file)) != FILE_TYPE_DISK || FlushFileBuffers(handle_of(file)));
}

void os_begin_flush(OsFile file) {
    (void)file;
}

int os_set_modified(OsFile file, int64_t modified_ns) {
    (void)file;
    (void)modified_ns;
    return ENOTSUP;
}

/* Renames are written through instead. */
int os_flush_folder(const char *path) {
    (void)path;
    return 0;
}

int os_set_permissions(OsFile file, uint32_t permissions) {
    FILE_BASIC_INFO change = {.FileAttributes =
                                  FILE_ATTRIBUTE_ARCHIVE |
                                  (permissions & WRITE_PERMISSION ? 0 : FILE_ATTRIBUTE_READONLY)};
    return win32_result(SetFileInformationByHandle(handle_of(file), FileBasicInfo, &change, sizeof change));
}

int os_close(OsFile *file) {
    int error = win32_result(file->descriptor < 0 || CloseHandle(handle_of(*file)));
    file->descriptor = -1;
    return error;
}

static bool still_has_path(OsFile file, const char *path) {
    OsFileInfo opened;
    OsFileInfo named;
    return describe(file, &opened) == 0 && os_file_info(path, &named) == 0 && opened.inode == named.inode &&
           opened.device == named.device;
}

int os_open_locked(const char *path, OsFile *file) {
    *file = (OsFile){-1};
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        int error = os_is_symlink(path)
                        ? EACCES
                        : win32_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, 0, file);
        /* A lock keeps readers out too, so it is put on a byte that no file has. */
        OVERLAPPED place = at_offset(INT64_MAX - 1);
        if (!error) {
            error = win32_result(LockFileEx(
                handle_of(*file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place));
        }
        if (error) {
            return close_on_error(file, error);
        }
        /* The last holder may have renamed the file into place between our open and our lock. */
        if (still_has_path(*file, path)) {
            return close_on_error(file, win32_result(SetEndOfFile(handle_of(*file))));
        }
        os_close(file);
    }
    return EWOULDBLOCK;
}

/* A folder cannot be locked, and a file that is open is hard to replace. So the lock is an object that is
 * named after the file, and belongs to whoever creates it. */
int os_lock_existing(const char *path, bool wait, OsFile *file) {
    *file = (OsFile){-1};
    OsFileInfo info;
    int error = os_file_info(path, &info);
    char name[64];
    (void)snprintf(name, sizeof name, "troglodyte-%llx-%llx", (unsigned long long)info.device,
                   (unsigned long long)info.inode);
    while (!error) {
        *file = file_of(CreateEventA(NULL, true, false, name));
        if (file->descriptor < 0 || GetLastError() != ERROR_ALREADY_EXISTS) {
            return win32_result(file->descriptor >= 0);
        }
        os_close(file);
        error = wait ? 0 : EWOULDBLOCK;
        Sleep(wait ? PAUSE_MS : 0);
    }
    return error;
}

static int move(const char *from, const char *to) {
    Arena arena = {0};
    const wchar_t *source = win32_widen_path(&arena, from);
    const wchar_t *target = source ? win32_widen_path(&arena, to) : NULL;
    int error = win32_result(target &&
                             MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
    arena_free(&arena);
    return error;
}

/* A file that is read-only or open, as a pack is in play, cannot be replaced, but it can be moved aside.
 * Should we be killed between the two moves, both versions are still there, under hidden names. */
static int move_over_open_file(const char *from, const char *to) {
    Arena arena = {0};
    const char *folder = path_folder(&arena, to);
    const char *aside = folder ? arena_format(&arena, "%s/.%llx-%s.trog-old", folder,
                                              (unsigned long long)os_monotonic_ns(), path_name(to))
                               : NULL;
    int error = aside ? move(to, aside) : ENOMEM;
    if (!error) {
        error = move(from, to);
        (void)(error ? move(aside, to) : os_remove(aside));
    }
    arena_free(&arena);
    return error;
}

int os_rename(const char *from, const char *to) {
    for (int attempt = 1;; attempt++) {
        int error = move(from, to);
        if (error == EACCES && os_exists(to) && !os_is_folder(to)) {
            error = move_over_open_file(from, to);
        }
        if (error != EWOULDBLOCK || attempt == RENAME_ATTEMPTS) {
            return error;
        }
        Sleep(PAUSE_MS);
    }
}

int os_remove(const char *path) {
    Arena arena = {0};
    const wchar_t *wide = win32_widen_path(&arena, path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    int error = win32_result(attributes != INVALID_FILE_ATTRIBUTES);
    if (!error && attributes & FILE_ATTRIBUTE_READONLY) {
        SetFileAttributesW(wide, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    }
    if (!error) {
        error =
            win32_result(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(wide) : DeleteFileW(wide));
    }
    arena_free(&arena);
    return error;
}
