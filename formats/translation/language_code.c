#include "formats/translation/language_code.h"

#include <string.h>

#include "base/strings.h"

/* In lower case, with "-" after every part: "pt-br-". */
typedef struct {
    char text[LANGUAGE_CODE_MAX_BYTES + 2];
} Tag;

static bool is_separator(char character) {
    return character == '-' || character == '_' || character == '@';
}

static Tag tag_of(Bytes code) {
    Tag tag = {{0}};
    size_t length = 0;
    bool in_character_set = false;
    for (size_t index = 0; index < code.size && length < LANGUAGE_CODE_MAX_BYTES; index++) {
        char character = (char)code.data[index];
        in_character_set = character == '.' || (in_character_set && character != '@');
        if (!in_character_set) {
            tag.text[length++] = (char)(is_separator(character) ? '-' : char_to_lower(character));
        }
    }
    tag.text[length] = '-';
    return tag;
}

bool language_code_is_sound(const char *code) {
    size_t length = 0;
    while (char_is_letter(code[length]) || char_is_digit(code[length]) || is_separator(code[length])) {
        length++;
    }
    return char_is_letter(code[0]) && code[length] == '\0' && length <= LANGUAGE_CODE_MAX_BYTES;
}

bool language_codes_equal(Bytes first, Bytes second) {
    return string_equal(tag_of(first).text, tag_of(second).text);
}

/* Most systems tell the two scripts of Chinese apart only by the region. */
static bool is_traditional_chinese(const char *tag) {
    return string_starts_with(tag, "zh-") && !strstr(tag, "-hans-") &&
           (strstr(tag, "-hant-") || strstr(tag, "-tw-") || strstr(tag, "-hk-") || strstr(tag, "-mo-"));
}

static bool is_norwegian(const char *tag) {
    return string_starts_with(tag, "no-") || string_starts_with(tag, "nb-") || string_starts_with(tag, "nn-");
}

/* A part that both have counts for the offer, and one that only the offer has against it. So "pt_PT" takes
 * "pt_PT" before "pt", and that before "pt_BR". */
int language_code_fit(Bytes wanted, Bytes offered) {
    Tag want = tag_of(wanted);
    Tag offer = tag_of(offered);
    size_t language_length = strcspn(offer.text, "-") + 1;
    if (strncmp(want.text, offer.text, language_length) != 0) {
        return is_norwegian(want.text) && is_norwegian(offer.text);
    }
    bool has_same_script = is_traditional_chinese(want.text) == is_traditional_chinese(offer.text);
    int fit = LANGUAGE_CODE_MAX_BYTES * (has_same_script ? 4 : 1);
    for (const char *part = offer.text + language_length - 1; part[0] && part[1];) {
        size_t length = strcspn(part + 1, "-") + 1;
        Tag between_dashes = {{0}};
        memcpy(between_dashes.text, part, length + 1);
        fit += strstr(want.text, between_dashes.text) ? 2 : -1;
        part += length;
    }
    return fit;
}
