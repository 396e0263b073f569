/* Writing PO files. What was read and not changed keeps its lines, however its editor had wrapped them. */
#include <string.h>

#include "base/strings.h"
#include "trogc/translate/po.h"

static void write_quoted(Buffer *text, const char *start, size_t length) {
    static const char meanings[] = "\n\t\r\b\f\v\a\\\"";
    static const char letters[] = "ntrbfva\\\"";
    buffer_append_char(text, '"');
    for (const char *next = start; next < start + length; next++) {
        const char *meaning = strchr(meanings, *next);
        buffer_append_repeated(text, '\\', meaning != NULL);
        buffer_append(text, meaning ? &letters[meaning - meanings] : next, 1);
    }
    buffer_append_text(text, "\"\n");
}

/* A text of several lines takes a line for each. */
static void write_string(Buffer *text, const char *prefix, const char *keyword, const char *value) {
    if (!value) {
        return;
    }
    buffer_format(text, "%s%s ", prefix, keyword);
    const char *line_end = strchr(value, '\n');
    if (!line_end || !line_end[1]) {
        write_quoted(text, value, strlen(value));
        return;
    }
    write_quoted(text, "", 0);
    while (*value) {
        size_t length = strcspn(value, "\n");
        length += value[length] == '\n';
        buffer_append_text(text, prefix);
        write_quoted(text, value, length);
        value += length;
    }
}

static void write_strings(Buffer *text, const char *prefix, const PoEntry *entry) {
    write_string(text, prefix, "msgctxt", entry->context.text);
    write_string(text, prefix, "msgid", entry->text.text);
    write_string(text, prefix, "msgid_plural", entry->plural.text);
    Buffer keyword = {0};
    for (size_t index = 0; index < entry->forms.count; index++) {
        keyword.size = 0;
        buffer_format(&keyword, "msgstr[%zu]", index);
        write_string(text, prefix, entry->plural.text ? buffer_text(&keyword) : "msgstr",
                     entry->forms.items[index].text);
    }
    text->failed |= keyword.failed;
    buffer_free(&keyword);
}

static void write_lines(Buffer *text, const char *prefix, StringList lines) {
    for (size_t index = 0; index < lines.count; index++) {
        buffer_format(text, "%s%s\n", prefix, lines.items[index]);
    }
}

static void write_entry(Buffer *text, const PoEntry *entry) {
    const char *prefix = entry->is_obsolete ? "#~ " : "";
    buffer_append_repeated(text, '\n', text->size > 0);
    write_lines(text, "", entry->comments);
    write_lines(text, prefix, entry->lines);
    if (entry->lines.count == 0) {
        write_strings(text, prefix, entry);
    }
}

void po_write(Buffer *text, const PoFile *file) {
    if (file->header) {
        write_entry(text, file->header);
    }
    for (size_t index = 0; index < file->entries.count; index++) {
        write_entry(text, file->entries.items[index]);
    }
    buffer_append_repeated(text, '\n', text->size > 0 && file->last_comments.count > 0);
    write_lines(text, "", file->last_comments);
}
