/* Requests that the program stop: Ctrl-C, SIGTERM and a terminal that hangs up. Catching them is for a
 * program's main thread, never for the library. While they are caught, a request only sets a flag; a second
 * Ctrl-C ends the program at once. */
#ifndef BASE_PLATFORM_INTERRUPTS_H
#define BASE_PLATFORM_INTERRUPTS_H

#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
    /* For a job, which a request cuts short. A wait for input fails, and a request that the parent ignores
     * stays ignored. */
    INTERRUPTS_CANCEL,
    /* For a program that runs until it is told to stop. Reads and writes go on, and only a hang-up can be
     * ignored, as under nohup. */
    INTERRUPTS_FINISH
} InterruptStyle;

/* Calls may nest, and the outermost chooses the style. */
void interrupts_catch(InterruptStyle style);
/* Undoes one interrupts_catch. The outermost lets a request that came meanwhile end the program, which tells
 * a calling shell or make to stop too. */
void interrupts_release(void);

bool interrupts_requested(void);
const atomic_bool *interrupts_flag(void); /* the same, for code that is handed a flag to watch */
/* What a shell reports for a program that the request ended. */
int interrupts_exit_status(void);

/* After these, such a write fails with an error, where it would have ended the program. */
void interrupts_ignore_file_size_limit(void);
void interrupts_ignore_closed_pipes(void);

#endif
