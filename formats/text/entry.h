/* The inside of a tree's entries, for formats/ alone.
 *
 * An entry is three slices of text, and the file is those slices in order:
 *
 *     lead  head  body                     "\n    "  "at = "      "32 64"
 *     lead  head  children  body  "}"      "\n"      "layer 1 {"  ...      "\n"  "}"
 *
 * Trivia (white space, ";" and comments) lies in leads and in the bodies of blocks. Labels and values are
 * lexed when they are asked for. The root's head is the file's header. */
#ifndef FORMATS_TEXT_ENTRY_H
#define FORMATS_TEXT_ENTRY_H

#include "formats/text/tree.h"

typedef enum {
    FORM_BARE,   /* `key [label]`: an empty block, left out */
    FORM_VALUES, /* `key [label] = values` */
    FORM_BLOCK   /* `key [label] { ... }` */
} EntryForm;

enum {
    ENTRY_IS_BUILT = 1,      /* not parsed: its head is only the key and label, and its layout is canonical */
    ENTRY_OWNS_BODY = 2,     /* the body lies in the arena, with room to grow */
    ENTRY_HEAD_IS_MOVED = 4, /* the head no longer lies in the source */
    ENTRY_IS_BROKEN = 8,     /* a fault in it has been reported */
    ENTRY_IS_MERGED = 16     /* its children include those that it inherits */
};

struct TextEntry {
    TextEntry *parent;
    TextEntry *next;
    TextEntry *first_child;
    TextEntry *last_child;
    const SourceFile *file; /* with line, column and span_length: where the key is */
    const char *lead;
    const char *head;
    const char *body;
    uint32_t lead_length;
    uint32_t head_length;
    uint32_t body_length;
    uint32_t key_length;
    uint32_t line;
    uint32_t column;
    uint32_t span_length;
    uint8_t form;
    uint8_t flags;
};

#endif
