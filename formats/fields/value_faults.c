/* Messages about values that cannot be read. They look for the cause, since "not a number" helps nobody who
 * is looking at 12O. */
#include "base/number.h"
#include "base/strings.h"
#include "formats/fields/value_text.h"
#include "formats/rules/text.h"

#define LONGEST_QUOTATION 60

const char *value_quote(Arena *arena, TextValue word) {
    size_t length = word.length;
    if (length > LONGEST_QUOTATION) {
        length = utf8_valid_prefix((Bytes){(const uint8_t *)word.text, LONGEST_QUOTATION});
    }
    const char *text =
        arena_format(arena, "%.*s%s", (int)length, word.text, length < word.length ? "..." : "");
    return text ? text : "";
}

const char *words_describe(Arena *arena, const char *const *words, const char *last_gap) {
    const char *text = words[0];
    for (size_t index = 1; text && words[index]; index++) {
        text = arena_format(arena, "%s%s%s", text, words[index + 1] ? ", " : last_gap, words[index]);
    }
    return text ? text : "";
}

/* A label or an inline value goes by its entry's key. */
static const char *key_of(const ValueReader *reader) {
    Bytes key = text_key(reader->entry);
    return value_quote(reader->arena, (TextValue){.text = (const char *)key.data, .length = key.size});
}

static bool is_number(const char *text) {
    double number = 0;
    return number_parse(text, strlen(text), &number);
}

static const char *letter_hint(Arena *arena, const char *text) {
    char *digits = arena_string(arena, text);
    const char *letter = strpbrk(text, "OolI");
    for (char *at = digits; at && (at = strpbrk(at, "OolI")); at++) {
        *at = *at == 'O' || *at == 'o' ? '0' : '1';
    }
    if (!letter || !digits || !is_number(digits)) {
        return NULL;
    }
    return arena_format(arena, "it holds the letter %c; did you mean %s?", *letter, digits);
}

static const char *number_hint(Arena *arena, TextValue word) {
    static const char *const dashes[] = {"\u2212", "\u2010", "\u2011", "\u2012",
                                         "\u2013", "\u2014", "\uff0d"};
    const char *text = value_quote(arena, word);
    if (word.quoted) {
        return "a number has no quotes";
    }
    for (size_t index = 0; index < COUNT_OF(dashes); index++) {
        if (string_starts_with(text, dashes[index])) {
            return arena_format(arena, "it starts with a typographic minus sign; write -%s",
                                text + strlen(dashes[index]));
        }
    }
    const char *rest = text + strspn(text, "+-0123456789.");
    const char *hint = letter_hint(arena, text);
    if (hint || rest == text) {
        return hint;
    }
    if (*rest == '%') {
        return "write a fraction: 0.5 for 50%";
    }
    if (string_starts_with(text, "0x")) {
        return "numbers are decimal";
    }
    if ((*rest == 'x' || *rest == 'X') && char_is_digit(rest[1])) {
        return arena_format(arena, "separate the two numbers with a space: %.*s %s", (int)(rest - text), text,
                            rest + 1);
    }
    if ((*rest == 'e' || *rest == 'E') && rest[1] && !rest[1 + strspn(rest + 1, "+0123456789")]) {
        return "it is too large";
    }
    return char_is_letter(*rest) || (uint8_t)*rest >= 0x80
               ? "a number has no unit: lengths are pixels, times seconds and angles degrees"
               : NULL;
}

bool value_report_number(const ValueReader *reader, TextValue word, bool must_be_whole) {
    Report report = {.rule = &rule_bad_number, .span = text_span_of(reader->entry, word)};
    const char *text = value_quote(reader->arena, word);
    if (must_be_whole && is_number(text)) {
        return diagnose_report(reader->diagnostics, &report, "'%s' takes whole numbers, not %s",
                               key_of(reader), text);
    }
    report.hint = number_hint(reader->arena, word);
    return diagnose_report(reader->diagnostics, &report,
                           word.quoted ? "%s is not a number" : "'%s' is not a number", text);
}

bool value_report_range(const ValueReader *reader, TextValue word) {
    const Field *field = reader->field;
    Span span = text_span_of(reader->entry, word);
    const char *text = value_quote(reader->arena, word);
    if (field->choices) {
        Report report = {.rule = &rule_bad_choice, .span = span, .hint = field->choice_hint};
        return diagnose_report(reader->diagnostics, &report, "'%s' must be %s, not %s", key_of(reader),
                               words_describe(reader->arena, field->choices, " or "), text);
    }
    return diagnose(reader->diagnostics, &rule_out_of_range, span, "'%s' must be from %s to %s, not %s",
                    key_of(reader), number_format(field->minimum).text, number_format(field->maximum).text,
                    text);
}

