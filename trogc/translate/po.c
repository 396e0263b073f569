/* Reading PO files, a line at a time:
 *
 *     entry = comment* [msgctxt strings] msgid strings
 *             (msgstr strings | msgid_plural strings (msgstr[N] strings)+)
 *
 * "#~" before a line makes its entry obsolete. docs/internals/compiler.md says why libgettextpo does not do
 * this. */
#include "trogc/translate/po.h"

#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/rules/translation.h"

/* A file with more faults than this is probably no PO file at all. */
#define MOST_FAULTS 20
#define BLANKS " \t\f\v"
#define CONTEXT_SEPARATOR '\4' /* as in gettext's own keys */

typedef struct {
    Arena *arena;
    PoFile *file;
    const Diagnostics *diagnostics;
    const char *line;
    uint32_t line_number;
    const char *next;
    PoEntry *entry;
    PoString *string; /* that is being read, into */
    Buffer value;
    bool is_skipping; /* the rest of a faulty entry */
    int fault_count;
} Parser;

static Span span_here(const Parser *parser, size_t length) {
    return (Span){parser->file->source, parser->line_number, (uint32_t)(parser->next - parser->line) + 1,
                  (uint32_t)length};
}

static bool complain(const Parser *parser, Span span, const char *message, const char *hint) {
    return diagnose_report(parser->diagnostics, &(Report){.rule = &rule_bad_po, .span = span, .hint = hint},
                           "%s", message);
}

static bool end_string(Parser *parser) {
    PoString *string = parser->string;
    Bytes value = buffer_bytes(&parser->value);
    parser->string = NULL;
    parser->value.size = 0;
    if (!string) {
        return true;
    }
    parser->arena->failed |= !buffer_check(&parser->value, parser->diagnostics);
    string->text = arena_substring(parser->arena, value.size ? (const char *)value.data : "", value.size);
    if (!string->text) {
        return false;
    }
    return (utf8_valid_prefix(value) == value.size && strlen(string->text) == value.size &&
            !strchr(string->text, CONTEXT_SEPARATOR)) ||
           complain(parser, string->span, "this holds bytes that are not text in UTF-8", NULL);
}

static bool add_entry(Parser *parser, PoEntry *entry) {
    PoFile *file = parser->file;
    const char *key = po_key(parser->arena, entry->context.text, entry->text.text);
    const PoEntry *rival = key ? string_map_get(&file->by_key, key) : NULL;
    if (rival && !rival->is_obsolete && !entry->is_obsolete) {
        Report report = {.rule = &rule_bad_po,
                         .span = entry->text.span,
                         .hint = "keep one of them, or tell them apart with a msgctxt",
                         .other_span = rival->text.span,
                         .other_message = "the first is here"};
        return diagnose_report(parser->diagnostics, &report, "this text already has an entry");
    }
    if (!key ||
        ((!rival || !entry->is_obsolete) && !string_map_put(parser->arena, &file->by_key, key, entry))) {
        return false;
    }
    if (key[0] == '\0' && !entry->is_obsolete) {
        file->header = entry;
        return true;
    }
    return LIST_ADD(parser->arena, &file->entries, entry);
}

static bool has_begun(const PoEntry *entry) {
    return entry->context.text || entry->text.text;
}

static void begin_entry(Parser *parser) {
    parser->entry = arena_allocate(parser->arena, 1, sizeof *parser->entry);
    parser->string = NULL;
    parser->value.size = 0;
}

/* A fault in it does not spoil the line that ends it. */
static void end_entry(Parser *parser) {
    PoEntry *entry = parser->entry;
    bool is_sound = end_string(parser);
    if (is_sound && entry->forms.count == 0) {
        is_sound = complain(parser, entry->text.text ? entry->text.span : entry->context.span,
                            "this entry has no msgstr", "write msgstr \"\" for what is not yet translated");
    }
    parser->fault_count += !is_sound || !add_entry(parser, entry);
    begin_entry(parser);
}

static int digit_value(char digit) {
    const char *digits = "0123456789abcdef";
    const char *found = digit ? strchr(digits, char_to_lower(digit)) : NULL;
    return found ? (int)(found - digits) : INT8_MAX;
}

