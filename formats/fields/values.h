/* The small values that objects, scenes, levels and projects are made of. */
#ifndef FORMATS_FIELDS_VALUES_H
#define FORMATS_FIELDS_VALUES_H

#include "base/arena.h"
#include "base/colour.h"
#include "base/geometry.h"

/* Every record begins with the entry that it was read from, which gives each of its values a source position
 * (see record_span). It is NULL in a record from a pack. */
typedef const struct TextEntry *Origin;

typedef struct RecordType RecordType; /* field.h */

typedef LIST_OF(int32_t) IntegerList;
typedef LIST_OF(Vector) VectorList;

typedef struct {
    /* From text: as written. The compiler replaces it with the file's name in the pack, which is its real
     * path from the project's folder. NULL: not given. */
    const char *path;
    Span span;
} FileReference;

typedef enum {
    VALUE_BOOLEAN,
    VALUE_INTEGER,
    VALUE_NUMBER,
    VALUE_STRING
} ValueKind;

typedef struct {
    ValueKind kind;
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *string;
    };
} Value;

typedef struct {
    Origin origin;
    const char *name;
    Value value;
} Var;
typedef LIST_OF(Var) VarList;

/* A cell is a tile's number in its scene (0: empty) with three flips, of which the diagonal comes first.
 * In a hexagonal scene the diagonal is instead a turn of 60 degrees, and turns come after the flips. */
typedef uint32_t Cell;
#define CELL_FLIP_HORIZONTAL 0x80000000U
#define CELL_FLIP_VERTICAL 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_TURN_THIRD 0x10000000U /* 120 degrees; hexagonal scenes only */
#define CELL_NUMBER_MASK 0x0fffffffU

/* One value of a row: CELL*COUNT. */
typedef struct {
    Cell cell;
    uint32_t count;
} CellRun;

/* The most cells that a side of a tile map can have, with blocks of its own. */
#define LONGEST_ROW 16384

/* Tiles are stored and streamed in square regions of cells, row by row. */
#define REGION_SIDE 64
#define REGION_CELLS ((size_t)REGION_SIDE * REGION_SIDE)

#endif
