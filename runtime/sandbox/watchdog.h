/* Notices when a thread has spent too much processor time without progress.
 *
 * A timer on the thread's own clock raises SIGVTALRM in that thread a few times in each limit, which costs
 * nothing in between. Where that cannot be had, because the program uses or blocks the signal, the owner
 * must call watchdog_poll now and then instead. */
#ifndef RUNTIME_SANDBOX_WATCHDOG_H
#define RUNTIME_SANDBOX_WATCHDOG_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

typedef struct {
    /* The owner sets these three, and zeroes the rest. */
    int64_t limit_ns;
    void (*expire)(void *context); /* called from the signal handler, at each tick past the limit */
    void *context;

    volatile sig_atomic_t watching;
    volatile sig_atomic_t idle_ticks; /* the owner reports progress by zeroing it */
    bool attached;
    bool has_timer;
    pthread_t thread;
    timer_t timer;
    int64_t last_tick_ns; /* when polling */
} Watchdog;

/* Watches the calling thread until watchdog_pause. False means that it must be polled. */
bool watchdog_watch(Watchdog *watchdog);
void watchdog_pause(Watchdog *watchdog);
void watchdog_poll(Watchdog *watchdog);
bool watchdog_expired(const Watchdog *watchdog);
void watchdog_close(Watchdog *watchdog);

#endif
