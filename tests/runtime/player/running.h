/* A program that runs beside the test, which waits for what it prints. */
#ifndef TESTS_RUNTIME_PLAYER_RUNNING_H
#define TESTS_RUNTIME_PLAYER_RUNNING_H

#include <stdlib.h>

#include "base/platform/process.h"
#include "tests/support/scratch.h"

#define RUNNING_PATIENCE_NS 60000000000

typedef struct {
    Process process;
    Buffer output; /* stdout and stderr */
    size_t seen;
} Running;

static inline void running_start(Running *running, const char *const *arguments) {
    *running = (Running){0};
    ProcessOptions options = {.arguments = arguments, .capture_output = true, .capture_errors = true};
    cr_assert_eq(process_start(&options, &running->process), 0);
}

/* Each call looks on from where the last one found its text. */
static inline void running_await(Running *running, const char *text) {
    int64_t deadline_ns = os_monotonic_ns() + RUNNING_PATIENCE_NS;
    const char *found = NULL;
    while ((found = strstr(buffer_text(&running->output) + running->seen, text)) == NULL) {
        cr_assert(process_read(&running->process, 100, &running->output) == 0 &&
                      os_monotonic_ns() < deadline_ns,
                  "expected \"%s\" in:\n%s", text, buffer_text(&running->output));
    }
    running->seen = (size_t)(found - buffer_text(&running->output)) + strlen(text);
}

/* Waits for it to end by itself. */
static inline int running_status(Running *running) {
    while (process_read(&running->process, -1, &running->output) == 0) {
    }
    process_wait(&running->process);
    return running->process.status;
}

static inline void running_stop(Running *running) {
    if (running->process.id != 0) {
        process_stop(&running->process);
    }
    buffer_free(&running->output);
}

/* An X server of 800 by 600, which keeps its screen in the file Xvfb_screen0. */
static inline void running_start_display(Running *display) {
    require_program("Xvfb");
    require_program("xdotool");
    running_start(
        display,
        (const char *[]){
            "sh", "-c",
            "exec Xvfb -noreset -displayfd 1 -screen 0 800x600x24 -fbdir . -nolisten tcp 2> /dev/null",
            NULL});
    running_await(display, "\n");
    setenv("DISPLAY", arena_format(scratch_arena(), ":%ld", strtol(buffer_text(&display->output), NULL, 10)),
           1);
    unsetenv("WAYLAND_DISPLAY");
}

#endif
