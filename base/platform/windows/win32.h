/* What the files of this folder share. Troglodyte's text is UTF-8 and its paths have "/"; Windows wants
 * UTF-16 and "\". An OsFile holds a handle, of which only 32 bits count. */
#ifndef BASE_PLATFORM_WINDOWS_WIN32_H
#define BASE_PLATFORM_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/platform/os.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define NS_PER_TICK 100 /* of a FILETIME */
#define NS_PER_MS 1000000

/* These give NULL on failure, with the last error set, and pass NULL along. */
wchar_t *win32_widen(Arena *arena, const char *text);
char *win32_narrow(Arena *arena, const wchar_t *text);
/* Absolute, and in the form that has no limit of 260 characters. */
wchar_t *win32_widen_path(Arena *arena, const char *path);
char *win32_narrow_path(Arena *arena, const wchar_t *path);

/* The last error, as an errno value. */
int win32_error(void);
int win32_result(bool succeeded);
/* Others may go on to read, write, rename or remove it, as on POSIX. */
int win32_open(const char *path, DWORD access, DWORD creation, DWORD flags, OsFile *file);

static inline HANDLE handle_of(OsFile file) {
    return LongToHandle(file.descriptor);
}

static inline OsFile file_of(HANDLE handle) {
    return (OsFile){handle ? HandleToLong(handle) : -1};
}

static inline int64_t ticks_of(FILETIME time) {
    return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

/* Windows counts from 1601. */
static inline int64_t ns_since_1970(int64_t ticks) {
    return (int64_t)((uint64_t)(ticks - 116444736000000000) * NS_PER_TICK);
}

/* Rounded up. */
static inline DWORD ms_of(int64_t duration_ns) {
    int64_t ms = duration_ns > 0 ? (duration_ns - 1) / NS_PER_MS + 1 : 0;
    return ms < INFINITE ? (DWORD)ms : INFINITE - 1;
}

int64_t win32_thread_time_ns(HANDLE thread);

#endif
