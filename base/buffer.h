/* Writing and reading bytes. Both remember a failure, so a run of calls needs one check at its end.
 * Numbers are little-endian; a varint is LEB128, and a signed one is zigzagged first. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/diagnostics.h"

/* Borrowed bytes. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Owned, growing bytes. All zero is empty. */
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
    bool failed;
} Buffer;

/* Adds `size` bytes for the caller to fill; NULL on failure. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_append_char(Buffer *buffer, char character);
void buffer_append_repeated(Buffer *buffer, char character, size_t count);
/* Not for floating-point values that are stored or compared: see number.h. */
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);
void buffer_write_u8(Buffer *buffer, uint8_t value);
void buffer_write_u16(Buffer *buffer, uint16_t value);
void buffer_write_u32(Buffer *buffer, uint32_t value);
void buffer_write_u64(Buffer *buffer, uint64_t value);
void buffer_write_f64(Buffer *buffer, double value);
void buffer_write_varint(Buffer *buffer, uint64_t value);
void buffer_write_signed(Buffer *buffer, int64_t value);
/* A varint size, then the bytes. */
void buffer_write_sized(Buffer *buffer, const void *bytes, size_t size);
void buffer_write_sized_text(Buffer *buffer, const char *text); /* without its NUL */
/* The contents with a NUL after them; "" if the buffer is empty or has failed. */
const char *buffer_text(Buffer *buffer);
Bytes buffer_bytes(const Buffer *buffer);
/* False, after reporting it, if memory ran out at any point. */
bool buffer_check(const Buffer *buffer, const Diagnostics *diagnostics);
void buffer_free(Buffer *buffer); /* leaves it empty and usable */

Bytes bytes_of_text(const char *text);
Bytes bytes_from(Bytes bytes, size_t offset); /* none if that is past their end */
bool bytes_equal(Bytes first, Bytes second);
bool bytes_start_with(Bytes bytes, const char *prefix);

/* A bounds-checked reader: `Cursor cursor = {.bytes = bytes}`. Past the end, reads give 0 and set `failed`.
 */
typedef struct {
    Bytes bytes;
    size_t position;
    bool failed;
} Cursor;

size_t cursor_left(const Cursor *cursor);
Bytes cursor_read_bytes(Cursor *cursor, size_t size);
uint8_t cursor_read_u8(Cursor *cursor);
uint16_t cursor_read_u16(Cursor *cursor);
uint32_t cursor_read_u32(Cursor *cursor);
uint64_t cursor_read_u64(Cursor *cursor);
double cursor_read_f64(Cursor *cursor);
uint64_t cursor_read_varint(Cursor *cursor);
int64_t cursor_read_signed(Cursor *cursor);
Bytes cursor_read_sized(Cursor *cursor);

#endif
