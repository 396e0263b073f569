/* Finding the entry that one of the compiler's messages points at. */
#include "editor/entry_at.h"

#include <string.h>

static uint32_t column_in_bytes(const SourceFile *source, uint32_t line, uint32_t column) {
    const char *start = source ? source->text : NULL;
    for (; start && line > 1; line--) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    uint32_t bytes = start && column == 0 ? (uint32_t)strspn(start, " \t") : 0;
    while (start && start[bytes] && column > 1) {
        bytes++;
        column -= ((unsigned char)start[bytes] & 0xC0) != 0x80;
    }
    return bytes + 1;
}

static TextEntry *last_child_before(const TextEntry *parent, Span place) {
    TextEntry *last = NULL;
    for (TextEntry *child = text_first_child(parent); child; child = text_next(child)) {
        Span key = text_key_span(child);
        if (key.line > 0 &&
            (key.line < place.line || (key.line == place.line && key.column <= place.column))) {
            last = child;
        }
    }
    return last;
}

TextEntry *entry_at(const TextDocument *document, uint32_t line, uint32_t column) {
    Span place = {.line = line, .column = column_in_bytes(document->source, line, column)};
    TextEntry *found = last_child_before(document->root, place);
    for (TextEntry *inner; found && (inner = last_child_before(found, place));) {
        found = inner;
    }
    return found;
}
