/* Records: the model's structs, read, written and checked through their field tables (see field.h). */
#ifndef FORMATS_FIELDS_RECORD_H
#define FORMATS_FIELDS_RECORD_H

#include "formats/fields/file_roles.h"
#include "formats/fields/values.h"
#include "formats/text/tree.h"

/* Clears a record and gives every field its default. */
void record_set_defaults(const RecordType *type, void *record);

/* Fills a record from an entry's children, and reports every fault that the file alone shows: keys, types,
 * ranges, required keys, repeated labels, and rules between fields. After a fault the record is still safe to
 * walk and holds all that could be read, so that one run can report everything. */
bool record_read(Arena *arena, const RecordType *type, const TextEntry *entry, void *record,
                 const Diagnostics *diagnostics);
/* The same, and lists the key of each entry, at any depth, that a fault kept out of the record. A misspelt
 * key is listed as it was probably meant, and one that could be any as "". A check should not complain that
 * the record lacks such a thing. The number of threads changes nothing but the time. */
bool record_read_noting_losses(Arena *arena, const RecordType *type, const TextEntry *entry, void *record,
                               StringList *lost_keys, int thread_count, const Diagnostics *diagnostics);
/* Adds to `entry` a child for each field that is required or differs from its default. */
void record_write(TextDocument *document, TextEntry *entry, const RecordType *type, const void *record);
/* The same for a record with a key and a label of its own: adds `key label { ... }` to `parent`. */
TextEntry *record_add(TextDocument *document, TextEntry *parent, const char *key, const RecordType *type,
                      const void *record);
/* Adds an entry among a record's others, at the place that the field table gives its key. */
TextEntry *record_insert_entry(TextDocument *document, TextEntry *entry, const RecordType *type,
                               const char *key, const char *label);
/* The key's entry, emptied of its values, or else a new one at that place: for changing one value. */
TextEntry *record_set_entry(TextDocument *document, TextEntry *entry, const RecordType *type,
                            const char *key);
/* Where a key's values were written; the record's own position if they were not. */
Span record_span(Origin origin, const char *key);
/* The same for one of the entries of a key that is repeated. */
Span record_repeated_span(Origin origin, const char *key, size_t index);

/* The binary form in packs, internal fields included. Gives the highest `pack_version` of the fields that it
 * wrote. */
uint8_t record_encode(Buffer *bytes, const RecordType *type, const void *record);
/* Copies what it needs into the arena. Checks types, ranges and required fields as record_read does, but not
 * what one record says about another. Reports nothing: false means damaged bytes, or `arena->failed`. */
bool record_decode(Arena *arena, const RecordType *type, Bytes bytes, void *record);

/* Is handed the records of every list of one type, each with the record whose list it is. That owner is not
 * yet whole. The record's own bytes last only for the call, and may be changed. */
typedef struct {
    const RecordType *type;
    void (*take)(void *context, const void *owner, void *record);
    void *context;
} RecordTaker;

/* As record_decode, but those lists stay empty. */
bool record_decode_taking(Arena *arena, const RecordType *type, Bytes bytes, void *record, RecordTaker taker);

typedef bool FileVisitor(void *context, FileReference *reference, FileRole role);

/* Visits every file that the record names, at any depth, until a visit returns false. */
bool record_visit_files(const RecordType *type, void *record, FileVisitor *visit, void *context);

#endif
