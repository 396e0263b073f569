/* threads.h, on Windows. */
#include <assert.h>
#include <errno.h>
#include <process.h>

#include "base/platform/threads.h"
#include "base/platform/windows/win32.h"

static_assert(sizeof(SRWLOCK) <= sizeof(SystemObject) && sizeof(CONDITION_VARIABLE) <= sizeof(SystemObject),
              "SystemObject is too small");

static void *native(SystemObject *object) {
    return object;
}

void mutex_init(Mutex *mutex) {
    InitializeSRWLock(native(&mutex->system));
}

void mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive(native(&mutex->system));
}

void mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive(native(&mutex->system));
}

void condition_init(Condition *condition) {
    InitializeConditionVariable(native(&condition->system));
}

void condition_destroy(Condition *condition) {
    (void)condition;
}

void condition_wake_all(Condition *condition) {
    WakeAllConditionVariable(native(&condition->system));
}

void condition_wait(Condition *condition, Mutex *mutex) {
    SleepConditionVariableSRW(native(&condition->system), native(&mutex->system), INFINITE, 0);
}

bool condition_wait_until(Condition *condition, Mutex *mutex, int64_t deadline_ns) {
    SleepConditionVariableSRW(native(&condition->system), native(&mutex->system),
                              ms_of(deadline_ns - os_monotonic_ns()), 0);
    return os_monotonic_ns() < deadline_ns;
}

static unsigned __stdcall run_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

int thread_start(Thread *thread, ThreadFunction *run, void *context) {
    *thread = (Thread){.run = run, .context = context};
    thread->system.words[0] = _beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->system.words[0] ? 0 : EAGAIN;
}

void thread_join(Thread *thread) {
    HANDLE handle = (HANDLE)thread->system.words[0];
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

uintptr_t thread_current_id(void) {
    return GetCurrentThreadId();
}