static bool read_escape(Parser *parser) {
    static const char letters[] = "ntrbfva\\\"";
    static const char meanings[] = "\n\t\r\b\f\v\a\\\"";
    const char *after = parser->next + 1;
    const char *letter = *after ? strchr(letters, *after) : NULL;
    if (letter) {
        buffer_append_char(&parser->value, meanings[letter - letters]);
        parser->next += 2;
        return true;
    }
    int base = *after == 'x' ? 16 : 8;
    const char *digits = after + (base == 16);
    unsigned byte = 0;
    size_t length = 0;
    for (; digit_value(digits[length]) < base && (base == 16 || length < 3); length++) {
        byte = byte * (unsigned)base + (unsigned)digit_value(digits[length]);
    }
    if (length == 0) {
        return complain(parser, span_here(parser, 1), "this backslash begins no escape",
                        "a backslash is written \\\\, a quote \\\" and a line break \\n");
    }
    buffer_write_u8(&parser->value, (uint8_t)byte);
    parser->next = digits + length;
    return true;
}

static bool read_quoted(Parser *parser) {
    Span opening = span_here(parser, 1);
    for (parser->next++; *parser->next != '"';) {
        size_t length = strcspn(parser->next, "\"\\\n");
        buffer_append(&parser->value, parser->next, length);
        parser->next += length;
        if (*parser->next == '\n' || *parser->next == '\0') {
            return complain(parser, opening, "this quote is never closed",
                            "each line of a long text has quotes of its own");
        }
        if (*parser->next == '\\' && !read_escape(parser)) {
            return false;
        }
    }
    parser->next++;
    return true;
}

static bool skip_blanks(Parser *parser) {
    parser->next += strspn(parser->next, BLANKS);
    return *parser->next != '\n' && *parser->next != '\0';
}

static bool read_strings(Parser *parser) {
    if (!skip_blanks(parser) || *parser->next != '"') {
        return complain(parser, span_here(parser, 1), "expected text in quotes",
                        "only the straight quote \" will do");
    }
    while (skip_blanks(parser) && *parser->next != '#') {
        if (*parser->next != '"') {
            return complain(parser, span_here(parser, 1), "the quotes end before this",
                            "a quote within the text is written \\\"");
        }
        if (!read_quoted(parser)) {
            return false;
        }
    }
    return true;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && string_starts_with(text, word);
}

/* The keyword that may follow what the entry has so far, besides one that begins an entry. */
static const char *keyword_due(const Parser *parser) {
    const PoEntry *entry = parser->entry;
    if (entry->plural.text) {
        return arena_format(parser->arena, "msgstr[%zu]", entry->forms.count);
    }
    return entry->text.text && entry->forms.count == 0 ? "msgstr" : "msgid";
}

static PoString *string_for(Parser *parser, size_t length) {
    PoEntry *entry = parser->entry;
    const char *word = parser->next;
    if (is_word(word, length, "msgctxt") || is_word(word, length, "msgid")) {
        return is_word(word, length, "msgid") ? &entry->text : &entry->context;
    }
    if (is_word(word, length, "msgid_plural") && entry->text.text && !entry->plural.text &&
        entry->forms.count == 0) {
        return &entry->plural;
    }
    const char *due = keyword_due(parser);
    if (due && is_word(word, length, due)) {
        return LIST_PUSH(parser->arena, &entry->forms);
    }
    if (due) {
        diagnose(parser->diagnostics, &rule_bad_po, span_here(parser, length), "expected %s, found '%.*s'",
                 due, (int)length, word);
    }
    return NULL;
}

static bool read_keyword(Parser *parser) {
    size_t length = strcspn(parser->next, BLANKS "\"\n");
    bool is_context = is_word(parser->next, length, "msgctxt");
    bool is_first = is_context || is_word(parser->next, length, "msgid");
    if (is_first && (parser->entry->text.text || (is_context && parser->entry->context.text))) {
        end_entry(parser);
    }
    parser->is_skipping &= !is_first;
    if (parser->is_skipping) {
        return true;
    }
    parser->string = parser->entry && end_string(parser) ? string_for(parser, length) : NULL;
    if (!parser->string) {
        return false;
    }
    *parser->string = (PoString){"", span_here(parser, length)};
    parser->next += length;
    return read_strings(parser);
}

