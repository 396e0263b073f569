/* An item of a long table is dropped if it holds only literals, an earlier item of that table is the same but
 * for its numbers, and none of its numbers is news. A number is news until its place in such items has had
 * many. In a long run of lines that are plain statements, the lines are such items. */
#include "formats/api/lua_thin.h"

#include <string.h>

#include "base/hash.h"
#include "base/int_map.h"
#include "base/memory.h"
#include "base/strings.h"
#include "formats/api/modules.h"

#define SPACES " \t\n\v\f\r"

enum {
    LARGE_SCRIPT_BYTES = 256 * 1024,
    ITEMS_ALWAYS_KEPT = 32,
    MANY_NUMBERS = 32,
    DEEPEST_NESTING = 256 /* Lua stops at 200 */
};

typedef struct {
    char *item; /* where the current one begins */
    size_t item_count;
    uint64_t id;
    bool is_data; /* all its items, so far */
} Table;

typedef struct {
    IntMap seen;
    uint8_t counts[MANY_NUMBERS + 1]; /* `seen` points at the one whose index it means */
} Memory;

static bool is_word_part(char character) {
    return char_is_letter(character) || char_is_digit(character) || character == '_';
}

static bool is_numeral(const char *text) {
    return char_is_digit(text[0]) || (text[0] == '.' && char_is_digit(text[1]));
}

/* NULL if no long bracket opens here. */
static const char *after_long_string(const char *text) {
    size_t level = text[0] == '[' ? strspn(text + 1, "=") : 0;
    if (text[0] != '[' || text[1 + level] != '[') {
        return NULL;
    }
    for (const char *close = strchr(text, ']'); close; close = strchr(close + 1, ']')) {
        if (strspn(close + 1, "=") == level && close[level + 1] == ']') {
            return close + level + 2;
        }
    }
    return text + strlen(text);
}

/* The length of a word, numeral, string, comment or run of spaces; otherwise 1. */
static size_t piece_length(const char *text) {
    bool is_comment = text[0] == '-' && text[1] == '-';
    const char *end = after_long_string(is_comment ? text + 2 : text);
    if (end || is_comment) {
        return end ? (size_t)(end - text) : strcspn(text, "\n");
    }
    end = text + 1;
    if (*text == '"' || *text == '\'') {
        while (*end && *end != *text) {
            end += end[0] == '\\' && end[1] ? 2 : 1;
        }
        return (size_t)(end - text) + (*end != '\0');
    }
    if (strchr(SPACES, *text)) {
        return strspn(text, SPACES);
    }
    bool numeral = is_numeral(text);
    while ((numeral || is_word_part(*text)) && (is_word_part(*end) || (numeral && *end == '.'))) {
        end++;
    }
    return (size_t)(end - text);
}

static bool is_piece(const char *text, size_t length, const char *word) {
    return length == strlen(word) && string_starts_with(text, word);
}

/* A name passes only as a key. Whatever could open a list that is no table's, such as `(` or `function`,
 * fails. */
static bool may_be_in_data(const char *text, size_t length) {
    if (!is_word_part(*text) || is_numeral(text)) {
        return is_numeral(text) || strchr(SPACES "\"'[]=-", *text);
    }
    const char *next = text + length + strspn(text + length, SPACES);
    return (next[0] == '=' && next[1] != '=') || is_piece(text, length, "true") ||
           is_piece(text, length, "false");
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    return hash_bytes((Bytes){(const uint8_t *)(uint64_t[]){hash, more}, 2 * sizeof hash}).low;
}

static uint64_t hash_piece(const char *text, size_t length) {
    return hash_bytes((Bytes){(const uint8_t *)text, length}).low;
}

static size_t count_of(const Memory *memory, uint64_t key) {
    const uint8_t *count = int_map_get(&memory->seen, key);
    return count ? (size_t)(count - memory->counts) : 0;
}

static void set_count(Memory *memory, uint64_t key, size_t count) {
    (void)int_map_put(&memory->seen, key, &memory->counts[count]);
}

