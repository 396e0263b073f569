/* What the readers of data files share. Each fills in the file, which has its source. */
#ifndef TROGC_DATA_READERS_H
#define TROGC_DATA_READERS_H

#include "base/limits.h"
#include "formats/rules/data.h"
#include "trogc/data/data.h"

bool data_read_table(Arena *arena, DataFile *file, const Diagnostics *diagnostics);
bool data_read_json(Arena *arena, DataFile *file, const Diagnostics *diagnostics);
/* Warns of a value or key that stands out among like records. False if memory ran out. */
bool data_check_odd_values(const DataFile *file, const Diagnostics *diagnostics);

static inline Span data_span(const SourceFile *source, const DataValue *value) {
    return (Span){source, value->line, value->column, value->length};
}

static inline bool data_report_too_many(const SourceFile *source, const Diagnostics *diagnostics) {
    Report report = {.rule = &rule_data_limit, .path = source->path, .hint = "split it into several files"};
    return diagnose_report(diagnostics, &report, "a data file holds at most %d values", TROG_MAX_DATA_VALUES);
}

#endif
