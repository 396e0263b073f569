/* How a tool hears of each line that scripts run. */
#ifndef RUNTIME_SANDBOX_LINE_WATCHER_H
#define RUNTIME_SANDBOX_LINE_WATCHER_H

/* It may be set or cleared between calls into the sandbox, and costs nothing while `reach` is NULL. */
typedef struct {
    void (*reach)(void *context, const char *file, int line); /* may only take note */
    void *context;
} LineWatcher;

#endif
