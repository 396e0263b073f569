#include "base/encodings.h"

#include "base/strings.h"

#define REPLACEMENT_CHARACTER 0xfffd
#define HIGH_SURROGATE 0xd800
#define LOW_SURROGATE 0xdc00
#define SURROGATE_BITS 10
#define SURROGATE_MASK ((1 << SURROGATE_BITS) - 1)
#define FIRST_PAIRED 0x10000

/* -1 past the end. */
static int32_t unit_at(Bytes text, size_t position, bool is_big_endian) {
    if (position + 2 > text.size) {
        return -1;
    }
    return text.data[position + !is_big_endian] << 8 | text.data[position + is_big_endian];
}

static bool is_surrogate(int32_t unit, int32_t kind) {
    return (unit & ~SURROGATE_MASK) == kind;
}

void utf8_from_utf16(Buffer *out, Bytes text, bool is_big_endian) {
    for (size_t position = 0; position < text.size; position += 2) {
        int32_t unit = unit_at(text, position, is_big_endian);
        int32_t next = unit_at(text, position + 2, is_big_endian);
        if (is_surrogate(unit, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            utf8_append(out,
                        FIRST_PAIRED + ((unit & SURROGATE_MASK) << SURROGATE_BITS | (next & SURROGATE_MASK)));
            position += 2;
        } else if (unit < 0 || is_surrogate(unit, HIGH_SURROGATE) || is_surrogate(unit, LOW_SURROGATE)) {
            buffer_write_u8(out, 0xff);
        } else {
            utf8_append(out, unit);
        }
    }
}

static void write_unit(Buffer *out, int32_t unit, bool is_big_endian) {
    buffer_write_u16(out, (uint16_t)(is_big_endian ? unit << 8 | unit >> 8 : unit));
}

void utf16_from_utf8(Buffer *out, Bytes text, bool is_big_endian) {
    for (size_t position = 0; position < text.size;) {
        int32_t character = utf8_next(text, &position);
        if (character >= FIRST_PAIRED) {
            write_unit(out, HIGH_SURROGATE | (character - FIRST_PAIRED) >> SURROGATE_BITS, is_big_endian);
            character = LOW_SURROGATE | (character & SURROGATE_MASK);
        }
        write_unit(out, character < 0 ? REPLACEMENT_CHARACTER : character, is_big_endian);
    }
}

void utf8_from_cp1252(Buffer *out, Bytes text) {
    /* From 0x80 on. All other bytes are Unicode's own numbers. */
    static const uint16_t differing[] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                         0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                         0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                         0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    for (size_t index = 0; index < text.size; index++) {
        uint8_t byte = text.data[index];
        utf8_append(out, byte >= 0x80 && byte < 0xa0 ? differing[byte - 0x80] : byte);
    }
}
