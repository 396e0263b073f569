/* How a tool hears of what scripts do. */
#ifndef RUNTIME_SCRIPT_WATCHER_H
#define RUNTIME_SCRIPT_WATCHER_H

#include <stdint.h>

#include "runtime/sandbox/line_watcher.h"
#include "runtime/world/phase_watcher.h"

/* The callbacks are optional. They run in the middle of a step, so they may only take note. */
typedef struct {
    void (*message)(void *context, int64_t id, const char *name);
    void (*state)(void *context, int64_t id, const char *state); /* NULL: nil */
    void *context;
    LineWatcher lines;
    PhaseWatcher phases;
} GameWatcher;

#endif
