/* threads.h, on POSIX. */
#include <assert.h>
#include <pthread.h>
#include <signal.h>

#include "base/platform/posix/timespec.h"
#include "base/platform/threads.h"

#define FITS(Type) (sizeof(Type) <= sizeof(SystemObject) && _Alignof(Type) <= _Alignof(SystemObject))
static_assert(FITS(pthread_mutex_t) && FITS(pthread_cond_t) && FITS(pthread_t), "SystemObject is too small");

static void *native(SystemObject *object) {
    return object;
}

void mutex_init(Mutex *mutex) {
    pthread_mutex_init(native(&mutex->system), NULL);
}

void mutex_destroy(Mutex *mutex) {
    pthread_mutex_destroy(native(&mutex->system));
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(native(&mutex->system));
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(native(&mutex->system));
}

void condition_init(Condition *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(native(&condition->system), &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_destroy(Condition *condition) {
    pthread_cond_destroy(native(&condition->system));
}

void condition_wake_all(Condition *condition) {
    pthread_cond_broadcast(native(&condition->system));
}

void condition_wait(Condition *condition, Mutex *mutex) {
    pthread_cond_wait(native(&condition->system), native(&mutex->system));
}

bool condition_wait_until(Condition *condition, Mutex *mutex, int64_t deadline_ns) {
    struct timespec deadline = timespec_of_ns(deadline_ns);
    return pthread_cond_timedwait(native(&condition->system), native(&mutex->system), &deadline) == 0;
}

static void *run_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

int thread_start(Thread *thread, ThreadFunction *run, void *context) {
    *thread = (Thread){.run = run, .context = context};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    /* A fault is the thread's own, and a sanitizer or crash reporter must still hear of it. */
    sigdelset(&all, SIGSEGV);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(native(&thread->system), NULL, run_thread, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

void thread_join(Thread *thread) {
    pthread_join(*(const pthread_t *)native(&thread->system), NULL);
}

uintptr_t thread_current_id(void) {
    return (uintptr_t)pthread_self();
}
