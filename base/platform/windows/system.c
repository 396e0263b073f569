/* The environment, clocks and resources, on Windows. */
#define _CRT_RAND_S
#include <errno.h>
#include <io.h>
#include <stdlib.h>

#include "base/platform/loader.h"
#include "base/platform/windows/win32.h"

/* After windows.h, which it needs. */
#include <psapi.h>

const char os_name[] = "windows";

/* From musl: see packaging/players/targets/windows.sh. */
void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);

bool os_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return stream && _fileno(stream) >= 0 && GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

const char *os_languages(Arena *arena) {
    wchar_t names[16 * LOCALE_NAME_MAX_LENGTH];
    ULONG count = 0;
    ULONG length = ARRAYSIZE(names);
    if (!GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, names, &length)) {
        return NULL;
    }
    /* Each ends in a NUL, and the list in a second one. */
    for (ULONG index = 0; index + 2 < length; index++) {
        names[index] = names[index] ? names[index] : L':';
    }
    return win32_narrow(arena, names);
}

const char *os_display_adapter(Arena *arena) {
    DISPLAY_DEVICEW device = {.cb = sizeof device};
    for (DWORD index = 0; EnumDisplayDevicesW(NULL, index, &device, 0); index++) {
        if (device.StateFlags & DISPLAY_DEVICE_PRIMARY_DEVICE) {
            return win32_narrow(arena, device.DeviceString);
        }
    }
    return NULL;
}

int os_processor_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed
               ? __builtin_popcountll(allowed)
               : 1;
}

int64_t os_monotonic_ns(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * OS_NS_PER_SECOND +
           count.QuadPart % rate.QuadPart * OS_NS_PER_SECOND / rate.QuadPart;
}

int64_t os_wall_clock_ns(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return ns_since_1970(ticks_of(now));
}

int64_t os_process_time_ns(void) {
    FILETIME times[4] = {0};
    GetProcessTimes(GetCurrentProcess(), &times[0], &times[1], &times[2], &times[3]);
    return (ticks_of(times[2]) + ticks_of(times[3])) * NS_PER_TICK;
}

int64_t win32_thread_time_ns(HANDLE thread) {
    FILETIME times[4] = {0};
    GetThreadTimes(thread, &times[0], &times[1], &times[2], &times[3]);
    return (ticks_of(times[2]) + ticks_of(times[3])) * NS_PER_TICK;
}

int64_t os_thread_time_ns(void) {
    return win32_thread_time_ns(GetCurrentThread());
}

void os_sleep_ns(int64_t duration_ns) {
    if (duration_ns > 0) {
        Sleep(ms_of(duration_ns));
    }
}

size_t os_peak_memory_bytes(void) {
    PROCESS_MEMORY_COUNTERS counters;
    return GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters) ? counters.PeakWorkingSetSize
                                                                                 : 0;
}

void os_prefer_huge_pages(void *block, size_t size) {
    (void)block;
    (void)size;
}

int os_random_bytes(void *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        unsigned number = 0;
        if (rand_s(&number) != 0) {
            return EIO;
        }
        ((uint8_t *)bytes)[index] = (uint8_t)number;
    }
    return 0;
}

const void *os_find_bytes(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    return memmem(bytes, size, wanted, wanted_size);
}

/* No driver here complains on stderr. */
OsFile os_silence_errors(void) {
    return (OsFile){-1};
}

void os_restore_errors(OsFile errors) {
    (void)errors;
}

/* Every library is linked in, so its file is all of the program, and the rest of loader.h has no use here. */
Hash loader_program_identity(void) {
    Arena arena = {0};
    Buffer program = {0};
    const char *path = os_program_path(&arena);
    bool is_read = path && os_read_file(path, SIZE_MAX, &program) == 0;
    Hash identity =
        is_read ? hash_bytes(buffer_bytes(&program)) : (Hash){.low = (uint64_t)os_wall_clock_ns()};
    buffer_free(&program);
    arena_free(&arena);
    return identity;
}
