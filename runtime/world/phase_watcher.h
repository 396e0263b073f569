/* How a tool hears which part of a step is running. */
#ifndef RUNTIME_WORLD_PHASE_WATCHER_H
#define RUNTIME_WORLD_PHASE_WATCHER_H

typedef struct {
    /* Optional, and may only take note. A phase lasts until the next begins. Its name is a literal, and NULL
     * ends the step. */
    void (*begin)(void *context, const char *phase);
    void *context;
} PhaseWatcher;

static inline void phase_begin(const PhaseWatcher *watcher, const char *phase) {
    if (watcher && watcher->begin) {
        watcher->begin(watcher->context, phase);
    }
}

#endif
