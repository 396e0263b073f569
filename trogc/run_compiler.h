/* Running the compiler for a command: with prompts, a progress line, the error logs and a clean Ctrl-C. */
#ifndef TROGC_RUN_COMPILER_H
#define TROGC_RUN_COMPILER_H

#include "trogc/command.h"
#include "trogc/compile/compile.h"

/* Fills in what the options take from the reporter and the terminal. Free the result whatever happens. */
bool run_compiler(Invocation *invocation, CompileOptions options, CompileResult *result);
/* Prints each pack with its size, then the work done and its time. */
void say_build_summary(const Invocation *invocation, const CompileResult *result);

/* Called after each build of a watch, whether it failed or not. False ends the watch. */
typedef bool WatchHook(void *context, const CompileResult *result);

/* Builds, and again whenever a file changes, until Ctrl-C. The hook may be NULL. */
void watch_project(Invocation *invocation, CompileOptions options, WatchHook *after_build, void *context);

#endif
