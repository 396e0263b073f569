/* The C library reads and prints the locale's decimal point, and a program that embeds us may have set any
 * locale. So numbers pass to and from it as digits and an exponent, with no point at all. */
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/strings.h"

enum {
    KEPT_DIGITS = 64,
    LARGEST_EXPONENT = 100000,
    ROUND_TRIP_DIGITS = 17,
    EXACT_DIGITS = 15
};

typedef struct {
    char digits[KEPT_DIGITS + 1];
    size_t count;
    int64_t exponent; /* the value is digits times ten to this */
} Decimal;

static size_t sign_length(const char *text, size_t length) {
    return length > 0 && (text[0] == '-' || text[0] == '+');
}

bool number_parse_integer(const char *text, size_t length, int64_t *value) {
    size_t position = sign_length(text, length);
    if (position == length) {
        return false;
    }
    int64_t result = 0;
    int sign = text[0] == '-' ? -1 : 1;
    for (; position < length; position++) {
        if (!char_is_digit(text[position]) || __builtin_mul_overflow(result, 10, &result) ||
            __builtin_add_overflow(result, sign * (text[position] - '0'), &result)) {
            return false;
        }
    }
    *value = result;
    return true;
}

static void add_digit(Decimal *decimal, char digit) {
    if (decimal->count == KEPT_DIGITS) {
        decimal->exponent++;
    } else if (decimal->count > 0 || digit != '0') {
        decimal->digits[decimal->count++] = digit;
    }
}

/* Reads digits with at most one point, and returns whether there was a digit. */
static bool read_mantissa(const char *text, size_t length, size_t *position, Decimal *decimal) {
    bool has_digit = false;
    bool after_point = false;
    for (; *position < length; ++*position) {
        if (char_is_digit(text[*position])) {
            add_digit(decimal, text[*position]);
            decimal->exponent -= after_point;
            has_digit = true;
        } else if (text[*position] == '.' && !after_point) {
            after_point = true;
        } else {
            break;
        }
    }
    return has_digit;
}

static double decimal_value(const Decimal *decimal) {
    char text[KEPT_DIGITS + 32];
    snprintf(text, sizeof text, "0%se%lld", decimal->digits, (long long)decimal->exponent);
    return strtod(text, NULL);
}

bool number_parse(const char *text, size_t length, double *value) {
    int64_t integer = 0;
    if (number_parse_integer(text, length, &integer)) {
        *value = (double)integer;
        return true;
    }
    Decimal decimal = {0};
    size_t position = sign_length(text, length);
    if (!read_mantissa(text, length, &position, &decimal)) {
        return false;
    }
    if (position < length) {
        int64_t exponent = 0;
        if (char_to_lower(text[position]) != 'e' ||
            !number_parse_integer(text + position + 1, length - position - 1, &exponent) ||
            exponent > LARGEST_EXPONENT || exponent < -LARGEST_EXPONENT) {
            return false;
        }
        decimal.exponent += exponent;
    }
    double magnitude = decimal_value(&decimal);
    if (!isfinite(magnitude)) {
        return false;
    }
    *value = text[0] == '-' ? -magnitude : magnitude;
    return true;
}

static Decimal round_to_digits(double magnitude, int digit_count) {
    char text[64];
    snprintf(text, sizeof text, "%.*e", digit_count - 1, magnitude);
    Decimal decimal = {0};
    const char *next = text;
    for (; *next != 'e'; next++) {
        if (char_is_digit(*next)) {
            decimal.digits[decimal.count++] = *next;
        }
    }
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0') {
        decimal.digits[--decimal.count] = 0;
    }
    decimal.exponent = strtol(next + 1, NULL, 10) - (int64_t)decimal.count + 1;
    return decimal;
}

static Decimal shortest_decimal(double magnitude) {
    int digit_count = EXACT_DIGITS;
    Decimal decimal = round_to_digits(magnitude, digit_count);
    while (digit_count < ROUND_TRIP_DIGITS && decimal_value(&decimal) != magnitude) {
        decimal = round_to_digits(magnitude, ++digit_count);
    }
    return decimal;
}

static void write_decimal(char *text, size_t size, const char *sign, const Decimal *decimal) {
    int before_point = (int)((int64_t)decimal->count + decimal->exponent);
    const char *digits = decimal->digits;
    if (decimal->exponent >= 0 || before_point < -5) {
        snprintf(text, size, "%s%c%s%s%s%d", sign, digits[0], digits[1] ? "." : "", digits + 1,
                 before_point > 0 ? "e+" : "e", before_point - 1);
    } else if (before_point > 0) {
        snprintf(text, size, "%s%.*s.%s", sign, before_point, digits, digits + before_point);
    } else {
        snprintf(text, size, "%s0.%.*s%s", sign, -before_point, "00000", digits);
    }
}

NumberText number_format(double value) {
    NumberText result = {{0}};
    const char *sign = value < 0 ? "-" : "";
    if (!isfinite(value)) {
        snprintf(result.text, sizeof result.text, "%s%s", sign, isnan(value) ? "nan" : "inf");
    } else if (value == floor(value) && fabs(value) < 1e18) {
        snprintf(result.text, sizeof result.text, "%lld", (long long)value);
    } else {
        /* Seventeen digits, a sign, a point and an exponent always fit, which the compiler cannot know. */
        char text[2 * KEPT_DIGITS] = {0};
        Decimal decimal = shortest_decimal(fabs(value));
        write_decimal(text, sizeof text, sign, &decimal);
        memcpy(result.text, text, sizeof result.text - 1);
    }
    return result;
}
