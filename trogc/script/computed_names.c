/* Evaluates an expression to patterns. It knows literals, `..`, `and`, `or`, string.format and locals that
 * are set once; all else is "*". A pattern may match too much, but never too little. */
#include "trogc/script/computed_names.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"

enum {
    MOST_PATTERNS = 16,
    LONGEST_PATTERN = 1024,
    /* Locals that each use the one before twice would take exponential time. */
    MOST_OPERANDS = 256
};

typedef struct {
    const Token *value; /* where its only value begins; NULL if it may have others */
} Binding;

typedef struct {
    ComputedNames *names;
    const Token *next;
    int operand_count;
    bool gave_up;
} Reader;

static bool is(const Token *token, const char *symbol) {
    return token->kind == TOKEN_SYMBOL && strcmp(token->text, symbol) == 0;
}

static bool is_name(const Token *token, const char *name) {
    return token->kind == TOKEN_NAME && strcmp(token->text, name) == 0;
}

static bool is_one_of(const Token *token, const char *const *symbols) {
    while (*symbols && !is(token, *symbols)) {
        symbols++;
    }
    return *symbols != NULL;
}

static void bind_name(ComputedNames *names, const char *name, const Token *value) {
    Binding *binding = string_map_get(&names->bindings, name);
    if (binding) {
        binding->value = NULL;
    } else {
        string_map_put(names->arena, &names->bindings, name,
                       arena_copy(names->arena, &(Binding){value}, sizeof(Binding)));
    }
}

/* Scopes are ignored: a name has a known value only if one place in the file could give it any. */
static void find_bindings(ComputedNames *names) {
    const Token *first = names->tokens.tokens.items;
    bool in_heading = false;
    for (const Token *token = first; token->kind != TOKEN_END; token++) {
        in_heading = is(token, "function") || (in_heading && !is(token, ")"));
        if (token->kind != TOKEN_NAME || (token > first && is(token - 1, "."))) {
            continue;
        }
        bool is_declared = token > first && is(token - 1, "local");
        if (is_declared && is(token + 1, "=")) {
            bind_name(names, token->text, token + 2);
        } else if (is_declared || in_heading ||
                   is_one_of(token + 1, (const char *[]){"=", ",", "in", NULL})) {
            bind_name(names, token->text, NULL);
        }
    }
}

static StringList only(Reader *reader, const char *pattern) {
    StringList patterns = {0};
    string_list_push(reader->names->arena, &patterns, pattern);
    return patterns;
}

static void add(Reader *reader, StringList *patterns, const char *pattern) {
    reader->gave_up = reader->gave_up || !pattern || patterns->count == MOST_PATTERNS ||
                      strlen(pattern) > LONGEST_PATTERN ||
                      !string_list_push(reader->names->arena, patterns, pattern);
}

static StringList join(Reader *reader, StringList heads, StringList tails) {
    StringList patterns = {0};
    for (size_t index = 0; index < heads.count * tails.count; index++) {
        add(reader, &patterns,
            arena_format(reader->names->arena, "%s%s", heads.items[index / tails.count],
                         tails.items[index % tails.count]));
    }
    return patterns;
}

static StringList formatted(Reader *reader, const char *format) {
    char *pattern = arena_string(reader->names->arena, format);
    char *end = pattern;
    for (; pattern && *format; format++) {
        *end++ = *format == '%' ? '*' : *format;
        if (*format == '%' && format[1]) {
            format += strspn(format + 1, "-+ #0123456789.");
            format += format[1] != '\0';
        }
    }
    if (end) {
        *end = '\0';
    }
    return only(reader, pattern);
}

static void skip_brackets(Reader *reader) {
    int depth = 0;
    do {
        depth += is_one_of(reader->next, (const char *[]){"(", "[", "{", NULL});
        depth -= is_one_of(reader->next, (const char *[]){")", "]", "}", NULL});
        reader->next++;
    } while (depth > 0 && reader->next->kind != TOKEN_END);
}

/* Passes over ".name", ":name", "[key]" and arguments, and counts them. */
static size_t skip_suffixes(Reader *reader) {
    for (size_t count = 0;; count++) {
        if (is(reader->next, ".") || is(reader->next, ":")) {
            reader->next += 2;
        } else if (reader->next->kind == TOKEN_STRING ||
                   is_one_of(reader->next, (const char *[]){"(", "[", "{", NULL})) {
            skip_brackets(reader);
        } else {
            return count;
        }
    }
}

