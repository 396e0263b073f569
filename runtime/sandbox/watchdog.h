/* Notices when a thread has spent too much processor time without progress.
 *
 * A CpuTimer interrupts the thread a few times in each limit, which costs nothing in between. Where none can
 * be had, the owner must call watchdog_poll now and then instead. */
#ifndef RUNTIME_SANDBOX_WATCHDOG_H
#define RUNTIME_SANDBOX_WATCHDOG_H

#include "base/platform/cpu_timer.h"

typedef struct {
    /* The owner sets these three, and zeroes the rest. */
    int64_t limit_ns;
    void (*expire)(void *context); /* called as a CpuTimer's tick is, at each tick past the limit */
    void *context;

    /* Volatile is enough, since ticks come on the watched thread. */
    volatile int watching;
    volatile int idle_ticks; /* the owner reports progress by zeroing it */
    uintptr_t thread_id;     /* 0: none has been watched */
    CpuTimer timer;
    int64_t last_tick_ns; /* when polling */
} Watchdog;

/* Watches the calling thread until watchdog_pause. False means that it must be polled. */
bool watchdog_watch(Watchdog *watchdog);
void watchdog_pause(Watchdog *watchdog);
void watchdog_poll(Watchdog *watchdog);
bool watchdog_expired(const Watchdog *watchdog);
void watchdog_close(Watchdog *watchdog);

#endif
