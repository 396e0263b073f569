/* Writing a tree: exactly as it was read, or in the canonical layout. */
#include <string.h>

#include "base/strings.h"
#include "base/version.h"
#include "formats/text/entry.h"
#include "formats/text/lexer.h"

#define INDENT_WIDTH 4
#define LINE_WIDTH 110

/* A line's indentation: that of the parsed text around it, then canonical levels. */
typedef struct {
    TextValues base;
    size_t depth;
} Indentation;

static TextValues lead_of(const TextEntry *entry) {
    return (TextValues){entry->lead, entry->lead + entry->lead_length};
}

static TextValues body_of(const TextEntry *entry) {
    return (TextValues){entry->body, entry->body + entry->body_length};
}

static void append(Buffer *text, const char *start, const char *end) {
    buffer_append(text, start, (size_t)(end - start));
}

static const char *find(TextValues slice, char wanted) {
    return slice.at < slice.end ? memchr(slice.at, wanted, (size_t)(slice.end - slice.at)) : NULL;
}

static Indentation deeper(Indentation indentation) {
    indentation.depth++;
    return indentation;
}

static void start_line(Buffer *text, Indentation indentation) {
    buffer_append_char(text, '\n');
    if (indentation.base.at) {
        append(text, indentation.base.at, indentation.base.end);
    }
    buffer_append_repeated(text, ' ', indentation.depth * INDENT_WIDTH);
}

/* Writes the comments of some trivia, each on the line that it had. Blank lines shrink to one, and
 * `may_be_blank` allows one before the first comment. Gives whether one is due before what follows. */
static bool write_comments(Buffer *text, TextValues trivia, Indentation indentation, bool may_be_blank) {
    size_t line_ends = 0;
    for (const char *at = trivia.at; at < trivia.end; at++) {
        line_ends += *at == '\n';
        if (*at != '#') {
            continue;
        }
        if (line_ends > 1 && may_be_blank) {
            buffer_append_char(text, '\n');
        }
        if (line_ends > 0) {
            start_line(text, indentation);
            may_be_blank = true;
        } else if (text->size > 0) {
            buffer_append_text(text, "  ");
        }
        const char *end = lexer_skip_line(at, trivia.end);
        const char *last = end;
        while (lexer_class(last[-1]) == CHAR_BLANK) {
            last--;
        }
        append(text, at, last);
        at = end - 1;
        line_ends = 0;
    }
    return line_ends > 1 && may_be_blank;
}

/* Commas stay where they were: they group points, and "0,8" must stay recognisable as a decimal comma. */
static void write_values(Buffer *text, const TextEntry *entry, Indentation indentation) {
    TextValues values = text_values(entry);
    TextValue value;
    for (const char *gap_start = values.at; text_next_value(&values, &value); gap_start = values.at) {
        TextValues gap = {gap_start, value.text};
        if (find(gap, ',')) {
            buffer_append_char(text, ',');
        }
        if (find(gap, '\n')) {
            write_comments(text, gap, deeper(indentation), false);
            start_line(text, deeper(indentation));
        } else if (gap.end != gap.at + 1 || *gap.at != ',') {
            buffer_append_char(text, ' ');
        }
        buffer_append(text, value.text, value.length);
    }
}

static bool holds_comments_or_line_ends(const TextEntry *entry) {
    if (entry->form != FORM_BARE && find(body_of(entry), entry->form == FORM_VALUES ? '\n' : '#')) {
        return true;
    }
    for (const TextEntry *child = entry->first_child; child; child = child->next) {
        if (find(lead_of(child), '#') || holds_comments_or_line_ends(child)) {
            return true;
        }
    }
    return false;
}

static bool holds_blocks(const TextEntry *entry) {
    for (const TextEntry *child = entry->first_child; child; child = child->next) {
        if (child->first_child) {
            return true;
        }
    }
    return false;
}

static void write_key_and_label(Buffer *text, const TextEntry *entry) {
    for (uint32_t index = 0; index < entry->key_length; index++) {
        buffer_append_char(text, char_to_lower(entry->head[index]));
    }
    TextValue label;
    if (text_label(entry, &label)) {
        buffer_append_char(text, ' ');
        buffer_append(text, label.text, label.length);
    }
}

static void write_on_one_line(Buffer *text, const TextEntry *entry, Indentation indentation) {
    write_key_and_label(text, entry);
    if (entry->form == FORM_VALUES) {
        buffer_append_text(text, " =");
        write_values(text, entry, indentation);
    }
    for (const TextEntry *child = entry->first_child; child; child = child->next) {
        buffer_append_text(text, child == entry->first_child ? " { " : "; ");
        write_on_one_line(text, child, indentation);
    }
    if (entry->first_child) {
        buffer_append_text(text, " }");
    }
}

static void write_canonical_entry(Buffer *text, const TextEntry *entry, Indentation indentation);

static void write_canonical_children(Buffer *text, const TextEntry *block, Indentation indentation) {
    for (const TextEntry *child = block->first_child; child; child = child->next) {
        if (write_comments(text, lead_of(child), indentation, child != block->first_child)) {
            buffer_append_char(text, '\n');
        }
        start_line(text, indentation);
        write_canonical_entry(text, child, indentation);
    }
    write_comments(text, body_of(block), indentation, block->first_child != NULL);
}

/* A placement takes one line however long, and rows and placements each have their own, so that a change to
 * one of them is a change to one line. */
