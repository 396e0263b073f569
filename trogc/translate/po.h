/* gettext's PO files. An entry keeps its own lines, so that a file can be written back with no change but the
 * one that was meant. */
#ifndef TROGC_TRANSLATE_PO_H
#define TROGC_TRANSLATE_PO_H

#include "base/hash.h"
#include "formats/translation/plural.h"

typedef struct {
    const char *text; /* NULL if the entry has no such line */
    Span span;        /* of its keyword */
} PoString;

typedef struct {
    StringList comments; /* each line whole, from its "#" */
    PoString context;
    PoString text;
    PoString plural;
    LIST_OF(PoString) forms;
    bool is_fuzzy;
    bool is_obsolete;
    StringList lines; /* all but the comments, without any "#~"; none if the strings have been changed */
} PoEntry;

typedef struct {
    const SourceFile *source;
    PoEntry *header; /* may be NULL */
    LIST_OF(PoEntry *) entries;
    StringMap by_key; /* an obsolete entry only if there is no other */
    StringList last_comments;
} PoFile;

/* Reports each faulty entry, and leaves it out. */
bool po_parse(Arena *arena, const SourceFile *source, PoFile *file, const Diagnostics *diagnostics);
/* What tells entries apart. A context that is NULL or empty is none. */
const char *po_key(Arena *arena, const char *context, const char *text);
/* The value of a line such as "Language: fr" in the header, or NULL. */
const char *po_header_field(Arena *arena, const PoFile *file, const char *name);
bool po_has_flag(const char *comment, const char *flag);
/* How many of its forms are not empty. */
size_t po_filled_forms(const PoEntry *entry);
/* Whether play will show it. */
bool po_is_translated(const PoEntry *entry);

/* po_write.c */
void po_write(Buffer *text, const PoFile *file);

#endif
