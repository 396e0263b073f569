/* Text, paths and errors, to and from Windows. */
#include "base/platform/windows/win32.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>
#include <winsock2.h>

#include "base/memory.h"
#include "base/strings.h"

static void *allocate(Arena *arena, size_t count, size_t size) {
    void *block = arena_allocate(arena, count, size);
    if (!block) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    }
    return block;
}

wchar_t *win32_widen(Arena *arena, const char *text) {
    int count = text ? MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0) : 0;
    wchar_t *wide = count > 0 ? allocate(arena, (size_t)count, sizeof *wide) : NULL;
    return wide && MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count) ? wide : NULL;
}

char *win32_narrow(Arena *arena, const wchar_t *text) {
    int count = text ? WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL) : 0;
    char *narrow = count > 0 ? allocate(arena, (size_t)count, 1) : NULL;
    return narrow && WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, count, NULL, NULL) ? narrow : NULL;
}

wchar_t *win32_widen_path(Arena *arena, const char *path) {
    static const wchar_t on_drive[] = L"\\\\?\\";
    static const wchar_t on_server[] = L"\\\\?\\UNC";
    const wchar_t *given = win32_widen(arena, path);
    DWORD count = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    wchar_t *room = count > 0 ? allocate(arena, count + COUNT_OF(on_server), sizeof *room) : NULL;
    wchar_t *full = room ? room + COUNT_OF(on_server) : NULL;
    if (!full || !GetFullPathNameW(given, count, full, NULL)) {
        return NULL;
    }
    if (full[1] == L':') {
        return wmemcpy(full - wcslen(on_drive), on_drive, wcslen(on_drive));
    }
    /* A device, such as "CON", has become "\\.\CON". */
    bool is_raw = (full[2] == L'.' || full[2] == L'?') && full[3] == L'\\';
    return is_raw ? full : wmemcpy(full + 1 - wcslen(on_server), on_server, wcslen(on_server));
}

char *win32_narrow_path(Arena *arena, const wchar_t *path) {
    char *narrow = win32_narrow(arena, path);
    for (char *next = narrow; next && (next = strchr(next, '\\'));) {
        *next = '/';
    }
    if (narrow && string_starts_with(narrow, "//?/UNC/")) {
        narrow += strlen("//?/UN");
        narrow[0] = '/';
    } else if (narrow && string_starts_with(narrow, "//?/") && char_is_letter(narrow[4]) &&
               narrow[5] == ':') {
        narrow += strlen("//?/");
    }
    return narrow;
}

int win32_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case WSAEACCES:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case WSAEWOULDBLOCK:
        return EWOULDBLOCK;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_HANDLE_EOF:
        return ENODATA;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    case WSAEADDRINUSE:
        return EADDRINUSE;
    case WSAECONNREFUSED:
        return ECONNREFUSED;
    case WSAECONNRESET:
    case WSAECONNABORTED:
        return ECONNRESET;
    default:
        return EIO;
    }
}

int win32_result(bool succeeded) {
    return succeeded ? 0 : win32_error();
}

/* Windows's C library has no words for these. */
const char *os_error_text(int error) {
    switch (error) {
    case EWOULDBLOCK:
        return "Another program is using it";
    case ENODATA:
        return "No data available";
    case ENOTSUP:
        return "Operation not supported";
    case ETIMEDOUT:
        return "Connection timed out";
    case EADDRINUSE:
        return "Address already in use";
    case ECONNREFUSED:
        return "Connection refused";
    case ECONNRESET:
        return "Connection reset by peer";
    default:
        return strerror(error);
    }
}

int win32_open(const char *path, DWORD access, DWORD creation, DWORD flags, OsFile *file) {
    Arena arena = {0};
    const wchar_t *wide = win32_widen_path(&arena, path);
    *file = file_of(wide ? CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags, NULL) : NULL);
    int error = win32_result(file->descriptor != -1);
    arena_free(&arena);
    return error;
}
