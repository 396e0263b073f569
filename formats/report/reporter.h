/* The sink that both programs use: prints each record once, keeps it for the error logs, asks the user about
 * non-critical errors and overwriting, and works out the exit status. The program supplies the streams. */
#ifndef FORMATS_REPORT_REPORTER_H
#define FORMATS_REPORT_REPORTER_H

#include <stdio.h>

#include "base/diagnostic_list.h"
#include "base/hash.h"
#include "base/options.h"
#include "formats/report/render.h"

/* --format, --strict and --ignore-noncritical. */
extern const Option reporter_options[];

typedef struct {
    FILE *input;
    FILE *output; /* json and github records */
    FILE *errors; /* text records and prompts */
} ReporterStreams;

typedef struct {
    DiagnosticSink sink; /* points back at the reporter, so a reporter may not move after it is opened */
    DiagnosticList records;
    ReporterStreams streams;
    ReportFormat format;
    bool colour;
    bool interactive; /* input and errors are a terminal */
    bool strict;
    bool skip_all;
    bool force;
    bool aborted;
    size_t skipped_count; /* non-critical errors that the user let pass */
    Arena arena;
    StringMap seen;
} Reporter;

/* Takes reporter_options, and --force, from the arguments. */
void reporter_open(Reporter *reporter, ReporterStreams streams, const Arguments *arguments);
void reporter_close(Reporter *reporter);
/* Forgets the records and counts, for the next round of a command that keeps running. */
void reporter_reset(Reporter *reporter);
Diagnostics reporter_scope(Reporter *reporter, ErrorCode code);

/* Call after reporting the non-critical errors of one object: may it be skipped? Prompts on a terminal. If
 * so, the non-critical errors so far no longer count against the exit status. */
bool reporter_may_skip(Reporter *reporter, const char *object_name);
/* True if `path` does not exist, --force was given or the user agrees. Otherwise reports C4. */
bool reporter_may_overwrite(Reporter *reporter, const char *path);

/* Whether anything so far fails the command, warnings under --strict included. */
bool reporter_failed(const Reporter *reporter);
ExitStatus reporter_exit_status(const Reporter *reporter);

#endif
