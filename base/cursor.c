/* The reading half of buffer.h. */
#include <string.h>

#include "base/buffer.h"

size_t cursor_left(const Cursor *cursor) {
    return cursor->bytes.size - cursor->position;
}

static uint64_t fail(Cursor *cursor) {
    cursor->failed = true;
    cursor->position = cursor->bytes.size;
    return 0;
}

Bytes cursor_read_bytes(Cursor *cursor, size_t size) {
    if (cursor->failed || size > cursor_left(cursor)) {
        size = fail(cursor);
    }
    if (size == 0) {
        return bytes_of_text("");
    }
    Bytes bytes = {cursor->bytes.data + cursor->position, size};
    cursor->position += size;
    return bytes;
}

static uint64_t read_little_endian(Cursor *cursor, size_t size) {
    Bytes bytes = cursor_read_bytes(cursor, size);
    uint64_t value = 0;
    for (size_t index = 0; index < bytes.size; index++) {
        value |= (uint64_t)bytes.data[index] << (8 * index);
    }
    return value;
}

uint8_t cursor_read_u8(Cursor *cursor) {
    return (uint8_t)read_little_endian(cursor, 1);
}

uint16_t cursor_read_u16(Cursor *cursor) {
    return (uint16_t)read_little_endian(cursor, 2);
}

uint32_t cursor_read_u32(Cursor *cursor) {
    return (uint32_t)read_little_endian(cursor, 4);
}

uint64_t cursor_read_u64(Cursor *cursor) {
    return read_little_endian(cursor, 8);
}

double cursor_read_f64(Cursor *cursor) {
    uint64_t bits = cursor_read_u64(cursor);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t cursor_read_varint(Cursor *cursor) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && cursor->position < cursor->bytes.size; shift += 7) {
        uint8_t byte = cursor->bytes.data[cursor->position++];
        if (shift == 63 && byte > 1) {
            break;
        }
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    return fail(cursor);
}

int64_t cursor_read_signed(Cursor *cursor) {
    uint64_t value = cursor_read_varint(cursor);
    return (int64_t)(value & 1 ? ~(value >> 1) : value >> 1);
}

Bytes cursor_read_sized(Cursor *cursor) {
    uint64_t size = cursor_read_varint(cursor);
    return cursor_read_bytes(cursor, size > cursor_left(cursor) ? SIZE_MAX : (size_t)size);
}
