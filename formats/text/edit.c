/* Building and changing a tree. An edit touches only the slices that it must, so the rest is written back
 * as it was read. */
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/text/entry.h"
#include "formats/text/lexer.h"

#define SMALLEST_BODY 16

TextDocument *text_new_document(Arena *arena, FileKind kind) {
    TextDocument *document = arena_allocate(arena, 1, sizeof *document);
    TextEntry *root = arena_allocate(arena, 1, sizeof *root);
    if (!document || !root) {
        return NULL;
    }
    *root = (TextEntry){.lead = "", .head = "", .body = "", .form = FORM_BLOCK, .flags = ENTRY_IS_BUILT};
    *document = (TextDocument){.arena = arena, .kind = kind, .root = root, .version = TROG_SOURCE_VERSION};
    return document;
}

static void fail(TextDocument *document) {
    if (!document->arena->failed && document->arena->sink) {
        diagnose_out_of_memory(&(Diagnostics){.sink = document->arena->sink});
    }
    document->arena->failed = true;
}

/* Moves the buffer's text into the arena, as one of an entry's slices. */
static void keep(TextDocument *document, Buffer *text, const char **slice, uint32_t *length) {
    const char *kept = text->failed ? NULL : arena_substring(document->arena, buffer_text(text), text->size);
    if (kept && !text->failed) {
        *slice = kept;
        *length = (uint32_t)text->size;
    } else {
        fail(document);
    }
    buffer_free(text);
}

static size_t body_capacity(size_t length) {
    size_t capacity = SMALLEST_BODY;
    while (capacity < length) {
        capacity *= 2;
    }
    return capacity;
}

static void append_to_body(TextDocument *document, TextEntry *entry, const char *text, size_t length) {
    size_t needed = entry->body_length + length;
    char *body = (char *)entry->body;
    if (!(entry->flags & ENTRY_OWNS_BODY) || entry->body_length == 0 ||
        needed > body_capacity(entry->body_length)) {
        body = needed <= 2 * TROG_MAX_TEXT_BYTES ? arena_allocate(document->arena, body_capacity(needed), 1)
                                                 : NULL;
        if (!body) {
            fail(document);
            return;
        }
        if (entry->body_length) {
            memcpy(body, entry->body, entry->body_length);
        }
    }
    memcpy(body + entry->body_length, text, length);
    entry->body = body;
    entry->body_length = (uint32_t)needed;
    entry->flags |= ENTRY_OWNS_BODY;
}

static void write_label(Buffer *head, const char *label) {
    if (!label) {
        return;
    }
    buffer_append_char(head, ' ');
    if (lexer_is_word(label) && !strchr(label, '.')) {
        buffer_append_text(head, label);
    } else {
        lexer_write_string(head, label);
    }
}

/* Gives a parsed entry the "{" or "=" that it was written without. */
static void set_form(TextDocument *document, TextEntry *entry, EntryForm form) {
    if (entry->form != FORM_BARE) {
        return;
    }
    entry->form = (uint8_t)form;
    if (!(entry->flags & ENTRY_IS_BUILT)) {
        Buffer head = {0};
        buffer_append(&head, entry->head, entry->head_length);
        buffer_append_text(&head, form == FORM_BLOCK ? " {" : " = ");
        keep(document, &head, &entry->head, &entry->head_length);
        entry->flags |= ENTRY_HEAD_IS_MOVED;
        entry->body = "";
    }
}

TextEntry *text_insert_entry(TextDocument *document, TextEntry *parent, TextEntry *previous, const char *key,
                             const char *label) {
    TextEntry *entry = parent && key ? arena_allocate(document->arena, 1, sizeof *entry) : NULL;
    if (!entry) {
        return NULL;
    }
    *entry = (TextEntry){.parent = parent, .lead = "", .body = "", .flags = ENTRY_IS_BUILT};
    entry->key_length = (uint32_t)strlen(key);
    if (label) {
        Buffer head = {0};
        buffer_append_text(&head, key);
        write_label(&head, label);
        keep(document, &head, &entry->head, &entry->head_length);
    } else {
        entry->head = arena_string(document->arena, key);
        entry->head_length = entry->key_length;
    }
    if (!entry->head) {
        return NULL;
    }
    set_form(document, parent, FORM_BLOCK);
    TextEntry **link = previous ? &previous->next : &parent->first_child;
    entry->next = *link;
    *link = entry;
    if (!entry->next) {
        parent->last_child = entry;
    }
    return entry;
}

