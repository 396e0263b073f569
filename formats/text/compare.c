/* What a tree holds, whatever its layout: its data and its comments. */
#include <string.h>

#include "base/strings.h"
#include "formats/text/entry.h"
#include "formats/text/lexer.h"

static bool same_word(TextValue first, TextValue second) {
    return first.length == second.length &&
           (first.length == 0 || memcmp(first.text, second.text, first.length) == 0);
}

static bool same_head(const TextEntry *first, const TextEntry *second) {
    if (first->key_length != second->key_length) {
        return false;
    }
    for (uint32_t index = 0; index < first->key_length; index++) {
        if (char_to_lower(first->head[index]) != char_to_lower(second->head[index])) {
            return false;
        }
    }
    TextValue labels[2] = {0};
    text_label(first, &labels[0]);
    text_label(second, &labels[1]);
    return same_word(labels[0], labels[1]);
}

static bool same_values(TextValues first, TextValues second) {
    for (;;) {
        TextValue words[2] = {0};
        bool goes_on = text_next_value(&first, &words[0]);
        text_next_value(&second, &words[1]);
        if (!same_word(words[0], words[1]) || !goes_on) {
            return same_word(words[0], words[1]);
        }
    }
}

bool text_equal(const TextEntry *first, const TextEntry *second) {
    if (!same_head(first, second) || !same_values(text_values(first), text_values(second))) {
        return false;
    }
    first = first->first_child;
    second = second->first_child;
    while (first && second && text_equal(first, second)) {
        first = first->next;
        second = second->next;
    }
    return !first && !second;
}

static void visit_slice(const char *at, const char *end, CommentVisitor *visit, void *context) {
    while (at < end) {
        bool is_long = false;
        const char *after = *at == '"' ? lexer_skip_string(at, end, &is_long) : at + 1;
        if (*at == '#') {
            after = lexer_skip_line(at, end);
            const char *start = at + 1 < after && at[1] == ' ' ? at + 2 : at + 1;
            const char *last = after;
            while (last > start && lexer_class(last[-1]) == CHAR_BLANK) {
                last--;
            }
            visit(context, (Bytes){(const uint8_t *)start, (size_t)(last - start)});
        }
        at = after ? after : end;
    }
}

/* The first line of some trivia belongs to whatever came before it. */
static void visit_trivia(const char *trivia, uint32_t length, bool first_line, CommentVisitor *visit,
                         void *context) {
    if (length > 0) {
        const char *line_end = lexer_skip_line(trivia, trivia + length);
        visit_slice(first_line ? trivia : line_end, first_line ? line_end : trivia + length, visit, context);
    }
}

static void visit_first_line(const TextEntry *next, const TextEntry *block, CommentVisitor *visit,
                             void *context) {
    visit_trivia(next ? next->lead : block->body, next ? next->lead_length : block->body_length, true, visit,
                 context);
}

void text_visit_comments(const TextEntry *entry, CommentVisitor *visit, void *context) {
    if (!entry->parent) {
        visit_trivia(entry->lead, entry->lead_length, true, visit, context);
    }
    visit_trivia(entry->lead, entry->lead_length, false, visit, context);
    if (entry->form == FORM_VALUES) {
        visit_slice(entry->body, entry->body + entry->body_length, visit, context);
    } else if (entry->form == FORM_BLOCK) {
        visit_first_line(entry->first_child, entry, visit, context);
        visit_trivia(entry->body, entry->body_length, false, visit, context);
    }
    if (entry->parent) {
        visit_first_line(entry->next, entry->parent, visit, context);
    }
}

void text_visit_inner_comments(const TextEntry *entry, CommentVisitor *visit, void *context) {
    for (const TextEntry *child = entry->first_child; child; child = child->next) {
        if (child->lead_length > 0) {
            visit_slice(child->lead, child->lead + child->lead_length, visit, context);
        }
        text_visit_inner_comments(child, visit, context);
    }
    if (entry->body_length > 0) {
        visit_slice(entry->body, entry->body + entry->body_length, visit, context);
    }
}

static void count_comment(void *context, Bytes comment) {
    (void)comment;
    ++*(size_t *)context;
}

size_t text_count_comments(const TextEntry *entry) {
    size_t count = 0;
    text_visit_comments(entry, count_comment, &count);
    for (const TextEntry *child = entry->first_child; child; child = child->next) {
        count += text_count_comments(child);
    }
    return count;
}
