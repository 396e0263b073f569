/* Reading data files (CSV, TSV, JSON and plain text) into one kind of tree, and packing that. */
#ifndef TROGC_DATA_DATA_H
#define TROGC_DATA_DATA_H

#include "base/arena.h"
#include "formats/data/packed.h"

typedef struct DataValue {
    DataKind kind;
    /* Where it is written, as in a Span, with any quotes. A table has the place where it begins. */
    uint32_t line;
    uint32_t column;
    uint32_t length;
    const char *name; /* of a record's item */
    union {
        int64_t integer;
        double number;
        const char *text;
        struct {
            struct DataValue *items;
            size_t count;
        };
    };
} DataValue;

typedef struct {
    const char *name;
    ColumnKind kind;
} DataColumn;

typedef struct DataFile {
    DataForm form;
    const SourceFile *source;
    LIST_OF(DataColumn) columns; /* of a table. A row has no item for an empty cell */
    DataValue root;              /* a list or a record */
} DataFile;

DataForm data_form_of(const char *path);
/* NULL if the file has errors. */
const DataFile *data_read(Arena *arena, const char *path, Bytes bytes, const Diagnostics *diagnostics);
/* Appends the file as a pack holds it. */
bool data_pack(const DataFile *file, Buffer *bytes, const Diagnostics *diagnostics);
/* Appends text that data_read, given the path, reads as the same values. */
void data_unpack(const PackedData *data, const char *path, Buffer *text);

#endif
