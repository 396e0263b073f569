#include <iconv.h>

#include "base/encodings.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

/* What the C library makes of it, or nothing if it refuses. */
static Buffer convert(Bytes text, const char *from, const char *to) {
    Buffer converted = {0};
    size_t room = 4 * text.size;
    char *next = (char *)buffer_extend(&converted, room);
    iconv_t converter = iconv_open(to, from);
    bool refused = iconv(converter, &(char *){(char *)text.data}, &text.size, &next, &room) == (size_t)-1;
    iconv_close(converter);
    converted.size = refused ? 0 : converted.size - room;
    return converted;
}

static void expect_and_free(Buffer *ours, Bytes expected) {
    cr_assert(bytes_equal(buffer_bytes(ours), expected));
    buffer_free(ours);
}

Test(encodings, agree_with_iconv_on_every_character) {
    Buffer all = {0};
    Buffer ours = {0};
    for (int32_t character = 0; character <= 0x10ffff; character += character == 0xd7ff ? 0x801 : 1) {
        utf8_append(&all, character);
    }
    for (int big = 0; big < 2; big++) {
        Buffer theirs = convert(buffer_bytes(&all), "UTF-8", big ? "UTF-16BE" : "UTF-16LE");
        utf16_from_utf8(&ours, buffer_bytes(&all), big);
        expect_and_free(&ours, buffer_bytes(&theirs));
        utf8_from_utf16(&ours, buffer_bytes(&theirs), big);
        expect_and_free(&ours, buffer_bytes(&all));
        buffer_free(&theirs);
    }
    buffer_free(&all);
    for (int byte = 0; byte < 256; byte++) {
        Bytes text = {&(uint8_t){(uint8_t)byte}, 1};
        Buffer theirs = convert(text, "CP1252", "UTF-8");
        utf8_from_cp1252(&ours, text);
        expect_and_free(&ours, theirs.size > 0 ? buffer_bytes(&theirs) : bytes_of_text("\xef\xbf\xbd"));
        buffer_free(&theirs);
    }
}

Test(encodings, damaged_utf16_stays_visible) {
    Buffer ours = {0};
    utf8_from_utf16(&ours, (Bytes){(const uint8_t *)"\xd8\x00\x00z\xdc\x00\x00", 7}, true);
    expect_and_free(&ours, bytes_of_text("\xffz\xff\xff"));
}
