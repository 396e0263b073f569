/* Records as JSON, and JSON as entries of a tree, both by the field tables. docs/manual/editing.md has the
 * layout: a record is an object with a member for each key, and a key that may be repeated holds an array. */
#ifndef FORMATS_DOCUMENT_CONVERT_JSON_H
#define FORMATS_DOCUMENT_CONVERT_JSON_H

#include <jansson.h>

#include "base/json.h"
#include "formats/fields/field.h"

typedef struct {
    bool defaults; /* also the fields that were not written; those with no value are null */
    bool comments;
} JsonStyle;

/* A record that was read from text gives the keys that were written there; any other gives those that differ
 * from their defaults. */
void json_write_record(Buffer *output, const RecordType *type, const void *record, JsonStyle style);
/* The value of a field that is not a record or a list of them; null if it is not given. */
void json_write_value(JsonWriter *json, const Field *field, const void *record);
/* The record with its file's kind and version, and with every comment. */
void json_write_document(Buffer *output, FileKind kind, const void *record);

/* These check only the shape of the JSON. The values are checked as any text is: by record_read, or on
 * saving. Faults are reported at the span of the entry given, with their place in the JSON. */

/* Adds `key label { ... }` as the parent's last child. */
TextEntry *json_add_record(TextDocument *document, TextEntry *parent, const Field *field, json_t *record,
                           const Diagnostics *diagnostics);
/* Changes one field of the record at `entry`, its label too, and leaves its other lines as they are. JSON's
 * null removes the key. A list or a record is replaced as a whole. */
bool json_set_field(TextDocument *document, TextEntry *entry, const RecordType *type, const char *key,
                    json_t *value, const Diagnostics *diagnostics);

/* What a file says of itself, apart from its record. */
typedef struct {
    const char *kind; /* may be NULL */
    double version;
} DocumentHeader;

TextDocument *json_to_document(Arena *arena, const SourceFile *source, DocumentHeader header, json_t *root,
                               const Diagnostics *diagnostics);
/* Parses the source's text first. */
TextDocument *json_read_document(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics);

/* The members that are not keys. */
#define JSON_KIND "troglodyte"
#define JSON_VERSION "version"
#define JSON_GAME_VERSION "game_version" /* beside JSON_VERSION, stands for the key of that name */
#define JSON_COMMENTS "comments"
#define JSON_ORDER "order"    /* of a record with an order_offset */
#define JSON_OWN_COMMENTS "#" /* within JSON_COMMENTS, beside a member for each key that has some */

#endif
