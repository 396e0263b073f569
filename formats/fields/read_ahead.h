/* Reading the blocks of one large file on several threads, for read.c alone. It reports nothing: a block
 * about which there is something to say is left to be read in its turn, which keeps the reports in order. */
#ifndef FORMATS_FIELDS_READ_AHEAD_H
#define FORMATS_FIELDS_READ_AHEAD_H

#include "formats/fields/record.h"

typedef struct {
    const RecordType *type;
    const TextEntry *entry;
    const void *record; /* the result; NULL if the block is left */
} EarlyRecord;
typedef LIST_OF(EarlyRecord) EarlyRecordList;

void records_read_ahead(Arena *arena, EarlyRecordList records, int edition, int thread_count);

#endif