/* The literal in string.format("...", ...) or ("..."):format(...), or NULL. */
static const char *format_at(const Token *token) {
    if (is_name(token, "string") && is(token + 1, ".") && is_name(token + 2, "format") &&
        is(token + 3, "(") && token[4].kind == TOKEN_STRING && is(token + 5, ",")) {
        return token[4].text;
    }
    bool is_method = is(token, "(") && token[1].kind == TOKEN_STRING && is(token + 2, ")") &&
                     is(token + 3, ":") && is_name(token + 4, "format");
    return is_method ? token[1].text : NULL;
}

static StringList read_expression(Reader *reader);

static StringList read_elsewhere(Reader *reader, const Token *start) {
    const Token *place = reader->next;
    reader->next = start;
    StringList patterns = read_expression(reader);
    reader->next = place;
    return patterns;
}

static StringList read_operand(Reader *reader) {
    const Token *first = reader->next;
    while (is_one_of(reader->next, (const char *[]){"not", "-", "#", "~", NULL})) {
        reader->next++;
    }
    const Token *start = reader->next;
    reader->gave_up |=
        ++reader->operand_count > MOST_OPERANDS || start->kind == TOKEN_END || is(start, "function");
    if (reader->gave_up) {
        return (StringList){0};
    }
    skip_brackets(reader);
    size_t suffix_count = start->kind == TOKEN_NAME || is(start, "(") ? skip_suffixes(reader) : 0;
    if (start == first && suffix_count == 2 && format_at(start)) {
        return formatted(reader, format_at(start));
    }
    if (start != first || suffix_count > 0) {
        return only(reader, "*");
    }
    if (start->kind == TOKEN_STRING) {
        return only(reader, start->text);
    }
    if (is(start, "(")) {
        return read_elsewhere(reader, start + 1);
    }
    const Binding *binding =
        start->kind == TOKEN_NAME ? string_map_get(&reader->names->bindings, start->text) : NULL;
    return binding && binding->value ? read_elsewhere(reader, binding->value) : only(reader, "*");
}

/* Operands with any operator between them but `..`, `and` and `or`. */
static StringList read_term(Reader *reader) {
    static const char *const operators[] = {"+", "-",  "*",  "/",  "//", "%", "^", "==", "~=", "<",
                                            ">", "<=", ">=", "<<", ">>", "&", "|", "~",  NULL};
    StringList patterns = read_operand(reader);
    while (!reader->gave_up && is_one_of(reader->next, operators)) {
        reader->next++;
        read_operand(reader);
        patterns = only(reader, "*");
    }
    return patterns;
}

static StringList read_concatenation(Reader *reader) {
    StringList patterns = read_term(reader);
    while (!reader->gave_up && is(reader->next, "..")) {
        reader->next++;
        patterns = join(reader, patterns, read_term(reader));
    }
    return patterns;
}

/* What stands before `and` is the result only if it is no string. */
static StringList read_expression(Reader *reader) {
    StringList patterns = {0};
    for (;; reader->next++) {
        StringList operand = read_concatenation(reader);
        for (size_t index = 0; !is(reader->next, "and") && index < operand.count; index++) {
            add(reader, &patterns, operand.items[index]);
        }
        if (reader->gave_up || (!is(reader->next, "and") && !is(reader->next, "or"))) {
            return patterns;
        }
    }
}

static int compare_places(const void *span, const void *token) {
    const Span *wanted = span;
    const Span *found = &((const Token *)token)->span;
    if (wanted->line != found->line) {
        return wanted->line > found->line ? 1 : -1;
    }
    return (wanted->column > found->column) - (wanted->column < found->column);
}

const char *computed_name_patterns(ComputedNames *names, Span span) {
    if (names->tokens.tokens.count == 0 && lua_tokenize(names->arena, names->source, &names->tokens)) {
        find_bindings(names);
    }
    if (names->arena->failed) {
        return NULL;
    }
    const Token *first = names->tokens.tokens.items;
    const Token *start = bsearch(&span, first, names->tokens.tokens.count, sizeof *first, compare_places);
    if (!start || start == first || (!is(start - 1, "(") && !is(start - 1, ","))) {
        return "*";
    }
    Reader reader = {.names = names, .next = start};
    StringList patterns = read_expression(&reader);
    if (reader.gave_up || patterns.count == 0) {
        return "*";
    }
    const char *lines = patterns.items[0];
    for (size_t index = 1; lines && index < patterns.count; index++) {
        lines = arena_format(names->arena, "%s\n%s", lines, patterns.items[index]);
    }
    return lines;
}

bool computed_name_matches(const char *pattern, const char *text) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
