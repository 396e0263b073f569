/* The few encodings that Troglodyte meets besides UTF-8. Not every target has iconv. Each function appends.
 */
#ifndef BASE_ENCODINGS_H
#define BASE_ENCODINGS_H

#include "base/buffer.h"

/* A damaged unit becomes the byte 0xff, which no UTF-8 holds, so that its place can be reported. */
void utf8_from_utf16(Buffer *out, Bytes text, bool is_big_endian);
/* In these two, a bad byte becomes U+FFFD. */
void utf16_from_utf8(Buffer *out, Bytes text, bool is_big_endian);
void utf8_from_cp1252(Buffer *out, Bytes text);

#endif
