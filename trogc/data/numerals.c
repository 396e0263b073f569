#include "trogc/data/numerals.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/strings.h"

#define DIGITS "0123456789"
#define MINUS_SIGN "\xe2\x88\x92"
#define NARROW_SPACE "\xe2\x80\xaf"

enum {
    LONGEST_NUMERAL = 64,
    GROUP_DIGITS = 3
};

/* The numeral as number_parse takes it, which is never longer than as it was written. */
typedef struct {
    char text[LONGEST_NUMERAL];
    size_t length;
    const char *rest; /* of what was written */
} Plain;

static bool pass(const char **text, const char *prefix) {
    bool is_there = (*text)[0] == prefix[0] && string_starts_with(*text, prefix);
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

static bool pass_any(const char **text, const char *const *prefixes) {
    while (*prefixes && !pass(text, *prefixes)) {
        prefixes++;
    }
    return *prefixes != NULL;
}

/* Cells that were pasted from a web page bring no-break spaces with them. */
static const char *after_spaces(const char *text) {
    while (pass(&text, " ") || pass(&text, NO_BREAK_SPACE)) {
    }
    return text;
}

static size_t take_digits(Plain *plain) {
    size_t count = 0;
    for (; char_is_digit(*plain->rest); count++) {
        plain->text[plain->length++] = *plain->rest++;
    }
    return count;
}

static bool take_as(Plain *plain, const char *written, char meant) {
    bool is_there = pass(&plain->rest, written);
    if (is_there) {
        plain->text[plain->length++] = meant;
    }
    return is_there;
}

static bool take_sign(Plain *plain) {
    return take_as(plain, "-", '-') || take_as(plain, MINUS_SIGN, '-') || pass(&plain->rest, "+");
}

/* An ordinary space does not group digits, since "10 200" is as likely to be two numbers. */
static bool take_whole_part(Plain *plain, unsigned mark) {
    const char *const separators[] = {
        mark == MARK_POINT ? "," : ".", NO_BREAK_SPACE, NARROW_SPACE, "'", "\xe2\x80\x99", NULL};
    bool begins_with_zero = *plain->rest == '0';
    size_t count = take_digits(plain);
    bool may_group = count >= 1 && count <= GROUP_DIGITS && !begins_with_zero;
    while (may_group && *after_spaces(plain->rest) && pass_any(&plain->rest, separators)) {
        if (take_digits(plain) != GROUP_DIGITS) {
            return false;
        }
    }
    return count <= 1 || !begins_with_zero;
}

/* Reads as much of the text as is a number. */
static bool take_numeral(Plain *plain, const char *text, unsigned mark, bool *is_whole) {
    plain->length = 0;
    plain->rest = after_spaces(text);
    if (strlen(plain->rest) >= LONGEST_NUMERAL) {
        return false;
    }
    take_sign(plain);
    size_t start = plain->length;
    if (!take_whole_part(plain, mark) || (plain->length == start && mark == MARK_COMMA)) {
        return false;
    }
    bool has_decimals = take_as(plain, mark == MARK_POINT ? "." : ",", '.');
    if (has_decimals ? take_digits(plain) == 0 : plain->length == start) {
        return false;
    }
    bool has_exponent = take_as(plain, "e", 'e') || take_as(plain, "E", 'e');
    if (has_exponent) {
        take_sign(plain);
    }
    *is_whole = !has_decimals && !has_exponent;
    return !has_exponent || take_digits(plain) > 0;
}

bool numeral_read(const char *text, unsigned mark, DataValue *value) {
    Plain plain;
    bool is_whole = false;
    int64_t integer = 0;
    double number = 0;
    if (!take_numeral(&plain, text, mark, &is_whole) || *after_spaces(plain.rest) != '\0') {
        return false;
    }
    if (is_whole && number_parse_integer(plain.text, plain.length, &integer)) {
        value->kind = DATA_INTEGER;
        value->integer = integer;
        return true;
    }
    if (is_whole || !number_parse(plain.text, plain.length, &number) || !isfinite(number)) {
        return false;
    }
    value->kind = DATA_NUMBER;
    value->number = number;
    return true;
}

unsigned numeral_marks(const char *text) {
    DataValue unused;
    unsigned marks = numeral_read(text, MARK_POINT, &unused) ? MARK_POINT : 0;
    if (!strpbrk(text, ".,")) {
        return marks ? MARK_EITHER : 0;
    }
    return marks | (numeral_read(text, MARK_COMMA, &unused) ? MARK_COMMA : 0);
}

bool numeral_is_code(const char *text) {
    return text[0] && text[strspn(text, DIGITS)] == '\0' && !numeral_marks(text);
}

bool numeral_has_unit(const char *text) {
    static const char *const units[] = {"%", "$", "\xe2\x82\xac", "\xc2\xa3", "\xc2\xa5", NULL};
    static const char *const spaces[] = {" ", NO_BREAK_SPACE, NARROW_SPACE, NULL};
    pass(&text, "-");
    if (pass_any(&text, units)) {
        return numeral_marks(text) != 0;
    }
    text += char_is_digit(text[0]) ? strspn(text, DIGITS ".,") : strlen(text);
    pass_any(&text, spaces);
    return pass_any(&text, units) && text[0] == '\0';
}
