#include "runtime/sandbox/watchdog.h"

#include "base/platform/os.h"
#include "base/platform/threads.h"

#define TICKS_PER_LIMIT 8

static int64_t tick_ns(const Watchdog *watchdog) {
    return watchdog->limit_ns / TICKS_PER_LIMIT + 1;
}

/* The first tick may come at once, so it does not count. */
bool watchdog_expired(const Watchdog *watchdog) {
    return watchdog->idle_ticks > TICKS_PER_LIMIT;
}

static void tick(void *context) {
    Watchdog *watchdog = context;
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

bool watchdog_watch(Watchdog *watchdog) {
    if (watchdog->thread_id != thread_current_id()) {
        watchdog_close(watchdog);
        watchdog->thread_id = thread_current_id();
        watchdog->timer = (CpuTimer){.tick = tick, .context = watchdog};
        watchdog->last_tick_ns = 0;
        cpu_timer_start(&watchdog->timer, tick_ns(watchdog));
    }
    watchdog->idle_ticks = 0;
    watchdog->watching = true;
    return watchdog->timer.is_running;
}

void watchdog_pause(Watchdog *watchdog) {
    watchdog->watching = false;
}

void watchdog_poll(Watchdog *watchdog) {
    if (watchdog->timer.is_running) {
        return;
    }
    int64_t now_ns = os_thread_time_ns();
    if (now_ns - watchdog->last_tick_ns >= tick_ns(watchdog)) {
        watchdog->last_tick_ns = now_ns;
        tick(watchdog);
    }
}

void watchdog_close(Watchdog *watchdog) {
    cpu_timer_stop(&watchdog->timer);
    watchdog->thread_id = 0;
}
