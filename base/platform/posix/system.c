/* The environment, clocks and resources, on POSIX. */
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/platform/os.h"
#include "base/platform/posix/timespec.h"

const char os_name[] = "linux";

const char *os_error_text(int error) {
    return strerror(error);
}

bool os_is_terminal(FILE *stream) {
    return stream && isatty(fileno(stream));
}

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

const char *os_display_adapter(Arena *arena) {
    (void)arena;
    return NULL;
}

/* As gettext has it: LANGUAGE comes first, but counts for nothing in the C locale. */
const char *os_languages(Arena *arena) {
    const char *locale = os_environment("LC_ALL");
    locale = locale ? locale : os_environment("LC_MESSAGES");
    locale = locale ? locale : os_environment("LANG");
    if (locale && (strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0)) {
        return NULL;
    }
    const char *wishes = os_environment("LANGUAGE");
    return arena_format(arena, "%s:%s", wishes ? wishes : "", locale ? locale : "");
}

int os_processor_count(void) {
    /* Not the machine's count: a CI job may be allowed only some of its cores. */
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static int64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return timespec_to_ns(now);
}

int64_t os_monotonic_ns(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t os_wall_clock_ns(void) {
    return read_clock(CLOCK_REALTIME);
}

int64_t os_process_time_ns(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

int64_t os_thread_time_ns(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void os_sleep_ns(int64_t duration_ns) {
    if (duration_ns > 0) {
        struct timespec duration = timespec_of_ns(duration_ns);
        nanosleep(&duration, NULL);
    }
}

size_t os_peak_memory_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss * 1024 : 0;
}

void os_prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t before = (page - (uintptr_t)block % page) % page;
    if (size > before) {
        (void)madvise((char *)block + before, (size - before) / page * page, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)size;
#endif
}

int os_random_bytes(void *bytes, size_t size) {
    /* glibc 2.17 has no getentropy. */
    OsFile source = {open("/dev/urandom", O_RDONLY | O_CLOEXEC)};
    int error = source.descriptor < 0 ? errno : os_read_at(source, 0, bytes, size);
    os_close(&source);
    return error;
}

const void *os_find_bytes(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    return memmem(bytes, size, wanted, wanted_size);
}

OsFile os_silence_errors(void) {
    OsFile errors = {dup(STDERR_FILENO)};
    OsFile nowhere = {open("/dev/null", O_WRONLY | O_CLOEXEC)};
    if (errors.descriptor >= 0 && nowhere.descriptor >= 0) {
        dup2(nowhere.descriptor, STDERR_FILENO);
    }
    os_close(&nowhere);
    return errors;
}

void os_restore_errors(OsFile errors) {
    if (errors.descriptor >= 0) {
        dup2(errors.descriptor, STDERR_FILENO);
    }
    os_close(&errors);
}
