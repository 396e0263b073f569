#include "runtime/sandbox/watchdog.h"

#include <unistd.h>

#define TICKS_PER_LIMIT 8
#define NS_PER_SECOND 1000000000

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

static int64_t tick_ns(const Watchdog *watchdog) {
    return watchdog->limit_ns / TICKS_PER_LIMIT + 1;
}

/* The first tick may come at once, so it does not count. */
bool watchdog_expired(const Watchdog *watchdog) {
    return watchdog->idle_ticks > TICKS_PER_LIMIT;
}

static void tick(Watchdog *watchdog) {
    if (!watchdog->watching) {
        return;
    }
    if (!watchdog_expired(watchdog)) {
        watchdog->idle_ticks++;
    }
    if (watchdog_expired(watchdog)) {
        watchdog->expire(watchdog->context);
    }
}

static void receive_signal(int number, siginfo_t *info, void *unused) {
    (void)number;
    (void)unused;
    if (info->si_code == SI_TIMER) {
        tick(info->si_value.sival_ptr);
    }
}

/* The handler stays for good: it has no state, and another thread's watchdog may need it. */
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

static bool start_timer(Watchdog *watchdog) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event.sigev_value.sival_ptr = watchdog;
    event.sigev_notify_thread_id = gettid();
    if (!SIGNALS_ARRIVE || !claim_signal() ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog->timer) != 0) {
        return false;
    }
    struct timespec period = {tick_ns(watchdog) / NS_PER_SECOND, tick_ns(watchdog) % NS_PER_SECOND};
    if (timer_settime(watchdog->timer, 0, &(struct itimerspec){period, period}, NULL) != 0) {
        timer_delete(watchdog->timer);
        return false;
    }
    return true;
}

bool watchdog_watch(Watchdog *watchdog) {
    if (!watchdog->attached || !pthread_equal(watchdog->thread, pthread_self())) {
        watchdog_close(watchdog);
        watchdog->attached = true;
        watchdog->thread = pthread_self();
        watchdog->has_timer = start_timer(watchdog);
        watchdog->last_tick_ns = 0;
    }
    watchdog->idle_ticks = 0;
    watchdog->watching = true;
    return watchdog->has_timer;
}

void watchdog_pause(Watchdog *watchdog) {
    watchdog->watching = false;
}

void watchdog_poll(Watchdog *watchdog) {
    struct timespec time;
    if (watchdog->has_timer || clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) != 0) {
        return;
    }
    int64_t now_ns = (int64_t)time.tv_sec * NS_PER_SECOND + time.tv_nsec;
    if (now_ns - watchdog->last_tick_ns >= tick_ns(watchdog)) {
        watchdog->last_tick_ns = now_ns;
        tick(watchdog);
    }
}

void watchdog_close(Watchdog *watchdog) {
    if (watchdog->has_timer) {
        timer_delete(watchdog->timer);
    }
    watchdog->has_timer = false;
    watchdog->attached = false;
}
