/* How a tool hears of each line that scripts run. */
#ifndef RUNTIME_SANDBOX_LINE_WATCHER_H
#define RUNTIME_SANDBOX_LINE_WATCHER_H

/* It may be set or cleared between calls into the sandbox, and costs nothing while `reach` is NULL. */
typedef struct {
    void (*reach)(void *context, const char *file, int line); /* may only take note */
    void *context;
    /* Optional, for a tool that times lines: a function has returned, or another coroutine runs, and the code
     * is now in the middle of this line or, if `file` is NULL, in no script. */
    void (*return_to)(void *context, const char *file, int line);
} LineWatcher;

#endif
