/* The compiler as a library: builds or validates a project, for the commands and the editor. */
#ifndef TROGC_COMPILE_COMPILE_H
#define TROGC_COMPILE_COMPILE_H

#include "trogc/compile/state/options.h"

/* Reports on the calling thread, in an order that depends on the sources alone. Returns `succeeded`. Free the
 * result whatever happens. */
bool compile(const CompileOptions *options, CompileResult *result, const Diagnostics *diagnostics);
void compile_result_free(CompileResult *result);

#endif
