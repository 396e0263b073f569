/* Numbers as text, the same under every locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The whole text must be an optional sign and decimal digits that fit. */
bool number_parse_integer(const char *text, size_t length, int64_t *value);
/* Also takes a point and an exponent, but no hexadecimal, infinity or NaN. */
bool number_parse(const char *text, size_t length, double *value);

typedef struct {
    char text[32];
} NumberText;

/* The shortest text that reads back as the same finite value: "3", "0.8", "1e+30". */
NumberText number_format(double value);

#endif
