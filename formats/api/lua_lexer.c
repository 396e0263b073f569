#include "formats/api/lua_lexer.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/memory.h"
#include "base/strings.h"
#include "formats/api/modules.h"

#define SPACES " \t\n\v\f\r"

typedef struct {
    Arena *arena;
    const SourceFile *source;
    LuaTokens *result;
    const char *next;
    const char *line_start;
    uint32_t line;
    uint32_t line_of_last_token;
    Buffer value;
} Lexer;

static const char *const keywords[] = {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                                       "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                                       "repeat",   "return", "then", "true", "until",  "while"};
static const char *const long_symbols[] = {"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"};

static void move_to(Lexer *lexer, const char *target) {
    for (; lexer->next < target; lexer->next++) {
        if (*lexer->next == '\n') {
            lexer->line++;
            lexer->line_start = lexer->next + 1;
        }
    }
}

static bool continues_name(char character) {
    return char_is_letter(character) || char_is_digit(character) || character == '_';
}

/* The length of "[[" or "[==[" at `text`, or 0. */
static size_t long_bracket_length(const char *text) {
    if (text[0] != '[') {
        return 0;
    }
    size_t equals = strspn(text + 1, "=");
    return text[1 + equals] == '[' ? equals + 2 : 0;
}

static const char *after_long_bracket(const char *text, size_t bracket_length) {
    for (const char *close = strchr(text + bracket_length, ']'); close; close = strchr(close + 1, ']')) {
        if (strspn(close + 1, "=") == bracket_length - 2 && close[bracket_length - 1] == ']') {
            return close + bracket_length;
        }
    }
    return text + strlen(text);
}

static void note_allowance(Lexer *lexer, const char *comment, const char *end) {
    const char *text = comment + strspn(comment, " \t-");
    if (!string_starts_with(text, "trogc:")) {
        return;
    }
    text += strlen("trogc:");
    text += strspn(text, " \t");
    if (string_starts_with(text, "allow ")) {
        text += strlen("allow ");
        LIST_ADD(lexer->arena, &lexer->result->allowances,
                 (Allowance){lexer->line + (lexer->line_of_last_token != lexer->line),
                             arena_substring(lexer->arena, text, (size_t)(end - text))});
    }
}

static void note_annotation(Lexer *lexer, const char *comment, const char *end) {
    const char *text = comment + strspn(comment, " \t-");
    if (*comment == '-' && *text == '@') {
        Span span = {lexer->source, lexer->line, (uint32_t)(text - lexer->line_start) + 1,
                     (uint32_t)(end - text)};
        LIST_ADD(
            lexer->arena, &lexer->result->annotations,
            (Token){TOKEN_STRING, false, arena_substring(lexer->arena, text + 1, span.length - 1), span});
    }
}

static void skip_spaces_and_comments(Lexer *lexer) {
    move_to(lexer, lexer->next + strspn(lexer->next, SPACES));
    while (string_starts_with(lexer->next, "--")) {
        const char *comment = lexer->next + 2;
        size_t bracket_length = long_bracket_length(comment);
        const char *end =
            bracket_length ? after_long_bracket(comment, bracket_length) : comment + strcspn(comment, "\n");
        if (!bracket_length) {
            note_allowance(lexer, comment, end);
            note_annotation(lexer, comment, end);
        }
        move_to(lexer, end + strspn(end, SPACES));
    }
}

static const char *read_number_escape(Buffer *value, const char *text, size_t most_digits, int base) {
    char digits[4] = {0};
    for (size_t index = 0; index < most_digits && text[index]; index++) {
        digits[index] = text[index];
    }
    char *end = NULL;
    buffer_write_u8(value, (uint8_t)strtol(digits, &end, base));
    return text + (end - digits);
}

/* `text` is just after the backslash. */
static const char *read_escape(Buffer *value, const char *text) {
    static const char letters[] = "abfnrtv";
    if (*text == 0) {
        return text;
    }
    if (*text == 'z') {
        return text + 1 + strspn(text + 1, SPACES);
    }
    if (*text == 'x') {
        return read_number_escape(value, text + 1, 2, 16);
    }
    if (char_is_digit(*text)) {
        return read_number_escape(value, text, 3, 10);
    }
    if (*text == 'u' && text[1] == '{') {
        char *end = NULL;
        utf8_append(value, (int32_t)strtol(text + 2, &end, 16));
        return end + (*end == '}');
    }
    const char *letter = strchr(letters, *text);
    buffer_append_char(value, letter ? "\a\b\f\n\r\t\v"[letter - letters] : *text);
    return text + 1;
}

static const char *read_quoted(Lexer *lexer, Token *token) {
    const char *next = lexer->next + 1;
    lexer->value.size = 0;
    while (*next && *next != '\n' && *next != *lexer->next) {
        if (*next == '\\') {
            next = read_escape(&lexer->value, next + 1);
        } else {
            buffer_append_char(&lexer->value, *next++);
        }
    }
    token->text = arena_string(lexer->arena, buffer_text(&lexer->value));
    token->has_nul = token->text && strlen(token->text) < lexer->value.size;
    return next + (*next == *lexer->next);
}

static const char *read_long_string(Lexer *lexer, Token *token) {
    size_t bracket_length = long_bracket_length(lexer->next);
    const char *end = after_long_bracket(lexer->next, bracket_length);
    const char *start = lexer->next + bracket_length;
    start += *start == '\n';
    size_t length = (size_t)(end - start);
    bool is_closed = length >= bracket_length && end[-1] == ']';
    token->text = arena_substring(lexer->arena, start, is_closed ? length - bracket_length : length);
    return end;
}

static const char *after_number(const char *text) {
    char exponent_letter = text[0] == '0' && char_to_lower(text[1]) == 'x' ? 'p' : 'e';
    while (continues_name(*text) || *text == '.') {
        bool has_sign = char_to_lower(*text) == exponent_letter && (text[1] == '+' || text[1] == '-');
        text += 1 + has_sign;
    }
    return text;
}

static const char *read_word(Lexer *lexer, Token *token) {
    const char *end = lexer->next;
    while (continues_name(*end)) {
        end++;
    }
    token->kind = TOKEN_NAME;
    token->text = arena_substring(lexer->arena, lexer->next, (size_t)(end - lexer->next));
    for (size_t index = 0; token->text && index < COUNT_OF(keywords); index++) {
        if (keywords[index][0] == token->text[0] && strcmp(keywords[index], token->text) == 0) {
            token->kind = TOKEN_SYMBOL;
        }
    }
    return end;
}

static const char *read_symbol(Lexer *lexer, Token *token) {
    token->kind = TOKEN_SYMBOL;
    for (size_t index = 0; index < COUNT_OF(long_symbols); index++) {
        if (long_symbols[index][0] == *lexer->next && string_starts_with(lexer->next, long_symbols[index])) {
            token->text = long_symbols[index];
            return lexer->next + strlen(token->text);
        }
    }
    token->text = arena_substring(lexer->arena, lexer->next, 1);
    return lexer->next + 1;
}

/* Returns where the token ends. */
static const char *read_token(Lexer *lexer, Token *token) {
    const char *text = lexer->next;
    token->text = "";
    if (*text == 0) {
        return text;
    }
    if (*text == '"' || *text == '\'' || long_bracket_length(text)) {
        token->kind = TOKEN_STRING;
        return *text == '[' ? read_long_string(lexer, token) : read_quoted(lexer, token);
    }
    if (char_is_digit(*text) || (*text == '.' && char_is_digit(text[1]))) {
        token->kind = TOKEN_NUMBER;
        const char *end = after_number(text);
        token->text = arena_substring(lexer->arena, text, (size_t)(end - text));
        return end;
    }
    return continues_name(*text) ? read_word(lexer, token) : read_symbol(lexer, token);
}

bool lua_tokenize(Arena *arena, const SourceFile *source, LuaTokens *result) {
    *result = (LuaTokens){0};
    Lexer lexer = {.arena = arena,
                   .source = source,
                   .result = result,
                   .next = source->text +
                           script_shebang_length((Bytes){(const uint8_t *)source->text, source->size}),
                   .line_start = source->text,
                   .line = 1};
    /* A list that grew in the arena would leave all its earlier copies there. */
    ARRAY_OF(Token) tokens = {0};
    Token *token = NULL;
    do {
        skip_spaces_and_comments(&lexer);
        token = ARRAY_PUSH(&tokens, (Token){0}) ? &tokens.items[tokens.count - 1] : NULL;
        if (token) {
            const char *end = read_token(&lexer, token);
            token->span = (Span){source, lexer.line, (uint32_t)(lexer.next - lexer.line_start) + 1,
                                 (uint32_t)(end - lexer.next)};
            move_to(&lexer, end);
            lexer.line_of_last_token = lexer.line;
        }
    } while (token && token->kind != TOKEN_END);
    result->tokens.items = token ? arena_copy(arena, tokens.items, tokens.count * sizeof *token) : NULL;
    result->tokens.count = result->tokens.items ? tokens.count : 0;
    ARRAY_FREE(&tokens);
    bool complete = token && !arena->failed && !lexer.value.failed;
    buffer_free(&lexer.value);
    return complete;
}

static int compare_lines(const void *line, const void *allowance) {
    uint32_t wanted = *(const uint32_t *)line;
    uint32_t found = ((const Allowance *)allowance)->line;
    return (wanted > found) - (wanted < found);
}

const char *lua_allowance(const LuaTokens *tokens, uint32_t line) {
    if (tokens->allowances.count == 0) {
        return NULL;
    }
    const Allowance *found =
        bsearch(&line, tokens->allowances.items, tokens->allowances.count, sizeof *found, compare_lines);
    return found ? found->rules : NULL;
}
