/* The stored form of facts and warnings in the cache. Only the build that wrote it reads it. */
#ifndef TROGC_COMPILE_CACHE_ENCODING_H
#define TROGC_COMPILE_CACHE_ENCODING_H

#include "base/diagnostic_list.h"
#include "trogc/compile/state/facts.h"

/* Decoding sets `cursor->failed` on bad bytes and when memory runs out. Strings may be NULL. */
void encode_string(Buffer *bytes, const char *text);
const char *decode_string(Cursor *cursor, Arena *arena);
/* Room for as many items as the count at the cursor says, each of which takes at least one byte. */
void *decode_list(Cursor *cursor, Arena *arena, size_t item_size, size_t *count);

void encode_facts(Buffer *bytes, const Facts *facts);
void decode_facts(Cursor *cursor, Arena *arena, Facts *facts);
void encode_records(Buffer *bytes, const DiagnosticList *records);
void decode_records(Cursor *cursor, DiagnosticList *records);
/* Without its uses of names. */
void encode_flow_result(Buffer *bytes, const FlowResult *result);
void decode_flow_result(Cursor *cursor, Arena *arena, size_t file_count, FlowResult *result);

#endif
