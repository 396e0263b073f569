/* One tree for XML and JSON, with positions, so that one reader serves both of Tiled's formats.
 *
 * An XML element is an object whose children are its attributes and then its elements. Every function here
 * accepts a NULL node, and treats JSON's null as absent. */
#ifndef TROGC_IMPORT_COMMON_NODE_H
#define TROGC_IMPORT_COMMON_NODE_H

#include "trogc/import/common/importer.h"

#define LARGEST_EXACT_INTEGER 9007199254740992.0

typedef enum {
    NODE_NULL,
    NODE_BOOLEAN,
    NODE_INTEGER, /* any whole number, however it is spelled */
    NODE_NUMBER,
    NODE_STRING, /* every XML attribute */
    NODE_ARRAY,
    NODE_OBJECT,
    NODE_CELLS /* a JSON layer's array of whole numbers, which is too long to have a node for each */
} NodeKind;

typedef LIST_OF(uint32_t) NodeCells;

typedef struct Node {
    const char *key; /* NULL in an array */
    union {
        const char *text; /* of a string, or within an XML element that has no child elements */
        int64_t integer;  /* of a boolean too */
        double number;
        const NodeCells *cells;
    };
    struct Node *first;
    struct Node *next;
    Span span;
    NodeKind kind;
    bool is_xml;
    bool was_read;
} Node;

/* Reads a file of either syntax, and adds it to the inputs. */
Node *node_load(Importer *importer, const char *path, Span named_at);
Node *node_parse(Importer *importer, const SourceFile *source);
Node *node_parse_xml(Importer *importer, const SourceFile *source);
Node *node_parse_json(Importer *importer, const SourceFile *source);

/* For the parsers: gives spans for offsets that never go back. */
typedef struct {
    const SourceFile *source;
    size_t offset;
    size_t line_start;
    uint32_t lines_passed;
} LineCounter;

Span line_counter_span(LineCounter *counter, size_t offset, size_t length);
bool node_report_nesting(Importer *importer, Span span);

Node *node_get(Node *node, const char *key);
Span node_span(Node *node, const char *key); /* of the value, or else of the node */
/* The first item of a list: of the array `json_key`, or of the elements named `xml_name`. */
Node *node_first(Node *node, const char *json_key, const char *xml_name);
Node *node_items(Node *node, const char *json_key);
Node *node_next(Node *item);

/* These report a value of the wrong type or out of range, and then give `otherwise`. */
const char *node_text(Importer *importer, Node *node, const char *key, const char *otherwise);
bool node_flag(Importer *importer, Node *node, const char *key, bool otherwise);
double node_number(Importer *importer, Node *node, const char *key, double otherwise);
double node_fraction(Importer *importer, Node *node, const char *key); /* 0 to 1; absent is 1 */
int64_t node_integer(Importer *importer, Node *node, const char *key, int64_t least, int64_t most,
                     int64_t otherwise);
/* Reports absence too, and then gives `least`. */
int32_t node_required_integer(Importer *importer, Node *node, const char *key, int32_t least, int32_t most);
Vector node_vector(Importer *importer, Node *node, const char *x_key, const char *y_key, double otherwise);
/* Reads an array of exactly `count` numbers; absence leaves them as they are. */
void node_numbers(Importer *importer, Node *node, const char *key, double *numbers, size_t count);
/* "#rrggbb" or "#aarrggbb", with or without the "#". False if there is none. */
bool node_colour(Importer *importer, Node *node, const char *key, Colour *colour);
/* The place of the value among the NULL-ended words; absent is the first. */
int node_choice(Importer *importer, Node *node, const char *key, const char *const *words);

/* Warns of each key that nothing has read, unless it is among the NULL-ended `harmless` ones. */
void node_warn_unread(Importer *importer, const Node *node, const char *const *harmless);

#endif
