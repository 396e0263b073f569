#include "formats/fields/read_ahead.h"

#include "base/platform/threads.h"
#include "formats/fields/field.h"

typedef struct {
    EarlyRecord *records;
    Arena *arenas; /* one for each thread */
    int edition;
} Job;

static void read_record_early(void *context, size_t index, int worker) {
    const Job *job = context;
    EarlyRecord *early = &job->records[index];
    /* A copy, so that two threads never write to one line of the processor's cache. */
    Arena arena = job->arenas[worker];
    DiagnosticSink counts = {0};
    Diagnostics scope = {.sink = &counts, .edition = job->edition};
    StringList lost_keys = {0};
    void *record = arena_allocate(&arena, 1, early->type->size);
    if (record &&
        record_read_noting_losses(&arena, early->type, early->entry, record, &lost_keys, 1, &scope) &&
        lost_keys.count + counts.warning_count + diagnostic_sink_errors(&counts) == 0) {
        early->record = record;
    }
    job->arenas[worker] = arena;
}

void records_read_ahead(Arena *arena, EarlyRecordList records, int edition, int thread_count) {
    Job job = {records.items, arena_allocate(arena, (size_t)thread_count, sizeof(Arena)), edition};
    if (!job.arenas) {
        return;
    }
    parallel_for(thread_count, records.count, read_record_early, &job);
    for (int worker = 0; worker < thread_count; worker++) {
        arena_adopt(arena, &job.arenas[worker]);
    }
}
