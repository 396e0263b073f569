#include "base/options.h"

#include <string.h>

#include "base/number.h"
#include "base/strings.h"

enum {
    HELP_COLUMN = 28
};

typedef struct {
    Arena *arena;
    const Option *const *tables;
    char *const *words;
    int word_count;
    int next;
    Arguments *arguments;
    const char *complaint;
} Parser;

static bool complain(Parser *parser, const char *complaint) {
    parser->complaint = complaint;
    return false;
}

static const Option *find_option(const Parser *parser, const char *name, char letter, Suggester *suggester) {
    for (const Option *const *table = parser->tables; *table; table++) {
        for (const Option *option = *table; option->name; option++) {
            if (letter ? option->letter == letter : strcmp(option->name, name) == 0) {
                return option;
            }
            suggester_offer(suggester, option->name);
        }
    }
    return NULL;
}

bool option_has_choices(const Option *option) {
    return option->values && option->values[0] >= 'a' && option->values[0] <= 'z';
}

static bool is_choice(const char *choices, const char *value) {
    while (*choices) {
        size_t length = strcspn(choices, "|");
        if (strlen(value) == length && strncmp(choices, value, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool check_value(Parser *parser, const Option *option, const char *value) {
    if (option_has_choices(option) && !is_choice(option->values, value)) {
        return complain(parser, arena_format(parser->arena, "--%s takes %s, not '%s'", option->name,
                                             option->values, value));
    }
    int64_t number = 0;
    if (option->maximum > option->minimum && (!number_parse_integer(value, strlen(value), &number) ||
                                              number < option->minimum || number > option->maximum)) {
        return complain(parser,
                        arena_format(parser->arena, "--%s takes a whole number from %lld to %lld, not '%s'",
                                     option->name, (long long)option->minimum, (long long)option->maximum,
                                     value));
    }
    return true;
}

/* A faulty number such as "-5" or "1e6" counts, so that it gets the complaint about numbers; "2d-game" does
 * not. */
static bool is_like_number(const char *word) {
    return strpbrk(word, "0123456789") && word[strspn(word, "0123456789+-.,_ekKM")] == '\0';
}

/* `attached` is the value of "--name=value" or "-j2", or NULL. */
static bool read_values(Parser *parser, const Option *option, const char *attached) {
    size_t count = option->values ? 1 + (strchr(option->values, ' ') != NULL) : 0;
    if (attached && count == 0) {
        return complain(parser, arena_format(parser->arena, "--%s takes no value", option->name));
    }
    GivenOption *given = LIST_PUSH(parser->arena, &parser->arguments->given);
    if (!given) {
        return false;
    }
    given->option = option;
    for (size_t index = 0; index < count; index++) {
        bool has_word =
            parser->next < parser->word_count && !string_starts_with(parser->words[parser->next], "--");
        if (index == 0 && attached) {
            given->values[index] = attached;
        } else if (option->usual && !(has_word && is_like_number(parser->words[parser->next]))) {
            given->values[index] = option->usual;
        } else if (has_word) {
            given->values[index] = parser->words[parser->next++];
        } else {
            return complain(parser,
                            arena_format(parser->arena, "--%s needs %s", option->name, option->values));
        }
        if (!check_value(parser, option, given->values[index])) {
            return false;
        }
    }
    return true;
}

static bool read_option(Parser *parser, const char *word) {
    bool is_long = word[1] == '-';
    const char *start = word + 1 + is_long;
    size_t length = strcspn(start, "=");
    const char *name = arena_substring(parser->arena, start, length);
    if (!name) {
        return false;
    }
    Suggester suggester = {.wanted = name};
    const Option *option = find_option(parser, name, is_long ? 0 : start[0], &suggester);
    if (!option && suggester.best) {
        return complain(parser, arena_format(parser->arena, "unknown option '%s'; did you mean '--%s'?", word,
                                             suggester.best));
    }
    if (!option) {
        return complain(parser, arena_format(parser->arena, "unknown option '%s'", word));
    }
    const char *rest = start + (is_long ? length : 1);
    return read_values(parser, option, *rest ? rest + (*rest == '=') : NULL);
}

static bool check_required(Parser *parser) {
    if (arguments_has(parser->arguments, "help")) {
        return true;
    }
    for (const Option *const *table = parser->tables; *table; table++) {
        for (const Option *option = *table; option->name; option++) {
            if (option->required && !arguments_has(parser->arguments, option->name)) {
                return complain(
                    parser, arena_format(parser->arena, "--%s %s is required", option->name, option->values));
            }
        }
    }
    return true;
}

static bool read_words(Parser *parser) {
    bool options_ended = false;
    while (parser->next < parser->word_count) {
        const char *word = parser->words[parser->next++];
        if (options_ended || word[0] != '-' || word[1] == 0 || char_is_digit(word[1])) {
            if (!string_list_push(parser->arena, &parser->arguments->operands, word)) {
                return false;
            }
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!read_option(parser, word)) {
            return false;
        }
    }
    return check_required(parser);
}

bool arguments_parse(Arena *arena, const Option *const *tables, int word_count, char *const *words,
                     Arguments *arguments, const char **complaint) {
    *arguments = (Arguments){0};
    Parser parser = {
        .arena = arena, .tables = tables, .words = words, .word_count = word_count, .arguments = arguments};
    bool parsed = read_words(&parser);
    *complaint = parser.complaint;
    return parsed;
}

const GivenOption *arguments_find(const Arguments *arguments, const char *name) {
    for (size_t index = arguments->given.count; index > 0; index--) {
        if (strcmp(arguments->given.items[index - 1].option->name, name) == 0) {
            return &arguments->given.items[index - 1];
        }
    }
    return NULL;
}

bool arguments_has(const Arguments *arguments, const char *name) {
    return arguments_find(arguments, name) != NULL;
}

const char *arguments_text(const Arguments *arguments, const char *name) {
    const GivenOption *given = arguments_find(arguments, name);
    return given ? given->values[0] : NULL;
}

int64_t arguments_integer(const Arguments *arguments, const char *name, int64_t otherwise) {
    const char *text = arguments_text(arguments, name);
    int64_t value = otherwise;
    return text && number_parse_integer(text, strlen(text), &value) ? value : otherwise;
}

static void write_option_help(Buffer *help, const Option *option) {
    size_t start = help->size;
    if (option->letter) {
        buffer_format(help, "  -%c, --%s", option->letter, option->name);
    } else {
        buffer_format(help, "      --%s", option->name);
    }
    if (option->values) {
        buffer_format(help, " %s", option->values);
    }
    size_t width = help->size - start;
    if (width + 2 > HELP_COLUMN) {
        buffer_append_char(help, '\n');
        width = 0;
    }
    buffer_append_repeated(help, ' ', HELP_COLUMN - width);
    help_write_wrapped(help, option->help, HELP_COLUMN);
}

void options_write_help(Buffer *help, const Option *const *tables) {
    for (; *tables; tables++) {
        for (const Option *option = *tables; option->name; option++) {
            write_option_help(help, option);
        }
    }
}

void help_write_wrapped(Buffer *help, const char *text, size_t indent) {
    size_t column = indent;
    while (*text) {
        size_t length = strcspn(text, " \n");
        if (column > indent && column + 1 + length > HELP_WIDTH) {
            buffer_append_char(help, '\n');
            buffer_append_repeated(help, ' ', indent);
            column = indent;
        } else if (column > indent) {
            buffer_append_char(help, ' ');
            column++;
        }
        buffer_append(help, text, length);
        column += length;
        text += length;
        if (*text == '\n' && text[1]) {
            buffer_append_char(help, '\n');
            buffer_append_repeated(help, ' ', indent);
            column = indent;
        }
        text += *text != 0;
    }
    buffer_append_char(help, '\n');
}
