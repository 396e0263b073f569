/* threads.h, cpu_timer.h and interrupts.h where there is one thread, which nothing can interrupt. Threads
 * would need shared memory, which browsers give only to pages that are served with special headers. */
#include "base/platform/threads.h"

#include <errno.h>

#include "base/platform/cpu_timer.h"
#include "base/platform/interrupts.h"
#include "base/platform/web/host.h"

void mutex_init(Mutex *mutex) {
    (void)mutex;
}

void mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void mutex_lock(Mutex *mutex) {
    (void)mutex;
}

void mutex_unlock(Mutex *mutex) {
    (void)mutex;
}

void condition_init(Condition *condition) {
    (void)condition;
}

void condition_destroy(Condition *condition) {
    (void)condition;
}

void condition_wake_all(Condition *condition) {
    (void)condition;
}

void condition_wait(Condition *condition, Mutex *mutex) {
    (void)condition;
    (void)mutex;
}

int thread_start(Thread *thread, ThreadFunction *run, void *context) {
    *thread = (Thread){.run = run, .context = context};
    return ENOTSUP;
}

void thread_join(Thread *thread) {
    (void)thread;
}

uintptr_t thread_current_id(void) {
    return 1;
}

/* Polling in its place makes Lua about half as fast, so where the host watches, this claims a timer that
 * never ticks. */
bool cpu_timer_start(CpuTimer *timer, int64_t period_ns) {
    (void)period_ns;
    timer->is_running = host_watches_for_hangs();
    return timer->is_running;
}

void cpu_timer_stop(CpuTimer *timer) {
    timer->is_running = false;
}

void interrupts_catch(InterruptStyle style) {
    (void)style;
}

bool interrupts_requested(void) {
    return false;
}

const atomic_bool *interrupts_flag(void) {
    static const atomic_bool never = false;
    return &never;
}

int interrupts_exit_status(void) {
    return 0;
}

void interrupts_ignore_file_size_limit(void) {
}

void interrupts_ignore_closed_pipes(void) {
}
