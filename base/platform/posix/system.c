/* The environment, clocks and resources, on POSIX. */
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/platform/os.h"

#define NANOSECONDS_PER_SECOND 1000000000

bool os_is_terminal(FILE *stream) {
    return stream && isatty(fileno(stream));
}

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

int os_processor_count(void) {
    /* Not the machine's count: a CI job may be allowed only some of its cores. */
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static int64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

int64_t os_monotonic_ns(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t os_wall_clock_ns(void) {
    return read_clock(CLOCK_REALTIME);
}

void os_sleep_ns(int64_t duration_ns) {
    if (duration_ns > 0) {
        struct timespec duration = {duration_ns / NANOSECONDS_PER_SECOND,
                                    duration_ns % NANOSECONDS_PER_SECOND};
        nanosleep(&duration, NULL);
    }
}

size_t os_peak_memory_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss * 1024 : 0;
}

int os_random_bytes(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0 ? 0 : errno;
}
