/* A project's "Error Logs" folder: all current records, and a pair of logs for each file at fault. */
#ifndef FORMATS_REPORT_ERROR_LOGS_H
#define FORMATS_REPORT_ERROR_LOGS_H

#include "base/diagnostic_list.h"

typedef struct {
    const char *folder; /* "Error Logs" goes in here, and logged paths are relative to it */
    const DiagnosticList *records;
    /* The files that this run checked, as the programs open them: their older records go, others stay. */
    StringList checked;
    bool checked_everything; /* in place of the list */
    bool keep_paths;         /* log the records' paths as they are: a player's are names in a pack */
} ErrorLogUpdate;

/* Creates the folder from the template if need be, and writes only what changes. Failing to keep logs, as in
 * a read-only checkout, is a warning. */
void error_logs_update(const ErrorLogUpdate *update, const Diagnostics *diagnostics);

#endif
