/* interrupts.h, on Windows: Ctrl-C, Ctrl-Break and a console that is closed. */
#include "base/platform/interrupts.h"

#include <assert.h>
#include <signal.h>

#include "base/platform/process.h"
#include "base/platform/windows/win32.h"

static int depth;
static atomic_bool requested;

/* Runs on a thread of its own. */
static BOOL WINAPI note_request(DWORD event) {
    bool is_first = !atomic_exchange(&requested, true);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        /* Returning would end the program at once. Windows allows it a few seconds to finish. */
        Sleep(INFINITE);
    }
    return is_first;
}

void interrupts_catch(InterruptStyle style) {
    (void)style;
    if (depth++ == 0) {
        SetConsoleCtrlHandler(note_request, true);
    }
}

void interrupts_release(void) {
    assert(depth > 0);
    if (--depth > 0) {
        return;
    }
    if (requested) {
        (void)fflush(NULL);
        ExitProcess((UINT)interrupts_exit_status());
    }
    SetConsoleCtrlHandler(note_request, false);
}

bool interrupts_requested(void) {
    return requested;
}

const atomic_bool *interrupts_flag(void) {
    return &requested;
}

int interrupts_exit_status(void) {
    return PROCESS_STATUS_OF_SIGNAL + SIGINT;
}

/* Such writes only ever fail here. */
void interrupts_ignore_file_size_limit(void) {
}

void interrupts_ignore_closed_pipes(void) {
}
