/* A sink that keeps copies of its records: for parallel tasks, the build cache, error logs and tests. */
#ifndef BASE_DIAGNOSTIC_LIST_H
#define BASE_DIAGNOSTIC_LIST_H

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/diagnostics.h"

typedef struct {
    DiagnosticSink sink; /* points back at the list, so a list may not move after it is initialised */
    ARRAY_OF(Diagnostic);
    Arena arena;
    bool lost_records; /* memory ran out; replaying reports that */
} DiagnosticList;

void diagnostic_list_init(DiagnosticList *list);
void diagnostic_list_free(DiagnosticList *list);
/* A scope that reports into the list. */
Diagnostics diagnostic_list_scope(DiagnosticList *list, ErrorCode code);
/* Passes every record to diagnostics_forward. */
void diagnostic_list_replay(const DiagnosticList *list, const Diagnostics *diagnostics);
bool diagnostic_list_has(const DiagnosticList *list, const Rule *rule);

#endif
