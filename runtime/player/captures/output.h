/* A file that the player was asked to write. It is opened before play, so that a wrong path costs no
 * playthrough, and takes the place of an older file only once it is complete. "-" is standard output. */
#ifndef RUNTIME_PLAYER_CAPTURES_OUTPUT_H
#define RUNTIME_PLAYER_CAPTURES_OUTPUT_H

#include "base/platform/file_writer.h"

/* All zero was not asked for, and every function accepts that. */
typedef struct {
    const char *path; /* borrowed */
    Buffer pending;   /* append here */
    FileWriter writer;
    OsFile device;
    enum {
        OUTPUT_FILE,
        OUTPUT_DEVICE,
        OUTPUT_STANDARD
    } kind;
    bool failed;
} Output;

bool output_open(Output *output, const char *path, const Diagnostics *diagnostics);
/* Writes what is pending, if there is much of it. */
bool output_drain(Output *output, const Diagnostics *diagnostics);
/* Writes the rest and puts the file in place. `header` replaces its first bytes, except in a pipe. */
bool output_finish(Output *output, Bytes header, const Diagnostics *diagnostics);
/* Discards an unfinished file. */
void output_close(Output *output);

#endif
