/* cpu_timer.h, on Windows. There are no signals, so a second thread watches the first one's clock, and holds
 * it still during a tick. */
#include "base/platform/cpu_timer.h"

#include "base/memory.h"
#include "base/platform/threads.h"
#include "base/platform/windows/win32.h"

typedef struct {
    const CpuTimer *timer;
    int64_t period_ns;
    HANDLE timed;
    HANDLE stop;
    Thread thread;
} Watcher;

static void interrupt(const Watcher *watcher) {
    if (SuspendThread(watcher->timed) == (DWORD)-1) {
        return;
    }
    /* Suspending is only a request. This returns once it has been met. */
    CONTEXT registers = {.ContextFlags = CONTEXT_CONTROL};
    GetThreadContext(watcher->timed, &registers);
    watcher->timer->tick(watcher->timer->context);
    ResumeThread(watcher->timed);
}

static void watch(void *context) {
    const Watcher *watcher = context;
    int64_t left_ns = watcher->period_ns;
    int64_t due_ns = win32_thread_time_ns(watcher->timed) + left_ns;
    /* An idle thread is looked at no more than a few times in a period. */
    while (WaitForSingleObject(watcher->stop, ms_of(left_ns + watcher->period_ns / 8)) == WAIT_TIMEOUT) {
        int64_t now_ns = win32_thread_time_ns(watcher->timed);
        if (now_ns >= due_ns) {
            interrupt(watcher);
            due_ns = now_ns + watcher->period_ns;
        }
        left_ns = due_ns - now_ns;
    }
}

static void free_watcher(Watcher *watcher) {
    CloseHandle(watcher->timed);
    CloseHandle(watcher->stop);
    memory_free(watcher);
}

bool cpu_timer_start(CpuTimer *timer, int64_t period_ns) {
    Watcher *watcher = memory_allocate(sizeof *watcher);
    timer->is_running = false;
    if (!watcher) {
        return false;
    }
    DWORD rights = THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_QUERY_INFORMATION;
    *watcher = (Watcher){timer, period_ns, .timed = OpenThread(rights, false, GetCurrentThreadId()),
                         .stop = CreateEventW(NULL, true, false, NULL)};
    timer->system = watcher;
    timer->is_running =
        watcher->timed && watcher->stop && thread_start(&watcher->thread, watch, watcher) == 0;
    if (!timer->is_running) {
        free_watcher(watcher);
    }
    return timer->is_running;
}

void cpu_timer_stop(CpuTimer *timer) {
    if (timer->is_running) {
        Watcher *watcher = timer->system;
        SetEvent(watcher->stop);
        thread_join(&watcher->thread);
        free_watcher(watcher);
    }
    timer->is_running = false;
}