/* Comments added to a block so far come before its new last entry. The first line of its body stays, since
 * that belongs to what was there before. */
static void take_comments(TextDocument *document, TextEntry *parent, TextEntry *entry) {
    const char *end = parent->body + parent->body_length;
    const char *line_end = lexer_skip_line(parent->body, end);
    if (line_end == end) {
        return;
    }
    entry->lead = line_end;
    entry->lead_length = (uint32_t)(end - line_end);
    parent->body_length = (uint32_t)(line_end - parent->body);
    parent->flags &= (uint8_t)~ENTRY_OWNS_BODY;
    if (parent->body_length > 0) {
        append_to_body(document, parent, "\n", 1);
    }
}

TextEntry *text_add_entry(TextDocument *document, TextEntry *parent, const char *key, const char *label) {
    TextEntry *entry = parent ? text_insert_entry(document, parent, parent->last_child, key, label) : NULL;
    if (entry && (parent->flags & (ENTRY_IS_BUILT | ENTRY_OWNS_BODY))) {
        take_comments(document, parent, entry);
    }
    return entry;
}

void text_set_label(TextDocument *document, TextEntry *entry, const char *label) {
    if (!entry) {
        return;
    }
    TextValue old;
    const char *rest = text_label(entry, &old) ? old.text + old.length : entry->head + entry->key_length;
    Buffer head = {0};
    buffer_append(&head, entry->head, entry->key_length);
    write_label(&head, label);
    buffer_append(&head, rest, (size_t)(entry->head + entry->head_length - rest));
    keep(document, &head, &entry->head, &entry->head_length);
    entry->flags |= ENTRY_HEAD_IS_MOVED;
}

void text_add_word(TextDocument *document, TextEntry *entry, const char *word) {
    if (!entry || !word) {
        return;
    }
    set_form(document, entry, FORM_VALUES);
    if (entry->body_length) {
        append_to_body(document, entry, " ", 1);
    }
    append_to_body(document, entry, word, strlen(word));
}

void text_add_string(TextDocument *document, TextEntry *entry, const char *text) {
    if (!entry || !text) {
        return;
    }
    Buffer quoted = {0};
    lexer_write_string(&quoted, text);
    text_add_word(document, entry, buffer_text(&quoted));
    if (quoted.failed) {
        fail(document);
    }
    buffer_free(&quoted);
}

void text_add_number(TextDocument *document, TextEntry *entry, double number) {
    text_add_word(document, entry, number_format(number).text);
}

static const char *indentation_start(const char *trivia, size_t length) {
    const char *line_end = string_find_last(trivia, length, '\n');
    return line_end ? line_end + 1 : NULL;
}

typedef struct {
    Buffer lead;
    Bytes indentation;
} LiftedComments;

static void lift_comment(void *context, Bytes comment) {
    LiftedComments *lifted = context;
    buffer_append(&lifted->lead, "# ", comment.size ? 2 : 1);
    buffer_append(&lifted->lead, comment.data, comment.size);
    buffer_append_char(&lifted->lead, '\n');
    buffer_append(&lifted->lead, lifted->indentation.data, lifted->indentation.size);
}

/* The comments inside an entry would go with its values or children, so they move above it. */
static void lift_comments(TextDocument *document, TextEntry *entry) {
    LiftedComments lifted = {0};
    const char *line = indentation_start(entry->lead, entry->lead_length);
    if (line) {
        const char *end = lexer_skip_blanks(line, entry->lead + entry->lead_length);
        lifted.indentation = (Bytes){(const uint8_t *)line, (size_t)(end - line)};
    }
    buffer_append(&lifted.lead, entry->lead, entry->lead_length);
    text_visit_inner_comments(entry, lift_comment, &lifted);
    keep(document, &lifted.lead, &entry->lead, &entry->lead_length);
}

void text_clear_values(TextDocument *document, TextEntry *entry) {
    if (!entry || entry->form != FORM_VALUES) {
        return;
    }
    if (entry->body_length && memchr(entry->body, '\n', entry->body_length)) {
        lift_comments(document, entry);
    }
    entry->body_length = 0;
    entry->flags |= ENTRY_OWNS_BODY;
}

void text_add_comment(TextDocument *document, TextEntry *parent, const char *comment) {
    if (!parent || !comment) {
        return;
    }
    set_form(document, parent, FORM_BLOCK);
    if (parent->body_length == 0 || parent->body[parent->body_length - 1] != '\n') {
        append_to_body(document, parent, "\n", 1);
    }
    do {
        size_t length = strcspn(comment, "\r\n");
        append_to_body(document, parent, "# ", length ? 2 : 1);
        append_to_body(document, parent, comment, length);
        append_to_body(document, parent, "\n", 1);
        comment += length + strspn(comment + length, "\r\n");
    } while (*comment);
}

