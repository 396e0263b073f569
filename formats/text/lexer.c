/* Finding the ends of tokens, and turning strings into text and back. */
#include "formats/text/lexer.h"

#include <string.h>

#include "base/memory.h"

#define LONG_QUOTE_LENGTH 3

const uint8_t char_classes[256] = {
    [' '] = CHAR_BLANK,       ['\t'] = CHAR_BLANK,      ['\f'] = CHAR_BLANK,      ['\v'] = CHAR_BLANK,
    ['\r'] = CHAR_BLANK,      ['\n'] = CHAR_LINE_END,   ['='] = CHAR_PUNCTUATION, ['{'] = CHAR_PUNCTUATION,
    ['}'] = CHAR_PUNCTUATION, [';'] = CHAR_PUNCTUATION, [','] = CHAR_PUNCTUATION, ['#'] = CHAR_PUNCTUATION,
    ['"'] = CHAR_PUNCTUATION,
};

static const LookAlike look_alikes[] = {
    {"\u201c", "a typographic quote", true},
    {"\u201d", "a typographic quote", true},
    {"\u201e", "a typographic quote", true},
    {"\u2018", "a typographic quote", true},
    {"\u2019", "a typographic quote", true},
    {"\u201a", "a typographic quote", true},
    {"\u00ab", "a typographic quote", true},
    {"\u00bb", "a typographic quote", true},
    {"\u2033", "a double prime", true},
    {"\uff02", "a full-width quote", true},
    {"\u00a0", "a non-breaking space (U+00A0)", false},
    {"\u202f", "a narrow non-breaking space (U+202F)", false},
    {"\u2002", "an en space (U+2002)", false},
    {"\u2003", "an em space (U+2003)", false},
    {"\u2007", "a figure space (U+2007)", false},
    {"\u2009", "a thin space (U+2009)", false},
    {"\u3000", "a full-width space (U+3000)", false},
    {"\u200b", "a zero-width space (U+200B)", false},
    {"\u2060", "a word joiner (U+2060)", false},
    {"\u200e", "a direction mark (U+200E)", false},
    {"\u200f", "a direction mark (U+200F)", false},
    {"\u00ad", "a soft hyphen (U+00AD)", false},
    {"\u2028", "a line separator (U+2028)", false},
    {"\ufeff", "a stray byte order mark (U+FEFF)", false},
};

const LookAlike *lexer_look_alike(const char *at, const char *end) {
    if ((uint8_t)*at < 0x80) {
        return NULL;
    }
    for (size_t index = 0; index < COUNT_OF(look_alikes); index++) {
        size_t length = strlen(look_alikes[index].bytes);
        if ((size_t)(end - at) >= length && memcmp(at, look_alikes[index].bytes, length) == 0) {
            return &look_alikes[index];
        }
    }
    return NULL;
}

const char *lexer_skip_blanks(const char *at, const char *end) {
    while (at < end && lexer_class(*at) == CHAR_BLANK) {
        at++;
    }
    return at;
}

const char *lexer_skip_word(const char *at, const char *end) {
    while (at < end && lexer_class(*at) == CHAR_PLAIN) {
        at++;
    }
    return at;
}

const char *lexer_skip_line(const char *at, const char *end) {
    const char *line_end = at < end ? memchr(at, '\n', (size_t)(end - at)) : NULL;
    return line_end ? line_end : end;
}

static size_t count_quotes(const char *at, const char *end) {
    size_t count = 0;
    while (at + count < end && at[count] == '"') {
        count++;
    }
    return count;
}

/* Pairs of quotes are text, so a string ends with the first odd run of at least `closing` quotes. */
static const char *find_closing(const char *at, const char *end, size_t closing, bool on_this_line) {
    while (at < end && !(on_this_line && *at == '\n')) {
        size_t run = count_quotes(at, end);
        if (run % 2 == 1 && run >= closing) {
            return at + run;
        }
        at += run ? run : 1;
    }
    return NULL;
}

const char *lexer_skip_string(const char *at, const char *end, bool *is_long) {
    const char *short_end = find_closing(at + 1, end, 1, true);
    *is_long = count_quotes(at, end) >= LONG_QUOTE_LENGTH;
    if (!*is_long) {
        return short_end;
    }
    /* Three quotes may also open a plain string whose text starts with a quote. */
    bool short_fits = short_end && (short_end == end || lexer_class(*short_end) != CHAR_PLAIN);
    if (short_fits && !find_closing(at + LONG_QUOTE_LENGTH, end, LONG_QUOTE_LENGTH, true)) {
        *is_long = false;
        return short_end;
    }
    return find_closing(at + LONG_QUOTE_LENGTH, end, LONG_QUOTE_LENGTH, false);
}

bool text_next_value(TextValues *values, TextValue *value) {
    const char *at = values->at;
    const char *end = values->end;
    while (at < end && lexer_class(*at) != CHAR_PLAIN && *at != '"') {
        at = *at == '#' ? lexer_skip_line(at, end) : at + 1;
    }
    if (at == end) {
        values->at = end;
        return false;
    }
    bool is_long = false;
    const char *after = *at == '"' ? lexer_skip_string(at, end, &is_long) : lexer_skip_word(at, end);
    values->at = after ? after : end;
    *value = (TextValue){.text = at, .length = (size_t)(values->at - at), .quoted = after && *at == '"'};
    return true;
}

char *text_value_string(Arena *arena, TextValue value) {
    if (!value.quoted) {
        return arena_substring(arena, value.text, value.length);
    }
    bool is_long = false;
    lexer_skip_string(value.text, value.text + value.length, &is_long);
    size_t quotes = is_long ? LONG_QUOTE_LENGTH : 1;
    size_t length = value.length - 2 * quotes;
    char *text = arena_substring(arena, value.text + quotes, length);
    if (!text || !memchr(text, '"', length)) {
        return text;
    }
    size_t kept = 0;
    for (size_t index = 0; index < length; index++) {
        text[kept++] = text[index];
        if (text[index] == '"' && text[index + 1] == '"') {
            index++;
        }
    }
    text[kept] = '\0';
    return text;
}

bool lexer_is_word(const char *text) {
    const char *end = text + strlen(text);
    for (const char *at = text; at < end; at++) {
        if (lexer_class(*at) != CHAR_PLAIN || (uint8_t)*at < ' ' || strchr("/\\':", *at) ||
            lexer_look_alike(at, end)) {
            return false;
        }
    }
    return end > text;
}

void lexer_write_string(Buffer *buffer, const char *text) {
    size_t quotes = text[0] == '"' || strpbrk(text, "\r\n") ? LONG_QUOTE_LENGTH : 1;
    buffer_append_repeated(buffer, '"', quotes);
    for (const char *at = text; *at; at++) {
        if (*at != '\r') {
            buffer_append_repeated(buffer, *at, *at == '"' ? 2 : 1);
        } else if (at[1] != '\n') {
            buffer_append_char(buffer, '\n');
        }
    }
    buffer_append_repeated(buffer, '"', quotes);
}
