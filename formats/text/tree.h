/* The comment-keeping tree of a source file. All text is read into one and written from one, and whatever an
 * edit did not touch is written back byte for byte. Importers build trees too, with spans that point into the
 * file that they read. */
#ifndef FORMATS_TEXT_TREE_H
#define FORMATS_TEXT_TREE_H

#include "formats/support/arena.h"
#include "formats/support/buffer.h"
#include "formats/support/source.h"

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
} TextDocument;

/* Parses the current version of the syntax, and reports every fault. NULL if there was one. To read a file of
 * any version, see formats/model/document.h. */
TextDocument *text_parse(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics);
TextDocument *text_new_document(Arena *arena, FileKind kind);

/* Untouched parts as they were read; new and changed parts in the canonical layout. */
void text_write(Buffer *text, const TextDocument *document);
/* Everything in the canonical layout, with every comment. */
void text_write_canonical(Buffer *text, const TextDocument *document);

/* Reading. Searches ignore the letter case of keys, and give NULL if nothing matches. */
TextEntry *text_first_child(const TextEntry *entry);
TextEntry *text_next(const TextEntry *entry);
TextEntry *text_find(const TextEntry *parent, const char *key, const char *label); /* NULL label: any */
Bytes text_key(const TextEntry *entry);
Span text_key_span(const TextEntry *entry);
Span text_label_span(const TextEntry *entry);
/* These fall back on the key's span if there is no such value, and give {0} for a NULL entry. */
Span text_value_span(const TextEntry *entry, size_t index);
Span text_values_span(const TextEntry *entry);

/* Building and editing. Strings are copied, and quoted if they need it. A failure gives NULL and leaves
 * `document->arena->failed` set; a NULL entry is accepted and ignored, so one check at the end is enough. */
TextEntry *text_add_entry(TextDocument *document, TextEntry *parent, const char *key, const char *label);
void text_add_word(TextDocument *document, TextEntry *entry, const char *word); /* bare: true, 2h*3 */
void text_add_string(TextDocument *document, TextEntry *entry, const char *text);
void text_add_number(TextDocument *document, TextEntry *entry, double number);
void text_clear_values(TextDocument *document, TextEntry *entry);
void text_add_comment(TextDocument *document, TextEntry *parent,
                      const char *comment); /* after the last child */
void text_remove(TextDocument *document, TextEntry *entry);
/* Where faults in a built entry are reported. Entries inside it that have no span of their own use it too. */
void text_set_span(TextEntry *entry, Span span);

#endif
