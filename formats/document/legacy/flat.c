/* The syntax of version 1: a `TROGLODYTE TOF 1` header, then `Key=Value` lines and `;` comments. */
#include <string.h>

#include "base/strings.h"
#include "formats/document/legacy/steps.h"
#include "formats/rules/upgrade.h"
#include "formats/schema/file_kinds.h"
#include "formats/text/lexer.h"

#define LONGEST_HEADER_WORD 15

static TextValues trimmed(const char *start, const char *end) {
    start = lexer_skip_blanks(start, end);
    while (end > start && lexer_class(end[-1]) == CHAR_BLANK) {
        end--;
    }
    return (TextValues){start, end};
}

static bool take_word(const char **at, const char *end, const char *wanted) {
    const char *start = lexer_skip_blanks(*at, end);
    size_t length = (size_t)(lexer_skip_word(start, end) - start);
    char word[LONGEST_HEADER_WORD + 1] = {0};
    memcpy(word, start, length < LONGEST_HEADER_WORD ? length : LONGEST_HEADER_WORD);
    if (!string_equal_ignoring_case(word, wanted)) {
        return false;
    }
    *at = start + length;
    return true;
}

bool legacy_is_version1(const SourceFile *source, FileKind *kind) {
    const char *at = source->text;
    const char *end = at + source->size;
    while (at < end && (lexer_class(*at) == CHAR_BLANK || *at == '\n' || *at == ';')) {
        at = *at == ';' ? lexer_skip_line(at, end) : at + 1;
    }
    if (!take_word(&at, end, "TROGLODYTE")) {
        return false;
    }
    for (*kind = FILE_OBJECT; *kind < FILE_KIND_COUNT; (*kind)++) {
        if (take_word(&at, end, file_kind_info(*kind)->extension)) {
            return take_word(&at, end, "1");
        }
    }
    return false;
}

static const char *keep(OldFile *file, TextValues text) {
    return arena_substring(file->arena, text.at, (size_t)(text.end - text.at));
}

static bool add_line(OldFile *file, TextValues text, Span span) {
    const char *equals = *text.at == ';' ? NULL : memchr(text.at, '=', (size_t)(text.end - text.at));
    if (*text.at != ';' && (!equals || equals == text.at)) {
        return diagnose(file->diagnostics, &rule_corrupt_old_file, span,
                        "expected Key=Value, or a comment that starts with ';'");
    }
    FlatLine *line = LIST_PUSH(file->arena, &file->lines);
    if (!line) {
        return false;
    }
    TextValues value = trimmed(equals ? equals + 1 : text.at + 1, text.end);
    *line = (FlatLine){.key = equals ? keep(file, trimmed(text.at, equals)) : NULL,
                       .value = keep(file, value),
                       .span = span,
                       .value_span = span};
    if (value.end > value.at) {
        line->value_span.column += (uint32_t)(value.at - text.at);
        line->value_span.length = (uint32_t)(value.end - value.at);
    }
    return true;
}

/* A ';' after a blank starts a comment, which becomes a line of its own. */
static bool add_text(OldFile *file, TextValues text, Span span) {
    for (const char *at = text.at + 1; *text.at != ';' && at < text.end; at++) {
        if (*at == ';' && lexer_class(at[-1]) == CHAR_BLANK) {
            TextValues before = trimmed(text.at, at);
            span.length = (uint32_t)(before.end - before.at);
            return add_line(file, (TextValues){at, text.end}, span) && add_line(file, before, span);
        }
    }
    return add_line(file, text, span);
}

bool flat_parse(OldFile *file) {
    const char *end = file->source->text + file->source->size;
    bool is_sound = true;
    bool met_header = false;
    uint32_t number = 1;
    for (const char *at = file->source->text; at < end && !file->arena->failed;
         at = lexer_skip_line(at, end) + 1, number++) {
        TextValues text = trimmed(at, lexer_skip_line(at, end));
        if (text.at < text.end && *text.at != ';' && !met_header) {
            met_header = true;
            for (int word = 0; word < 3; word++) {
                text = trimmed(lexer_skip_word(text.at, text.end), text.end);
            }
        }
        if (text.at < text.end) {
            Span span = {file->source, number, (uint32_t)(text.at - at) + 1, (uint32_t)(text.end - text.at)};
            is_sound = add_text(file, text, span) && is_sound;
        }
    }
    return is_sound && !file->arena->failed;
}
