/* Mathematics that gives the same bits on every system. The C library's own functions differ in the last
 * digit, even between processors, so these are musl's, under other names: see packaging/portable.mk. Square
 * roots, remainders and rounding are exact everywhere, and need nothing of the kind. */
#ifndef BASE_PORTABLE_MATH_H
#define BASE_PORTABLE_MATH_H

double portable_sin(double angle);
double portable_cos(double angle);
double portable_tan(double angle);
double portable_asin(double sine);
double portable_acos(double cosine);
double portable_atan(double tangent);
double portable_atan2(double y, double x);
double portable_exp(double exponent);
double portable_log(double number);
double portable_log2(double number);
double portable_log10(double number);
double portable_pow(double base, double exponent);

#endif
