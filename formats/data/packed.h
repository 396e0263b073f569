/* A data file as a pack holds it: a tree of values, in which each list or record is a run of bytes that
 * stands alone. docs/reference/pack-format.md gives the bytes. */
#ifndef FORMATS_DATA_PACKED_H
#define FORMATS_DATA_PACKED_H

#include "base/buffer.h"

#define DATA_PACK_VERSION 2

/* The numbers of these three are stored. */
typedef enum {
    DATA_FORM_TABLE, /* CSV or TSV */
    DATA_FORM_JSON,
    DATA_FORM_LINES,
    DATA_FORM_COUNT
} DataForm;

typedef enum {
    COLUMN_TEXT,
    COLUMN_NUMBERS,
    COLUMN_BOOLEANS,
    COLUMN_MIXED,
    COLUMN_KIND_COUNT
} ColumnKind;

typedef enum {
    DATA_NULL,
    DATA_FALSE,
    DATA_TRUE,
    DATA_INTEGER,
    DATA_NUMBER,
    DATA_STRING,
    DATA_LIST,
    DATA_RECORD,
    DATA_KIND_COUNT
} DataKind;

/* It borrows from the bytes. */
typedef struct {
    DataKind kind;
    Bytes name;  /* of a record's item */
    Bytes bytes; /* all of it, from its tag on */
    union {
        int64_t integer;
        double number;
        Bytes text;
        struct {
            Bytes items;
            size_t count;
            Bytes key; /* the name by whose values a list's records are known; may be empty */
        };
    };
} PackedValue;

typedef struct {
    DataForm form;
    size_t column_count;
    Bytes columns; /* each a sized name and a ColumnKind */
    PackedValue root;
} PackedData;

static inline bool data_is_table(DataKind kind) {
    return kind == DATA_LIST || kind == DATA_RECORD;
}

/* Reads the next item of a list or record, and passes over what is in it. */
PackedValue packed_read(Cursor *cursor, DataKind holder);
/* These two check all of the bytes, which must be just one list or record, or one pack entry. */
bool packed_open_table(Bytes bytes, PackedValue *table);
bool packed_open(Bytes bytes, PackedData *data);

#endif
