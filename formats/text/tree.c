/* Reading a tree: walking it, and finding where its parts were written. */
#include "formats/text/tree.h"

#include <string.h>

#include "base/strings.h"
#include "formats/text/entry.h"
#include "formats/text/lexer.h"

const char *text_kind_word(FileKind kind) {
    static const char *const words[FILE_KIND_COUNT] = {"object", "scene", "level", "project"};
    return words[kind];
}

TextEntry *text_first_child(const TextEntry *entry) {
    return entry ? entry->first_child : NULL;
}

TextEntry *text_next(const TextEntry *entry) {
    return entry ? entry->next : NULL;
}

TextEntry *text_parent(const TextEntry *entry) {
    return entry ? entry->parent : NULL;
}

Bytes text_key(const TextEntry *entry) {
    return entry ? (Bytes){(const uint8_t *)entry->head, entry->key_length} : (Bytes){0};
}

bool text_key_is(const TextEntry *entry, const char *key) {
    if (!entry) {
        return false;
    }
    for (uint32_t index = 0; index < entry->key_length; index++) {
        if (entry->head[index] != key[index] &&
            char_to_lower(entry->head[index]) != char_to_lower(key[index])) {
            return false;
        }
    }
    return key[entry->key_length] == '\0';
}

bool text_label(const TextEntry *entry, TextValue *label) {
    if (!entry || !entry->parent) {
        return false;
    }
    TextValues rest = {entry->head + entry->key_length, entry->head + entry->head_length};
    return text_next_value(&rest, label);
}

TextValues text_values(const TextEntry *entry) {
    if (!entry || entry->form != FORM_VALUES || !entry->body) {
        return (TextValues){0};
    }
    return (TextValues){entry->body, entry->body + entry->body_length};
}

static bool label_is(const TextEntry *entry, const char *wanted) {
    TextValue label;
    if (!text_label(entry, &label)) {
        return false;
    }
    bool is_long = false;
    size_t quotes = 0;
    if (label.quoted) {
        lexer_skip_string(label.text, label.text + label.length, &is_long);
        quotes = is_long ? 3 : 1;
    }
    const char *end = label.text + label.length - quotes;
    for (const char *at = label.text + quotes; at < end; at++) {
        if (*at != *wanted++) {
            return false;
        }
        if (*at == '"' && at + 1 < end && at[1] == '"') {
            at++;
        }
    }
    return *wanted == '\0';
}

TextEntry *text_find(const TextEntry *parent, const char *key, const char *label) {
    for (TextEntry *child = text_first_child(parent); child; child = child->next) {
        if (text_key_is(child, key) && (!label || label_is(child, label))) {
            return child;
        }
    }
    return NULL;
}

Span text_key_span(const TextEntry *entry) {
    while (entry && !entry->file) {
        entry = entry->parent;
    }
    return entry ? (Span){entry->file, entry->line, entry->column, entry->span_length} : (Span){0};
}

Span text_span_of(const TextEntry *entry, TextValue value) {
    Span span = text_key_span(entry);
    if (!entry || (entry->flags & (ENTRY_IS_BUILT | ENTRY_OWNS_BODY | ENTRY_HEAD_IS_MOVED))) {
        return span;
    }
    for (const char *at = entry->head; at < value.text; at++) {
        span.line += *at == '\n';
        span.column = *at == '\n' ? 1 : span.column + 1;
    }
    span.length = (uint32_t)(lexer_skip_line(value.text, value.text + value.length) - value.text);
    return span;
}

Span text_label_span(const TextEntry *entry) {
    TextValue label;
    return text_label(entry, &label) ? text_span_of(entry, label) : text_key_span(entry);
}

Span text_value_span(const TextEntry *entry, size_t index) {
    TextValues values = text_values(entry);
    TextValue value;
    for (size_t seen = 0; text_next_value(&values, &value); seen++) {
        if (seen == index) {
            return text_span_of(entry, value);
        }
    }
    return text_key_span(entry);
}

Span text_values_span(const TextEntry *entry) {
    TextValues values = text_values(entry);
    if (values.at == values.end) {
        return text_key_span(entry);
    }
    return text_span_of(entry, (TextValue){.text = entry->body, .length = entry->body_length});
}
