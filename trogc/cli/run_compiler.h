/* Running the compiler for a command: with prompts, a progress line, the error logs and a clean Ctrl-C. */
#ifndef TROGC_CLI_RUN_COMPILER_H
#define TROGC_CLI_RUN_COMPILER_H

#include "formats/report/error_logs.h"
#include "trogc/cli/command.h"
#include "trogc/compile/compile.h"

/* The records of one check among several, for the error logs of its own project. The reporter's will not do:
 * it holds a fault only once, however many checks meet it. It may not move while it is open. */
typedef struct {
    const Invocation *invocation;
    DiagnosticSink sink;
    Diagnostics diagnostics; /* report to this */
    DiagnosticList records;
} LoggedRun;

void logged_run_open(LoggedRun *run, const Invocation *invocation);
/* Updates the logs with the run's records, unless the update has no folder. */
void logged_run_close(LoggedRun *run, ErrorLogUpdate update);

/* Fills in what the options take from the reporter and the terminal. Free the result whatever happens. */
bool run_compiler(Invocation *invocation, CompileOptions options, CompileResult *result);
/* Prints each pack with its size, then the work done and its time. */
void say_build_summary(const Invocation *invocation, const CompileResult *result);
void say_build_totals(const Invocation *invocation, const CompileResult *result); /* its last line */

/* Called after each build of a watch, whether it failed or not, and with NULL at each pause between builds.
 * False ends the watch. */
typedef bool WatchHook(void *context, const CompileResult *result);

/* Builds, and again whenever a file changes, until Ctrl-C. The hook may be NULL. */
void watch_project(Invocation *invocation, CompileOptions options, WatchHook *after_build, void *context);

#endif