static void write_canonical_entry(Buffer *text, const TextEntry *entry, Indentation indentation) {
    bool is_placement = text_key_is(entry, "object");
    bool is_list = entry->first_child && (text_key_is(entry, "layer") || text_key_is(entry, "tiles"));
    if (entry->form != FORM_BLOCK ||
        (!is_list && (is_placement || !holds_blocks(entry)) && !holds_comments_or_line_ends(entry))) {
        size_t start = text->size;
        write_on_one_line(text, entry, indentation);
        if (is_placement || !entry->first_child ||
            text->size - start + indentation.depth * INDENT_WIDTH <= LINE_WIDTH) {
            return;
        }
        text->size = start;
    }
    write_key_and_label(text, entry);
    buffer_append_text(text, " {");
    write_canonical_children(text, entry, deeper(indentation));
    start_line(text, indentation);
    buffer_append_char(text, '}');
}

void text_write_canonical(Buffer *text, const TextDocument *document) {
    TextEntry root = *document->root;
    Indentation none = {0};
    const char *first_comment = find(lead_of(&root), '#');
    if (first_comment) {
        bool blank = write_comments(text, (TextValues){first_comment, lead_of(&root).end}, none, true);
        buffer_append_text(text, blank ? "\n\n" : "\n");
    }
    buffer_format(text, "troglodyte %s %d", text_kind_word(document->kind), TROG_SOURCE_VERSION);

    /* A comment on the header's line stays there, and a blank line always follows. */
    TextEntry first = root.first_child ? *root.first_child : (TextEntry){0};
    const char **trivia = root.first_child ? &first.lead : &root.body;
    uint32_t *length = root.first_child ? &first.lead_length : &root.body_length;
    const char *line_end = lexer_skip_line(*trivia, *trivia + *length);
    write_comments(text, (TextValues){*trivia, line_end}, none, false);
    *length -= (uint32_t)(line_end - *trivia);
    *trivia = line_end;
    if (root.first_child || find(body_of(&root), '#')) {
        buffer_append_char(text, '\n');
    }
    root.first_child = root.first_child ? &first : NULL;
    write_canonical_children(text, &root, none);
    buffer_append_char(text, '\n');
}

/* The indentation of an entry that starts its line. */
static bool find_indentation(const TextEntry *entry, Indentation *indentation) {
    const char *line_end = string_find_last(entry->lead, entry->lead_length, '\n');
    if (line_end && !(entry->flags & ENTRY_IS_BUILT)) {
        *indentation =
            (Indentation){.base = {line_end + 1, lexer_skip_blanks(line_end + 1, lead_of(entry).end)}};
        return true;
    }
    return false;
}

static void write_exact_entry(Buffer *text, const TextEntry *entry, Indentation indentation);

/* Writes a run of new entries inside parsed text, and the trivia that follows them. */
static const TextEntry *write_new_entries(Buffer *text, const TextEntry *first, Indentation outer,
                                          Indentation inner) {
    const TextEntry *block = first->parent;
    const TextEntry *after = first;
    bool needs_lines = !block->parent || text_key_is(block, "layer") || text_key_is(block, "tiles");
    for (; after && (after->flags & ENTRY_IS_BUILT); after = after->next) {
        needs_lines = needs_lines || find(lead_of(after), '#') || holds_comments_or_line_ends(after);
    }
    TextValues trivia = after ? lead_of(after) : body_of(block);
    const char *line_end = find(trivia, '\n');
    if (!line_end && !needs_lines) {
        for (const TextEntry *entry = first; entry != after; entry = entry->next) {
            buffer_append_text(text, entry == block->first_child ? " " : "; ");
            write_on_one_line(text, entry, inner);
        }
        buffer_append_text(text, after ? "; " : " ");
        return after;
    }
    if (line_end || find(trivia, '#')) {
        append(text, trivia.at, line_end ? line_end : trivia.end);
    }
    for (const TextEntry *entry = first; entry != after; entry = entry->next) {
        if (write_comments(text, lead_of(entry), inner, true)) {
            buffer_append_char(text, '\n');
        }
        start_line(text, inner);
        write_canonical_entry(text, entry, inner);
    }
    if (line_end) {
        append(text, line_end, trivia.end);
    } else {
        start_line(text, after ? inner : outer);
    }
    return after;
}

static void write_exact_children(Buffer *text, const TextEntry *block, Indentation outer) {
    Indentation inner = block->parent ? deeper(outer) : outer;
    const TextEntry *child = block->first_child;
    while (child && !find_indentation(child, &inner)) {
        child = child->next;
    }
    for (child = block->first_child; child; child = child->next) {
        if (child->flags & ENTRY_IS_BUILT) {
            child = write_new_entries(text, child, outer, inner);
        } else {
            buffer_append(text, child->lead, child->lead_length);
        }
        if (!child) {
            return;
        }
        find_indentation(child, &inner);
        write_exact_entry(text, child, inner);
    }
    buffer_append(text, block->body, block->body_length);
}

static void write_exact_entry(Buffer *text, const TextEntry *entry, Indentation indentation) {
    buffer_append(text, entry->head, entry->head_length);
    if (entry->form == FORM_VALUES) {
        buffer_append(text, entry->body, entry->body_length);
    } else if (entry->form == FORM_BLOCK) {
        write_exact_children(text, entry, indentation);
        buffer_append_char(text, '}');
    }
}

void text_write(Buffer *text, const TextDocument *document) {
    const TextEntry *root = document->root;
    if (root->flags & ENTRY_IS_BUILT) {
        text_write_canonical(text, document);
        return;
    }
    buffer_append(text, root->lead, root->lead_length);
    buffer_append(text, root->head, root->head_length);
    write_exact_children(text, root, (Indentation){0});
}
