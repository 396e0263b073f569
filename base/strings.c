#include "base/strings.h"

#include <string.h>
#include <utf8proc.h>

bool string_equal(const char *first, const char *second) {
    return first == second || (first && second && strcmp(first, second) == 0);
}

bool string_equal_ignoring_case(const char *first, const char *second) {
    while (*first && char_to_lower(*first) == char_to_lower(*second)) {
        first++;
        second++;
    }
    return *first == *second;
}

bool string_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *string_find_last(const char *text, size_t length, char character) {
    while (length > 0 && text[length - 1] != character) {
        length--;
    }
    return length > 0 ? text + length - 1 : NULL;
}

char *string_split(char **rest, const char *separators) {
    char *part = *rest;
    *rest = part ? strpbrk(part, separators) : NULL;
    if (*rest) {
        *(*rest)++ = '\0';
    }
    return part;
}

char char_to_lower(char character) {
    return character >= 'A' && character <= 'Z' ? (char)(character - 'A' + 'a') : character;
}

bool char_is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool char_is_letter(char character) {
    return char_to_lower(character) >= 'a' && char_to_lower(character) <= 'z';
}

int32_t utf8_next(Bytes text, size_t *position) {
    if (text.data[*position] < 0x80) {
        return text.data[(*position)++];
    }
    utf8proc_int32_t character = -1;
    utf8proc_ssize_t length =
        utf8proc_iterate(text.data + *position, (utf8proc_ssize_t)(text.size - *position), &character);
    *position += length > 0 ? (size_t)length : 1;
    return length > 0 ? character : -1;
}

void utf8_append(Buffer *buffer, int32_t character) {
    utf8proc_uint8_t bytes[4];
    buffer_append(buffer, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

static bool starts_with_ascii_word(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return (word & 0x8080808080808080U) == 0;
}

size_t utf8_valid_prefix(Bytes text) {
    size_t position = 0;
    while (position < text.size) {
        size_t start = position;
        if (text.size - position >= sizeof(uint64_t) && starts_with_ascii_word(text.data + position)) {
            position += sizeof(uint64_t);
        } else if (utf8_next(text, &position) < 0) {
            return start;
        }
    }
    return text.size;
}