void text_add_blank_line(TextDocument *document, TextEntry *parent) {
    if (parent) {
        set_form(document, parent, FORM_BLOCK);
        append_to_body(document, parent, "\n\n", 2);
    }
}

/* The trivia that remains when the entry between `before` and `after` is taken out. */
static void join_trivia(Buffer *joined, TextValues before, TextValues after, bool is_last) {
    const char *rest = after.at;
    while (rest < after.end && (lexer_class(*rest) == CHAR_BLANK || *rest == ';')) {
        rest++;
    }
    const char *own_line = indentation_start(before.at, (size_t)(before.end - before.at));
    bool line_ends = rest < after.end && *rest == '\n';
    if (own_line && line_ends) {
        before.end = own_line;
        rest++;
    } else if (!own_line && (is_last || rest < after.end)) {
        before.end = before.at;
        rest = after.at;
    }
    buffer_append(joined, before.at, (size_t)(before.end - before.at));
    buffer_append(joined, rest, (size_t)(after.end - rest));
}

static void pass_on_trivia(TextDocument *document, const TextEntry *entry) {
    TextEntry *heir = entry->next;
    while (heir && (heir->flags & ENTRY_IS_BUILT) && !(entry->flags & ENTRY_IS_BUILT)) {
        heir = heir->next;
    }
    const char **slice = heir ? &heir->lead : &entry->parent->body;
    uint32_t *length = heir ? &heir->lead_length : &entry->parent->body_length;
    Buffer joined = {0};
    if (entry->flags & ENTRY_IS_BUILT) {
        buffer_append(&joined, entry->lead, entry->lead_length);
        buffer_append(&joined, *slice, *length);
    } else {
        join_trivia(&joined, (TextValues){entry->lead, entry->lead + entry->lead_length},
                    (TextValues){*slice, *slice + *length}, !heir);
    }
    keep(document, &joined, slice, length);
    if (!heir) {
        entry->parent->flags &= (uint8_t)~ENTRY_OWNS_BODY;
    }
}

void text_remove(TextDocument *document, TextEntry *entry) {
    if (!entry || !entry->parent) {
        return;
    }
    TextEntry *parent = entry->parent;
    TextEntry *previous = NULL;
    TextEntry **link = &parent->first_child;
    while (*link && *link != entry) {
        previous = *link;
        link = &previous->next;
    }
    if (!*link) {
        return;
    }
    if (!(entry->flags & ENTRY_IS_BUILT)) {
        lift_comments(document, entry);
    }
    pass_on_trivia(document, entry);
    *link = entry->next;
    if (parent->last_child == entry) {
        parent->last_child = previous;
    }
}

void text_remove_with_comments(TextDocument *document, TextEntry *entry) {
    if (!entry || !entry->parent) {
        return;
    }
    /* The lead's first line belongs to the entry before. */
    const char *own_line = indentation_start(entry->lead, entry->lead_length);
    if (own_line) {
        const char *end = entry->lead + entry->lead_length;
        Buffer lead = {0};
        buffer_append(&lead, entry->lead, (size_t)(lexer_skip_line(entry->lead, end) - entry->lead));
        buffer_append(&lead, own_line - 1, (size_t)(end - own_line) + 1);
        keep(document, &lead, &entry->lead, &entry->lead_length);
    }
    const char **after = entry->next ? &entry->next->lead : &entry->parent->body;
    uint32_t *length = entry->next ? &entry->next->lead_length : &entry->parent->body_length;
    size_t rest_of_line = *length > 0 ? (size_t)(lexer_skip_line(*after, *after + *length) - *after) : 0;
    if (rest_of_line > 0 && memchr(*after, '#', rest_of_line)) {
        *after += rest_of_line;
        *length -= (uint32_t)rest_of_line;
        entry->parent->flags &= (uint8_t)(entry->next ? ~0 : ~ENTRY_OWNS_BODY);
    }
    entry->first_child = entry->last_child = NULL;
    entry->body_length = 0;
    text_remove(document, entry);
}

void text_set_span(TextEntry *entry, Span span) {
    if (entry) {
        entry->file = span.file;
        entry->line = span.line;
        entry->column = span.column;
        entry->span_length = span.length;
    }
}