/* Counts the commas that stand between two digits, and gives the values with points in their place. */
static size_t count_decimal_commas(const ValueReader *reader, const char **corrected) {
    TextValues values = text_values(reader->entry);
    size_t length = (size_t)(values.end - values.at);
    char *text =
        length && !memchr(values.at, '"', length) ? arena_substring(reader->arena, values.at, length) : NULL;
    size_t count = 0;
    bool has_point = false;
    for (size_t index = 1; text && index < length; index++) {
        if (text[index] == ',' && !has_point && char_is_digit(text[index - 1]) &&
            char_is_digit(text[index + 1])) {
            text[index] = '.';
            count++;
        }
        has_point = text[index] == '.' || (has_point && char_is_digit(text[index]));
    }
    *corrected = text ? value_quote(reader->arena, (TextValue){.text = text, .length = length}) : "";
    return count;
}

bool value_report_count(const ValueReader *reader, size_t found, size_t wanted) {
    FieldType type = reader->field->type;
    Report report = {.rule = &rule_value_count, .span = text_values_span(reader->entry)};
    const char *corrected = NULL;
    size_t commas = count_decimal_commas(reader, &corrected);
    bool takes_fractions =
        type == FIELD_NUMBER || type == FIELD_VECTOR || type == FIELD_BOX || type == FIELD_VALUE;
    if (commas > 0 &&
        (type == FIELD_POINTS ? (found - commas) % 2 == 0 : takes_fractions && found - commas == wanted)) {
        report.rule = &rule_decimal_comma;
        report.hint = arena_format(reader->arena, "the decimal mark is a point: %s", corrected);
        return diagnose_report(reader->diagnostics, &report, "a decimal comma splits this into %zu values",
                               found);
    }
    if (type == FIELD_POINTS) {
        return diagnose_report(reader->diagnostics, &report, "'%s' takes x y pairs, but has %zu numbers",
                               key_of(reader), found);
    }
    TextValues values = text_values(reader->entry);
    TextValue word;
    if (found == 1 && wanted > 1 && text_next_value(&values, &word)) {
        report.hint = number_hint(reader->arena, word);
    }
    if (type == FIELD_STRING || type == FIELD_NAMES || type == FIELD_FILE || type == FIELD_FILES ||
        type == FIELD_VALUE) {
        report.hint = type == FIELD_FILES ? "repeat the key for each file; a path with spaces needs quotes"
                                          : "text with spaces or commas needs quotes";
    }
    return diagnose_report(reader->diagnostics, &report, "'%s' takes %zu value%s (%s), but has %zu",
                           key_of(reader), wanted, wanted == 1 ? "" : "s", field_type_info(type)->form,
                           found);
}

/* "0,0 8,0 4,4" and "0 0,8 0,4 4" are clear. In "0 0 1,5 2,5 4 4" the commas follow no pattern of pairs. */
bool value_check_point_commas(const ValueReader *reader, TextValues values) {
    bool is_tight[2] = {false, false}; /* for the gaps before an x, and before a y */
    bool is_missing[2] = {false, false};
    TextValue word;
    text_next_value(&values, &word);
    const char *gap = values.at;
    for (size_t index = 1; text_next_value(&values, &word); index++, gap = values.at) {
        is_tight[index % 2] |= word.text == gap + 1 && *gap == ',' && char_is_digit(word.text[0]);
        is_missing[index % 2] |= !memchr(gap, ',', (size_t)(word.text - gap));
    }
    if (!(is_tight[0] && is_missing[0]) && !(is_tight[1] && is_missing[1])) {
        return true;
    }
    Report report = {.rule = &rule_decimal_comma,
                     .span = text_values_span(reader->entry),
                     .hint =
                         "the decimal mark is a point; a comma that separates values takes a space after it"};
    return diagnose_report(reader->diagnostics, &report, "some commas in '%s' may be decimal commas",
                           key_of(reader));
}

bool value_report_choice(const ValueReader *reader, TextValue word, const char *const *choices) {
    const char *text = value_quote(reader->arena, word);
    Suggester suggester = {.wanted = text};
    for (const char *const *choice = choices; *choice; choice++) {
        suggester_offer(&suggester, *choice);
    }
    Report report = {
        .rule = &rule_bad_choice, .span = text_span_of(reader->entry, word), .suggestion = suggester.best};
    return diagnose_report(reader->diagnostics, &report, "'%s' must be %s, not '%s'", key_of(reader),
                           words_describe(reader->arena, choices, " or "), text);
}
