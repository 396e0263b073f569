/* The comment-keeping tree of a source file. All text is read into one and written from one, and whatever an
 * edit did not touch is written back byte for byte. Importers build trees too, with spans that point into the
 * file that they read. */
#ifndef FORMATS_TEXT_TREE_H
#define FORMATS_TEXT_TREE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "formats/text/source.h"

typedef enum {
    FILE_OBJECT,
    FILE_SCENE,
    FILE_LEVEL,
    FILE_PROJECT,
    FILE_KIND_COUNT
} FileKind;

/* `key [label] = values` or `key [label] { entries }`. */
typedef struct TextEntry TextEntry;

typedef struct {
    Arena *arena; /* borrowed; holds the whole tree */
    FileKind kind;
    const SourceFile *source; /* NULL for a new document */
    TextStyle style;
    TextEntry *root; /* has no key; its children are the file's entries */
    int version;     /* of the file as it was read; an older one has been upgraded in memory */
    bool damaged;
    bool nesting_in_doubt; /* a brace is missing or spare, so entries may lie in the wrong block */
    bool was_read;         /* document_parse made it, and the next member is set */
    Hash hash_of_file;     /* tells whether the file has changed since */
} TextDocument;

/* One value or label, as it is written. */
typedef struct {
    const char *text; /* with its quotes; not NUL-terminated */
    size_t length;
    bool quoted;
} TextValue;

/* What is left of an entry's values. */
typedef struct {
    const char *at;
    const char *end;
} TextValues;

const char *text_kind_word(FileKind kind); /* "object" */

/* Parses the current version of the syntax, and reports every fault. NULL if there was one. To read a file of
 * any version, see formats/document/document.h. */
TextDocument *text_parse(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics);
/* The same, but gives what it could read, with `damaged` set and the entries at fault marked. Such a tree
 * serves only to look for more faults. NULL if the file could not be read to its end. The number of threads
 * changes nothing but the time. */
TextDocument *text_parse_recovering(Arena *arena, const SourceFile *source, int thread_count,
                                    const Diagnostics *diagnostics);
TextDocument *text_new_document(Arena *arena, FileKind kind);

/* Untouched parts as they were read; new and changed parts in the canonical layout. */
void text_write(Buffer *text, const TextDocument *document);
/* Everything in the canonical layout, with every comment. */
void text_write_canonical(Buffer *text, const TextDocument *document);

/* Reading. Searches ignore the letter case of keys, and give NULL if nothing matches. */
TextEntry *text_first_child(const TextEntry *entry);
TextEntry *text_next(const TextEntry *entry);
TextEntry *text_find(const TextEntry *parent, const char *key, const char *label); /* NULL label: any */
TextEntry *text_parent(const TextEntry *entry);
Bytes text_key(const TextEntry *entry);
bool text_key_is(const TextEntry *entry, const char *key);
bool text_label(const TextEntry *entry, TextValue *label); /* false if it has none */
/* `TextValues values = text_values(entry); while (text_next_value(&values, &value))`. */
TextValues text_values(const TextEntry *entry);
bool text_next_value(TextValues *values, TextValue *value);
char *text_value_string(Arena *arena, TextValue value); /* without its quotes */
Span text_span_of(const TextEntry *entry, TextValue value);
Span text_key_span(const TextEntry *entry);
Span text_label_span(const TextEntry *entry);
/* These fall back on the key's span if there is no such value, and give {0} for a NULL entry. */
Span text_value_span(const TextEntry *entry, size_t index);
Span text_values_span(const TextEntry *entry);

/* Whether two entries hold the same keys, labels and values, at any depth. */
bool text_equal(const TextEntry *first, const TextEntry *second);

typedef void CommentVisitor(void *context, Bytes comment);

/* Visits, without their "# ", the comments above and beside an entry, and those inside it that belong to no
 * child. Every comment of a file belongs to exactly one entry. */
void text_visit_comments(const TextEntry *entry, CommentVisitor *visit, void *context);
/* Visits those between its head and its end, at any depth. */
void text_visit_inner_comments(const TextEntry *entry, CommentVisitor *visit, void *context);
size_t text_count_comments(const TextEntry *entry); /* at any depth */

/* Building and editing. Strings are copied, and quoted if they need it. A failure gives NULL and leaves
 * `document->arena->failed` set; a NULL entry is accepted and ignored, so one check at the end is enough. */
TextEntry *text_add_entry(TextDocument *document, TextEntry *parent, const char *key, const char *label);
/* Puts the new entry on a line of its own after `previous`, or first if that is NULL. In a block that is
 * written on one line, it joins that line. */
TextEntry *text_insert_entry(TextDocument *document, TextEntry *parent, TextEntry *previous, const char *key,
                             const char *label);
void text_set_label(TextDocument *document, TextEntry *entry, const char *label);
void text_add_word(TextDocument *document, TextEntry *entry, const char *word); /* bare: true, 2h*3 */
void text_add_string(TextDocument *document, TextEntry *entry, const char *text);
void text_add_number(TextDocument *document, TextEntry *entry, double number);
void text_clear_values(TextDocument *document, TextEntry *entry);
void text_add_comment(TextDocument *document, TextEntry *parent,
                      const char *comment); /* after the last child */
void text_add_blank_line(TextDocument *document, TextEntry *parent);
/* Comments around the entry stay, and those inside it take its place. */
void text_remove(TextDocument *document, TextEntry *entry);
/* The same, but every comment that text_count_comments counts for it goes too: for an entry that moves. */
void text_remove_with_comments(TextDocument *document, TextEntry *entry);
/* Where faults in a built entry are reported. Entries inside it that have no span of their own use it too. */
void text_set_span(TextEntry *entry, Span span);

#endif
