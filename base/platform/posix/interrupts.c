/* interrupts.h, on POSIX. */
#include <assert.h>
#include <signal.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/platform/interrupts.h"
#include "base/platform/process.h"

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction earlier_actions[COUNT_OF(stop_signals)];
static int depth;

/* Atomic, because a signal may arrive on any thread. */
static atomic_bool requested;
static atomic_int caught_signal;

static void note_signal(int number) {
    caught_signal = number;
    requested = true;
}

void interrupts_catch(InterruptStyle style) {
    if (depth++ > 0) {
        return;
    }
    bool finishes = style == INTERRUPTS_FINISH;
    for (size_t index = 0; index < COUNT_OF(stop_signals); index++) {
        int number = stop_signals[index];
        /* The others often come twice, to the process and to its group, with no more meant by it. */
        int once = number == SIGINT ? (int)SA_RESETHAND : 0;
        struct sigaction action = {.sa_handler = note_signal, .sa_flags = once | (finishes ? SA_RESTART : 0)};
        sigaction(number, NULL, &earlier_actions[index]);
        if (earlier_actions[index].sa_handler != SIG_IGN || (finishes && number != SIGHUP)) {
            sigaction(number, &action, NULL);
        }
    }
}

void interrupts_release(void) {
    assert(depth > 0);
    if (--depth > 0) {
        return;
    }
    for (size_t index = 0; index < COUNT_OF(stop_signals); index++) {
        sigaction(stop_signals[index], &earlier_actions[index], NULL);
    }
    if (requested) {
        (void)fflush(NULL);
        (void)raise(caught_signal);
    }
}

bool interrupts_requested(void) {
    return requested;
}

const atomic_bool *interrupts_flag(void) {
    return &requested;
}

int interrupts_exit_status(void) {
    return PROCESS_STATUS_OF_SIGNAL + caught_signal;
}

void interrupts_ignore_file_size_limit(void) {
    (void)signal(SIGXFSZ, SIG_IGN);
}

void interrupts_ignore_closed_pipes(void) {
    (void)signal(SIGPIPE, SIG_IGN);
}
