/* Between POSIX's times and our nanoseconds. */
#ifndef BASE_PLATFORM_POSIX_TIMESPEC_H
#define BASE_PLATFORM_POSIX_TIMESPEC_H

#include <time.h>

#include "base/platform/os.h"

static inline struct timespec timespec_of_ns(int64_t time_ns) {
    return (struct timespec){time_ns / OS_NS_PER_SECOND, time_ns % OS_NS_PER_SECOND};
}

/* A file's time may be centuries away, and then wraps. */
static inline int64_t timespec_to_ns(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * OS_NS_PER_SECOND + (uint64_t)time.tv_nsec);
}

#endif
