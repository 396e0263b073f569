/* Running a program to its end, on any system. */
#include <errno.h>

#include "base/platform/interrupts.h"
#include "base/platform/process.h"

/* An interrupt ends a wait, unless it comes just before. */
#define INTERRUPT_CHECK_MS 200

int process_run(const ProcessOptions *options, Buffer *output, int *status) {
    Process process;
    int error = process_start(options, &process);
    while (!error && !interrupts_requested()) {
        error = process_read(&process, INTERRUPT_CHECK_MS, output);
    }
    if (interrupts_requested()) {
        process_stop(&process);
    }
    process_wait(&process);
    *status = process.status;
    return error == ENODATA ? 0 : error;
}
