/* Running other programs, never through a shell. Functions that return int give 0 or an errno value. */
#ifndef BASE_PLATFORM_PROCESS_H
#define BASE_PLATFORM_PROCESS_H

#include "base/platform/os.h"

/* Shells report a program that a signal ended as this plus the signal's number. */
#define PROCESS_STATUS_OF_SIGNAL 128

typedef struct {
    const char *const *arguments; /* ends with NULL; the first is looked for on PATH unless it has a slash */
    const char *const *variables; /* optional "NAME=value" settings on top of ours; ends with NULL */
    bool capture_output;          /* stdout goes to the process's pipe; otherwise it is ours */
    bool capture_errors;          /* the same for stderr, into the same pipe */
} ProcessOptions;

typedef struct {
    int id; /* 0: not running */
    OsFile pipe;
    int status; /* once it has ended: as a shell would report it */
} Process;

/* Its standard input is empty. */
int process_start(const ProcessOptions *options, Process *process);
/* Appends what the pipe has, waiting up to the time-out (negative: for ever). ENODATA at the pipe's end. */
int process_read(Process *process, int timeout_ms, Buffer *output);
bool process_is_running(Process *process);
/* Both close the pipe and fill in the status. Stopping asks first, and kills after a second. */
void process_wait(Process *process);
void process_stop(Process *process);

/* Starts it, reads the pipe to its end, and waits. A caught interrupt (interrupts.h) stops it. */
int process_run(const ProcessOptions *options, Buffer *output, int *status);
/* Shows a page in the user's browser, through a program that the caller reaps. ENOTSUP if there is no
 * desktop. */
int process_open_browser(const char *url, Process *process);

/* The program of that name beside this one, or else on PATH. NULL if there is none. */
const char *process_find_sibling(Arena *arena, const char *name);

#endif
