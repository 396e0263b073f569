/* What Lua calls in place of parts of the C library: see packaging/portable.mk. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int portable_snprintf(char *text, size_t size, const char *format, ...);
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the name follows glibc's */
int portable___snprintf_chk(char *text, size_t size, int flag, size_t room, const char *format, ...);

/* Lua formats one value at a time. The sign of a NaN depends on the processor, so it is left out. */
static int format_value(char *text, size_t size, const char *format, va_list value) {
    if (!strchr("aAeEfFgG", format[strlen(format) - 1])) {
        return vsnprintf(text, size, format, value);
    }
    double number = va_arg(value, double);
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
