/* A timer that counts one thread's processor time, and interrupts that thread. On POSIX it takes SIGVTALRM.
 */
#ifndef BASE_PLATFORM_CPU_TIMER_H
#define BASE_PLATFORM_CPU_TIMER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    /* Runs between any two instructions of the thread, so it may do only what a signal handler may. */
    void (*tick)(void *context);
    void *context;
    void *system;
    bool is_running;
} CpuTimer;

/* Times the calling thread; the caller has set `tick` and `context`, and keeps the timer where it is. False
 * if the system has no such timer, or the program uses or blocks its signal. */
bool cpu_timer_start(CpuTimer *timer, int64_t period_ns);
void cpu_timer_stop(CpuTimer *timer); /* accepts one that is not running */

#endif
