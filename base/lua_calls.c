/* What Lua calls in place of parts of the C library: see packaging/portable.mk. */
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int portable_snprintf(char *text, size_t size, const char *format, ...);
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the name follows glibc's */
int portable___snprintf_chk(char *text, size_t size, int flag, size_t room, const char *format, ...);

#define FRACTION_DIGITS 13
#define EXPONENT_BIAS 1023
#define ZEROS \
    "0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"

/* "1.8p+3", of a finite number without its sign. With a negative precision it has all the digits that it
 * needs. */
static int write_hex_digits(char *text, size_t size, double number, int precision, bool keeps_point,
                            bool is_upper) {
    int exponent = number == 0 ? 0 : ilogb(number);
    exponent = exponent > -EXPONENT_BIAS ? exponent : 1 - EXPONENT_BIAS;
    int count = precision >= 0 && precision < FRACTION_DIGITS ? precision : FRACTION_DIGITS;
    uint64_t digits = (uint64_t)rint(ldexp(fabs(number), 4 * count - exponent));
    for (; precision < 0 && count > 0 && digits % 16 == 0; count--) {
        digits /= 16;
    }
    unsigned long long whole = digits >> (4 * count);
    return snprintf(text, size, is_upper ? "%llX%s%.*llX%.*sP%+d" : "%llx%s%.*llx%.*sp%+d", whole,
                    count > 0 || keeps_point ? "." : "", count, digits - (whole << (4 * count)),
                    precision > count ? precision - count : 0, ZEROS, exponent);
}

/* %a as glibc has it. ISO C leaves the first digit, and so the exponent, to each library. Lua allows a width
 * and a precision of up to 99. */
static int format_hex(char *text, size_t size, const char *format, double number) {
    size_t flag_count = strspn(format + 1, "-+ #0");
    const char *flags = format + 1;
    char *rest = NULL;
    int width = (int)strtol(flags + flag_count, &rest, 10);
    int precision = *rest == '.' ? (int)strtol(rest + 1, &rest, 10) : -1;
    const char *sign = memchr(flags, ' ', flag_count) ? " " : "";
    sign = signbit(number) ? "-" : memchr(flags, '+', flag_count) ? "+" : sign;
    char digits[sizeof ZEROS + 16];
    int gap = width - (int)strlen(sign) - 2 -
              write_hex_digits(digits, sizeof digits, number, precision, memchr(flags, '#', flag_count),
                               *rest == 'A');
    gap = gap > 0 ? gap : 0;
    int after = memchr(flags, '-', flag_count) ? gap : 0;
    int zeros = memchr(flags, '0', flag_count) ? gap - after : 0;
    return snprintf(text, size, "%*s%s%s%.*s%s%*s", gap - after - zeros, "", sign, *rest == 'A' ? "0X" : "0x",
                    zeros, ZEROS, digits, after, "");
}

/* Lua formats one value at a time. The sign of a NaN depends on the processor, so it is left out. */
static int format_value(char *text, size_t size, const char *format, va_list value) {
    if (!strchr("aAeEfFgG", format[strlen(format) - 1])) {
        return vsnprintf(text, size, format, value);
    }
    double number = va_arg(value, double);
    if (isfinite(number) && strpbrk(format, "aA")) {
        return format_hex(text, size, format, number);
    }
    return snprintf(text, size, format, isnan(number) ? fabs(number) : number);
}

int portable_snprintf(char *text, size_t size, const char *format, ...) {
    va_list value;
    va_start(value, format);
    int length = format_value(text, size, format, value);
    va_end(value);
    return length;
}

/* The same, from a Lua that was built with _FORTIFY_SOURCE. */
int portable___snprintf_chk(char *text, size_t size, int flag, size_t room, const char *format, ...) {
    (void)flag;
    va_list value;
    va_start(value, format);
    int length = format_value(text, size < room ? size : room, format, value);
    va_end(value);
    return length;
}

/* A static Lua is compiled for programs. In a shared library it can reach only variables of that library. */
FILE *portable_stdin;
FILE *portable_stdout;
FILE *portable_stderr;

__attribute__((constructor)) static void copy_streams(void) {
    portable_stdin = stdin;
    portable_stdout = stdout;
    portable_stderr = stderr;
}
