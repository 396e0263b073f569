/* cpu_timer.h, on Linux. */
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/platform/cpu_timer.h"
#include "base/platform/posix/timespec.h"

/* ThreadSanitizer holds signals back until code that it has instrumented runs, which Lua's loop is not. */
#if defined(__SANITIZE_THREAD__)
#define SIGNALS_ARRIVE false
#elif defined(__has_feature)
#define SIGNALS_ARRIVE (!__has_feature(thread_sanitizer))
#else
#define SIGNALS_ARRIVE true
#endif

/* The manual's name, which older C libraries lack. */
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

static void receive_signal(int number, siginfo_t *info, void *unused) {
    (void)number;
    (void)unused;
    if (info->si_code == SI_TIMER) {
        const CpuTimer *timer = info->si_value.sival_ptr;
        timer->tick(timer->context);
    }
}

/* The handler stays for good: it has no state, and another thread's timer may need it. */
static bool claim_signal(void) {
    sigset_t blocked;
    struct sigaction action;
    if (pthread_sigmask(SIG_BLOCK, NULL, &blocked) != 0 || sigismember(&blocked, SIGVTALRM) ||
        sigaction(SIGVTALRM, NULL, &action) != 0) {
        return false;
    }
    if (action.sa_handler != SIG_DFL) {
        return action.sa_sigaction == receive_signal;
    }
    action = (struct sigaction){.sa_sigaction = receive_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigemptyset(&action.sa_mask);
    return sigaction(SIGVTALRM, &action, NULL) == 0;
}

bool cpu_timer_start(CpuTimer *timer, int64_t period_ns) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event.sigev_value.sival_ptr = timer;
    event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid); /* glibc 2.17 has no gettid */
    timer->is_running = SIGNALS_ARRIVE && claim_signal() &&
                        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer->system) == 0;
    struct timespec period = timespec_of_ns(period_ns);
    if (timer->is_running &&
        timer_settime(timer->system, 0, &(struct itimerspec){period, period}, NULL) != 0) {
        cpu_timer_stop(timer);
    }
    return timer->is_running;
}

void cpu_timer_stop(CpuTimer *timer) {
    if (timer->is_running) {
        timer_delete(timer->system);
    }
    timer->is_running = false;
}
