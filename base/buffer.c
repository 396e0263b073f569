#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum {
    SMALLEST_CAPACITY = 64,
    LONGEST_VARINT = 10
};

/* Always keeps a byte spare, so that buffer_text cannot fail. */
static bool make_room(Buffer *buffer, size_t size) {
    if (buffer->failed || size > SIZE_MAX / 4) {
        buffer->failed = true;
        return false;
    }
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        needed = needed < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : needed;
        buffer->failed = !memory_reserve(&buffer->data, &buffer->capacity, needed, 1);
    }
    return !buffer->failed;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    if (!make_room(buffer, size)) {
        return NULL;
    }
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    return added;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    uint8_t *added = buffer_extend(buffer, size);
    if (added && size) {
        memcpy(added, bytes, size);
    }
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_char(Buffer *buffer, char character) {
    buffer_write_u8(buffer, (uint8_t)character);
}

void buffer_append_repeated(Buffer *buffer, char character, size_t count) {
    uint8_t *added = buffer_extend(buffer, count);
    if (added) {
        memset(added, character, count);
    }
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    uint8_t *added = buffer_extend(buffer, length < 0 ? SIZE_MAX : (size_t)length);
    if (added) {
        vsnprintf((char *)added, (size_t)length + 1, format, again);
    }
    va_end(again);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

static void write_little_endian(Buffer *buffer, uint64_t value, size_t size) {
    uint8_t *added = buffer_extend(buffer, size);
    for (size_t index = 0; added && index < size; index++) {
        added[index] = (uint8_t)(value >> (8 * index));
    }
}

void buffer_write_u8(Buffer *buffer, uint8_t value) {
    write_little_endian(buffer, value, 1);
}

void buffer_write_u16(Buffer *buffer, uint16_t value) {
    write_little_endian(buffer, value, 2);
}

void buffer_write_u32(Buffer *buffer, uint32_t value) {
    write_little_endian(buffer, value, 4);
}

void buffer_write_u64(Buffer *buffer, uint64_t value) {
    write_little_endian(buffer, value, 8);
}

void buffer_write_f64(Buffer *buffer, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    buffer_write_u64(buffer, bits);
}

void buffer_write_varint(Buffer *buffer, uint64_t value) {
    if (!make_room(buffer, LONGEST_VARINT)) {
        return;
    }
    while (value >= 0x80) {
        buffer->data[buffer->size++] = (uint8_t)(value | 0x80);
        value >>= 7;
    }
    buffer->data[buffer->size++] = (uint8_t)value;
}

void buffer_write_signed(Buffer *buffer, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    buffer_write_varint(buffer, value < 0 ? ~doubled : doubled);
}

void buffer_write_sized(Buffer *buffer, const void *bytes, size_t size) {
    buffer_write_varint(buffer, size);
    buffer_append(buffer, bytes, size);
}

void buffer_write_sized_text(Buffer *buffer, const char *text) {
    buffer_write_sized(buffer, text, strlen(text));
}

const char *buffer_text(Buffer *buffer) {
    if (buffer->failed || !buffer->data) {
        return "";
    }
    buffer->data[buffer->size] = 0;
    return (const char *)buffer->data;
}

Bytes buffer_bytes(const Buffer *buffer) {
    return buffer->data ? (Bytes){buffer->data, buffer->size} : bytes_of_text("");
}

bool buffer_check(const Buffer *buffer, const Diagnostics *diagnostics) {
    return !buffer->failed || diagnose_out_of_memory(diagnostics);
}

void buffer_free(Buffer *buffer) {
    memory_free(buffer->data);
    *buffer = (Buffer){0};
}

Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

Bytes bytes_from(Bytes bytes, size_t offset) {
    size_t skipped = offset < bytes.size ? offset : bytes.size;
    return skipped > 0 ? (Bytes){bytes.data + skipped, bytes.size - skipped} : bytes;
}

bool bytes_equal(Bytes first, Bytes second) {
    return first.size == second.size && (first.size == 0 || memcmp(first.data, second.data, first.size) == 0);
}

bool bytes_start_with(Bytes bytes, const char *prefix) {
    size_t length = strlen(prefix);
    return bytes.size >= length && bytes_equal((Bytes){bytes.data, length}, bytes_of_text(prefix));
}
