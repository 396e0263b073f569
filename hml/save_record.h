/* The bytes of one saved game. docs/internals/hml.md gives the format. */
#ifndef HML_SAVE_RECORD_H
#define HML_SAVE_RECORD_H

#include "hml/saves.h"

typedef enum {
    SAVE_RECORD_READ,
    SAVE_RECORD_DAMAGED, /* or `arena->failed` */
    SAVE_RECORD_TOO_NEW
} SaveRecordResult;

void save_record_encode(Buffer *bytes, const char *slot, const SavedGame *saved);
/* Copies what it needs into the arena. A record that was written for another slot is damaged. */
SaveRecordResult save_record_decode(Arena *arena, Bytes bytes, const char *slot, SavedGame *saved);

#endif