static bool is_news(Memory *memory, const Table *table, const char *end) {
    uint64_t shape = table->id;
    for (const char *at = table->item; at < end; at += piece_length(at)) {
        if (!strchr(SPACES, *at)) {
            shape = mix(shape, is_numeral(at) ? 0 : hash_piece(at, piece_length(at)));
        }
    }
    bool news = count_of(memory, shape) == 0;
    set_count(memory, shape, 1);
    uint64_t place = shape;
    for (const char *at = table->item; at < end; at += piece_length(at)) {
        if (!is_numeral(at)) {
            continue;
        }
        size_t count = count_of(memory, ++place);
        uint64_t number = mix(place, hash_piece(at, piece_length(at)));
        if (count < MANY_NUMBERS && count_of(memory, number) == 0) {
            set_count(memory, number, 1);
            set_count(memory, place, count + 1);
            news = true;
        }
    }
    return news;
}

static void end_item(Memory *memory, Table *table, char *separator) {
    if (++table->item_count > ITEMS_ALWAYS_KEPT && table->is_data && !is_news(memory, table, separator)) {
        for (char *at = table->item; at <= separator; at++) {
            *at = *at == '\n' ? '\n' : ' ';
        }
    }
    table->item = separator + 1;
}

/* Once a table holds anything but data, a comma may belong to a call or a statement, so it is left alone. */
static void thin(Memory *memory, char *text) {
    Table tables[DEEPEST_NESTING] = {0};
    size_t depth = 0;
    for (char *at = text; *at && depth + 1 < DEEPEST_NESTING;) {
        size_t length = piece_length(at);
        Table *table = &tables[depth];
        if (*at == '{') {
            tables[++depth] = (Table){.item = at + 1, .id = (uint64_t)(at - text), .is_data = true};
        } else if (*at == '}' && depth > 0) {
            tables[--depth].is_data &= table->is_data;
        } else if (*at == ',' || *at == ';') {
            end_item(memory, table, at);
        } else {
            table->is_data = table->is_data && may_be_in_data(at, length);
        }
        at += length;
    }
}

/* Other than those that are values. */
static bool is_keyword(const char *text, size_t length) {
    static const char *const words[] = {"break", "do",    "else", "elseif", "end",    "for",    "function",
                                        "goto",  "if",    "in",   "local",  "repeat", "return", "then",
                                        "until", "while", "and",  "or",     "not"};
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        if (words[index][0] == *text && is_piece(text, length, words[index])) {
            return true;
        }
    }
    return false;
}

/* Gives the "\n" or NUL that ends the line. A plain line starts with a name, ends as an expression does,
 * closes its brackets, and has no keyword, comment or label. */
static char *read_line(char *line, bool *is_plain) {
    char *at = line + strspn(line, " \t");
    char last = *at;
    int open_brackets = 0;
    *is_plain = is_word_part(*at) && !is_numeral(at);
    while (*at && *at != '\n') {
        size_t length = strchr(SPACES, *at) ? 1 : piece_length(at);
        open_brackets += (strchr("({[", *at) && length == 1) - (strchr(")}]", *at) != NULL);
        *is_plain = *is_plain && open_brackets >= 0 && !is_keyword(at, length) &&
                    !string_starts_with(at, "--") && !string_starts_with(at, "::");
        if (!strchr(SPACES, *at)) {
            last = at[length - 1];
        }
        at += length;
    }
    *is_plain = *is_plain && open_brackets == 0 && (is_word_part(last) || strchr(")}]\"';", last));
    return at;
}

/* Where a name follows the end of an expression, a statement begins. So a plain line between two others is
 * made of whole statements, and can go. */
static void thin_statements(Memory *memory, char *text) {
    Table run = {0};
    char *previous_end = NULL; /* of the line before, if that is plain */
    for (char *line = text; *line;) {
        bool is_plain = false;
        char *end = read_line(line, &is_plain);
        if (is_plain && previous_end) {
            end_item(memory, &run, previous_end);
        } else if (is_plain) {
            run = (Table){.item = line, .id = ~(uint64_t)(line - text), .is_data = true};
        }
        previous_end = is_plain ? end : NULL;
        line = end + (*end != '\0');
    }
}

const SourceFile *lua_thin_data(Arena *arena, const SourceFile *source) {
    if (source->size < LARGE_SCRIPT_BYTES) {
        return source;
    }
    SourceFile *thinned = arena_copy(arena, source, sizeof *source);
    char *text = arena_substring(arena, source->text, source->size);
    if (!thinned || !text) {
        return NULL;
    }
    /* If memory runs short, all seems news, and the next step will say so. */
    Memory memory = {0};
    char *code = text + script_shebang_length((Bytes){(const uint8_t *)text, source->size});
    thin_statements(&memory, code);
    thin(&memory, code);
    int_map_free(&memory.seen);
    thinned->text = text;
    return thinned;
}
