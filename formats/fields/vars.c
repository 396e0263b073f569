/* `var name = value`: a game's own data, whose type follows from how it is written. */
#include <stdio.h>

#include "base/number.h"
#include "base/strings.h"
#include "formats/fields/value_text.h"
#include "formats/rules/text.h"

static bool read_word(const ValueReader *reader, TextValue word, const char *text, Value *value) {
    bool is_true = string_equal_ignoring_case(text, "true");
    if (is_true || string_equal_ignoring_case(text, "false")) {
        *value = (Value){.kind = VALUE_BOOLEAN, .boolean = is_true};
        return true;
    }
    /* A bare word is not taken for a string, or `ture` and `12O` would become strings without a sign. */
    const char *digit = strpbrk(text, "0123456789");
    if (digit && (!char_is_letter(text[0]) || (digit == text + 1 && strchr("OolI", text[0])))) {
        return value_report_number(reader, word, false);
    }
    Suggester suggester = {.wanted = text};
    suggester_offer(&suggester, "true");
    suggester_offer(&suggester, "false");
    text = value_quote(reader->arena, word);
    Report report = {.rule = &rule_bad_choice,
                     .span = text_span_of(reader->entry, word),
                     .suggestion = suggester.best,
                     .hint = arena_format(reader->arena, "a string needs quotes: \"%s\"", text)};
    return diagnose_report(reader->diagnostics, &report,
                           "a var holds a number, a string, true or false, not '%s'", text);
}

static bool has_point_or_exponent(const char *text, size_t length) {
    return memchr(text, '.', length) || memchr(text, 'e', length) || memchr(text, 'E', length);
}

bool var_value_read(const ValueReader *reader, TextValue word, Value *value) {
    int64_t integer = 0;
    double number = 0;
    if (number_parse_integer(word.text, word.length, &integer)) {
        *value = (Value){.kind = VALUE_INTEGER, .integer = integer};
        return true;
    }
    if (number_parse(word.text, word.length, &number)) {
        if (!has_point_or_exponent(word.text, word.length)) {
            Report report = {.rule = &rule_out_of_range,
                             .span = text_span_of(reader->entry, word),
                             .hint =
                                 "add .0 to make it a floating-point number, or quotes to make it a string"};
            return diagnose_report(reader->diagnostics, &report, "this integer does not fit in 64 bits");
        }
        *value = (Value){.kind = VALUE_NUMBER, .number = number + 0.0};
        return true;
    }
    const char *text = text_value_string(reader->arena, word);
    if (text && word.quoted) {
        *value = (Value){.kind = VALUE_STRING, .string = text};
        return true;
    }
    return text && read_word(reader, word, text, value);
}

ValueWord var_value_format(const Value *value) {
    ValueWord word;
    if (value->kind == VALUE_NUMBER) {
        NumberText number = number_format(value->number);
        snprintf(word.text, sizeof word.text, "%.29s%s", number.text,
                 has_point_or_exponent(number.text, strlen(number.text)) ? "" : ".0");
    } else if (value->kind == VALUE_INTEGER) {
        snprintf(word.text, sizeof word.text, "%lld", (long long)value->integer);
    } else {
        snprintf(word.text, sizeof word.text, "%s", value->boolean ? "true" : "false");
    }
    return word;
}

void var_value_write(TextDocument *document, TextEntry *entry, const Value *value) {
    if (value->kind == VALUE_STRING) {
        text_add_string(document, entry, value->string);
    } else {
        text_add_word(document, entry, var_value_format(value).text);
    }
}
