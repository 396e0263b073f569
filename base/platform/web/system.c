/* The environment, clocks and resources, in WebAssembly. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/platform/os.h"
#include "base/platform/web/host.h"

#define NS_PER_MS 1000000

const char os_name[] = "web";

const char *os_error_text(int error) {
    return strerror(error);
}

bool os_is_terminal(FILE *stream) {
    (void)stream;
    return false;
}

const char *os_environment(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

/* The page sets it from the browser's. */
const char *os_languages(Arena *arena) {
    return arena_string(arena, os_environment("LANGUAGE"));
}

int os_processor_count(void) {
    return 1;
}

/* In a browser this moves from one frame of the display to the next, and stands while the tab is hidden. */
int64_t os_monotonic_ns(void) {
    return (int64_t)(host_play_time() * NS_PER_MS);
}

int64_t os_wall_clock_ns(void) {
    return (int64_t)host_date() * NS_PER_MS;
}

/* In a browser, which does not tell, this is real time. */
int64_t os_thread_time_ns(void) {
    return (int64_t)(host_busy_time() * NS_PER_MS);
}

int64_t os_process_time_ns(void) {
    return os_thread_time_ns();
}

/* The host decides when the next frame is. */
void os_sleep_ns(int64_t duration_ns) {
    (void)duration_ns;
}

/* Memory begins at 0, and never shrinks. */
size_t os_peak_memory_bytes(void) {
    return (size_t)sbrk(0);
}

const void *os_find_bytes(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    return memmem(bytes, size, wanted, wanted_size);
}
