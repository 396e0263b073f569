/* iconv for UTF-16 into UTF-8, which is all that a player converts: an input file, as some editors save it.
 * The C library's own would bring 130 kB of tables. */
#include <errno.h>
#include <iconv.h>
#include <utf8proc.h>

#include "base/strings.h"

#define LONGEST_UTF8 4
#define HIGH_SURROGATE 0xd800
#define LOW_SURROGATE 0xdc00
#define SURROGATE_BITS 10

/* A converter is one of these: the place of a unit's high byte. */
static const size_t high_places[] = {0, 1};

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
iconv_t iconv_open(const char *to, const char *from) {
    bool is_little = string_equal(from, "UTF-16LE");
    if (!string_equal(to, "UTF-8") || !(is_little || string_equal(from, "UTF-16BE"))) {
        errno = EINVAL;
        return (iconv_t)-1; /* NOLINT(performance-no-int-to-ptr): as POSIX has it */
    }
    return (iconv_t)&high_places[is_little];
}

static int32_t read_unit(iconv_t converter, const char *bytes) {
    size_t high = *(const size_t *)converter;
    return (uint8_t)bytes[high] << 8 | (uint8_t)bytes[1 - high];
}

static bool is_surrogate(int32_t unit, int32_t kind) {
    return unit >> SURROGATE_BITS == kind >> SURROGATE_BITS;
}

size_t iconv(iconv_t converter, char **input, size_t *input_left, char **output, size_t *room) {
    while (*input_left >= 2 && *room >= LONGEST_UTF8) {
        int32_t character = read_unit(converter, *input);
        int32_t next = *input_left >= 4 ? read_unit(converter, *input + 2) : 0;
        bool is_pair = is_surrogate(character, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE);
        if (is_pair) {
            character = 0x10000 + ((character - HIGH_SURROGATE) << SURROGATE_BITS) + next - LOW_SURROGATE;
        } else if (!utf8proc_codepoint_valid(character)) {
            break;
        }
        size_t written = (size_t)utf8proc_encode_char(character, (uint8_t *)*output);
        *output += written;
        *room -= written;
        *input += is_pair ? 4 : 2;
        *input_left -= is_pair ? 4 : 2;
    }
    errno = *room < LONGEST_UTF8 ? E2BIG : EILSEQ;
    return *input_left > 0 ? (size_t)-1 : 0;
}

int iconv_close(iconv_t converter) {
    (void)converter;
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