static const char *rest_of_line(const Parser *parser) {
    return arena_substring(parser->arena, parser->next, strcspn(parser->next, "\n"));
}

static bool read_comment(Parser *parser) {
    if (has_begun(parser->entry)) {
        end_entry(parser);
    }
    const char *comment = parser->entry ? rest_of_line(parser) : NULL;
    if (!comment) {
        return false;
    }
    parser->entry->is_fuzzy |= po_has_flag(comment, "fuzzy");
    return string_list_push(parser->arena, &parser->entry->comments, comment);
}

static bool read_line(Parser *parser) {
    skip_blanks(parser);
    bool is_obsolete = string_starts_with(parser->next, "#~") && parser->next[2] != '|';
    parser->next += is_obsolete ? 2 : 0;
    if (!skip_blanks(parser)) {
        return true;
    }
    if (*parser->next == '#') {
        return read_comment(parser);
    }
    const char *line = rest_of_line(parser);
    Span span = span_here(parser, 1);
    bool is_read = false;
    if (*parser->next != '"') {
        is_read = read_keyword(parser);
    } else if (parser->string) {
        is_read = read_strings(parser);
    } else {
        is_read = parser->is_skipping || complain(parser, span, "this text follows no msgid or msgstr", NULL);
    }
    if (!is_read || parser->is_skipping) {
        return is_read;
    }
    PoEntry *entry = parser->entry;
    if (entry->lines.count > 0 && entry->is_obsolete != is_obsolete) {
        return complain(parser, span, "only some lines of this entry begin with #~", NULL);
    }
    entry->is_obsolete = is_obsolete;
    return string_list_push(parser->arena, &entry->lines, line);
}

bool po_parse(Arena *arena, const SourceFile *source, PoFile *file, const Diagnostics *diagnostics) {
    *file = (PoFile){.source = source};
    Parser parser = {arena, file, diagnostics, .line = source->text};
    begin_entry(&parser);
    while (parser.line && parser.fault_count < MOST_FAULTS && !arena->failed) {
        parser.line_number++;
        parser.next = parser.line;
        if (!read_line(&parser)) {
            parser.fault_count++;
            parser.is_skipping = true;
            begin_entry(&parser);
        }
        parser.line = strchr(parser.line, '\n');
        parser.line = parser.line ? parser.line + 1 : NULL;
    }
    if (!arena->failed && !parser.line && has_begun(parser.entry)) {
        end_entry(&parser);
    }
    if (!arena->failed) {
        file->last_comments = parser.entry->comments;
    }
    buffer_free(&parser.value);
    return parser.fault_count == 0 && !arena->failed;
}

const char *po_key(Arena *arena, const char *context, const char *text) {
    return context && context[0] ? arena_format(arena, "%s%c%s", context, CONTEXT_SEPARATOR, text) : text;
}

const char *po_header_field(Arena *arena, const PoFile *file, const char *name) {
    char *rest = file->header ? arena_string(arena, file->header->forms.items[0].text) : NULL;
    for (char *line = NULL; (line = string_split(&rest, "\n"));) {
        if (string_equal_ignoring_case(string_split(&line, ":"), name) && line) {
            return line + strspn(line, BLANKS);
        }
    }
    return NULL;
}

bool po_has_flag(const char *comment, const char *flag) {
    const char *next = string_starts_with(comment, "#,") ? comment + 1 : "";
    while (*next) {
        next += strspn(next, BLANKS ",");
        size_t length = strcspn(next, BLANKS ",");
        if (is_word(next, length, flag)) {
            return true;
        }
        next += length;
    }
    return false;
}

size_t po_filled_forms(const PoEntry *entry) {
    size_t count = 0;
    for (size_t index = 0; index < entry->forms.count; index++) {
        count += entry->forms.items[index].text[0] != '\0';
    }
    return count;
}

bool po_is_translated(const PoEntry *entry) {
    return !entry->is_obsolete && !entry->is_fuzzy && po_filled_forms(entry) == entry->forms.count;
}
