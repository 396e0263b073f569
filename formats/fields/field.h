/* Field tables. One table for each record type drives text reading and writing, validation, the binary form,
 * JSON and XML, the reference page and the editor's panel. Adding a field is one struct member and one row.
 */
#ifndef FORMATS_FIELDS_FIELD_H
#define FORMATS_FIELDS_FIELD_H

#include <stddef.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "formats/fields/record.h"

/* Beside each is the type of its member. */
typedef enum {
    FIELD_BOOLEAN,  /* bool */
    FIELD_INTEGER,  /* int32_t */
    FIELD_NUMBER,   /* double */
    FIELD_STRING,   /* const char *, never empty unless it is prose */
    FIELD_CHOICE,   /* an enum */
    FIELD_VECTOR,   /* Vector */
    FIELD_SIZE,     /* Size */
    FIELD_BOX,      /* Box */
    FIELD_COLOUR,   /* Colour */
    FIELD_FILE,     /* FileReference */
    FIELD_VALUE,    /* Value */
    FIELD_CELL_RUN, /* CellRun; only as an item */
    FIELD_INTEGERS, /* IntegerList */
    FIELD_POINTS,   /* VectorList */
    FIELD_STRINGS,  /* StringList */
    FIELD_NAMES,    /* StringList; the key is repeated */
    FIELD_CELLS,    /* a list of CellRun */
    FIELD_FILES,    /* FileList; the key is repeated */
    FIELD_RECORD,   /* a pointer to a record */
    FIELD_RECORDS,  /* a list of records; the key is repeated */
    FIELD_TYPE_COUNT
} FieldType;

enum {
    FIELD_REQUIRED = 1,
    FIELD_OPTIONAL = 2,    /* the member is a pointer to its type, NULL when the key is absent */
    FIELD_LABEL = 4,       /* written as the label of the record's entry */
    FIELD_INLINE = 8,      /* written as the values of the record's entry, which then has no block */
    FIELD_UNIQUE = 16,     /* a label that no sibling of the same key may share */
    FIELD_INTERNAL = 32,   /* the compiler fills it in; it is in packs, and has no text form */
    FIELD_TEXT_ONLY = 64,  /* not in packs */
    FIELD_READ_ONLY = 128, /* an editor shows it but does not change it */
    FIELD_STATED = 256,    /* written even at its default, because the type's check may require it */
    FIELD_PROSE = 512      /* a string that is no name: it may be empty or long, and have several lines */
};

typedef struct {
    const char *key;
    size_t offset;
    uint8_t id;               /* in packs: from 1, never changed and never reused */
    uint8_t pack_version;     /* the first that has the field; 0 for version 1 */
    uint8_t first_new_choice; /* the choices before it need only version 1 */
    FieldType type;
    unsigned flags;
    /* The range of each number in the value. A default outside it means "not given". */
    double minimum;
    double maximum;
    double step;
    double initial[2];          /* the default; a colour's is 0xrrggbbaa */
    const char *initial_text;   /* the default of a string */
    const char *const *choices; /* ends with NULL; for FIELD_INTEGER, the only numbers allowed */
    const char *choice_hint;    /* for a number that is not among them */
    const RecordType *record;
    FileRole role;
    const char *group;
    const char *help;
} Field;

/* What a rule between fields needs. A record from a pack has no origin. */
typedef struct RecordCheck {
    Arena *arena;
    const Diagnostics *diagnostics;
} RecordCheck;

#define MOST_FIELDS 64

struct RecordType {
    const char *name;
    size_t size;
    const Field
        *fields; /* in the order in which they are written; a label comes first, an inline value last */
    size_t field_count;
    /* If not 0, where a record keeps its position among those of its siblings that also have one. */
    size_t order_offset;
    bool stands_apart; /* at the top of a file, a blank line goes before each */
    bool leads_on;     /* there, none goes after one, though it is written as `key label = value` */
    /* Rules between fields. It also runs after a fault, and must keep quiet about keys that failed. */
    bool (*check)(const RecordCheck *check, void *record);
    const char *help;
};

/* The start of a row, and of a type. */
#define FIELD(Struct, member, wire_id, field_key, field_type) \
    .key = (field_key), .offset = offsetof(Struct, member), .id = (wire_id), .type = (field_type)
#define RANGE(least, most) .minimum = (least), .maximum = (most)
#define COORDINATES RANGE(-TROG_MAX_COORDINATE, TROG_MAX_COORDINATE), .step = 1
#define NAME_LABEL (FIELD_LABEL | FIELD_UNIQUE | FIELD_REQUIRED)
#define WAS_FIELD(Struct, wire_id) FIELD(Struct, was, wire_id, "was", FIELD_NAMES), .pack_version = 2
#define BLEND_FIELD(Struct, member, wire_id)               \
    FIELD(Struct, member, wire_id, "blend", FIELD_CHOICE), \
        .choices = blend_names, .pack_version = 2,         \
        .help = "How it is laid over what is behind: `add` brightens, and `multiply` darkens."
#define RECORD_TYPE(Struct, type_name, table) \
    .name = (type_name), .size = sizeof(Struct), .fields = (table), .field_count = COUNT_OF(table)

typedef struct {
    const char *name; /* in the schema */
    size_t size;      /* of the member */
    const char *form; /* how it is written, for messages and the reference */
    FieldType item;   /* of a list */
} FieldTypeInfo;

const FieldTypeInfo *field_type_info(FieldType type);

static inline void *field_member(const Field *field, const void *record) {
    return (char *)record + field->offset;
}

static inline bool field_is_repeated(const Field *field) {
    return field->type == FIELD_RECORDS || field->type == FIELD_FILES || field->type == FIELD_NAMES;
}

/* Whether its records share one order with those of other fields, as a layer's tiles and images do. */
static inline bool field_is_ordered(const Field *field) {
    return field->type == FIELD_RECORDS && field->record->order_offset;
}

/* Lists and pointers are copied in and out, because their members have types of their own. */
static inline AnyList list_get(const void *member) {
    AnyList list;
    memcpy(&list, member, sizeof list);
    return list;
}

static inline void *pointer_get(const void *member) {
    void *pointer;
    memcpy(&pointer, member, sizeof pointer);
    return pointer;
}

/* Gives an empty list room for `count` items, so that LIST_PUSH can still add to it. Its count stays 0. */
void *list_make_room(Arena *arena, void *member, size_t count, size_t item_size);
void list_set_count(void *member, size_t count);

size_t field_item_size(const Field *field); /* of a field that is a list */

static inline void *field_item(const Field *field, AnyList list, size_t index) {
    return (char *)list.items + index * field_item_size(field);
}

/* The value itself: NULL for an optional one that is absent. */
const void *field_value(const Field *field, const void *record);
/* Where to put a value, which for an optional field or a record is new memory; NULL on failure. */
void *field_make_value(Arena *arena, const Field *field, void *record);
/* False where the default only means "not given". */
bool field_has_default(const Field *field);
bool field_is_default(const Field *field, const void *record);
/* Whether it is written out: it differs from its default, or the default is a value that must be stated. */
bool field_is_stored(const Field *field, const void *record);
const Field *record_find_field(const RecordType *type, const char *key); /* NULL if there is none */
const Field *record_field_with(const RecordType *type, unsigned flag);   /* the first; NULL if none */
/* Adds the blank line that sets a file's next group of entries, or next layer, apart. */
void record_separate(TextDocument *document, TextEntry *entry, const RecordType *file_type,
                     const Field *field);
/* Whether a number is in the field's range and among its choices. */
bool field_allows(const Field *field, double number);

#endif
