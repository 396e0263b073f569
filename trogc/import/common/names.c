/* Names and text from other editors. */
#include "trogc/import/common/names.h"

#include <string.h>

#include "base/strings.h"

#define LONGEST_FILE_STEM 64

static bool is_control(char character) {
    return (unsigned char)character < ' ' || character == '\x7f';
}

const char *clean_text(Importer *importer, const char *text, Span span) {
    char *clean = arena_string(importer->arena, text);
    if (clean == NULL) {
        return NULL;
    }
    char *end = clean;
    for (; *text != '\0'; text++) {
        if (*text == '\r') {
            text += text[1] == '\n';
            *end++ = '\n';
        } else if (is_control(*text) && *text != '\n' && *text != '\t') {
            importer_warn(importer, &rule_import_changed, span, "control characters in text become spaces");
            *end++ = ' ';
        } else {
            *end++ = *text;
        }
    }
    *end = '\0';
    return clean;
}

const char *clean_name(Arena *arena, const char *name, const char *otherwise) {
    char *clean = arena_string(arena, name);
    if (clean == NULL) {
        return NULL;
    }
    for (char *character = clean; *character != '\0'; character++) {
        if (is_control(*character)) {
            *character = ' ';
        }
    }
    return clean[strspn(clean, " ")] != '\0' ? clean : otherwise;
}

static bool is_device_on_windows(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", NULL};
    static const char *const ports[] = {"com", "lpt", NULL};
    return name_is_among(name, devices) ||
           (strlen(name) == 4 && char_is_digit(name[3]) && name_has_word(name, ports));
}

const char *portable_name(Arena *arena, const char *name, const char *otherwise) {
    char *portable = arena_string(arena, name);
    if (portable == NULL) {
        return NULL;
    }
    size_t length = 0;
    bool after_gap = false;
    for (; *name != '\0' && length < LONGEST_FILE_STEM; name++) {
        bool is_kept = char_is_letter(*name) || char_is_digit(*name) || (unsigned char)*name >= 0x80 ||
                       *name == '_' || (*name == '-' && length > 0);
        if (is_kept && after_gap && length > 0) {
            portable[length++] = '_';
        }
        if (is_kept) {
            portable[length++] = *name;
        }
        after_gap = !is_kept;
    }
    portable[utf8_valid_prefix((Bytes){(const uint8_t *)portable, length})] = '\0';
    if (is_device_on_windows(portable)) {
        return arena_format(arena, "%s_", portable);
    }
    return portable[0] != '\0' ? portable : otherwise;
}

const char *numbered_name(Arena *arena, const char *name, int number) {
    return name == NULL || number == 1 ? name : arena_format(arena, "%s_%d", name, number);
}

const char *lower_case_name(Arena *arena, const char *name) {
    char *lower = arena_string(arena, name);
    for (char *character = lower; character != NULL && *character != '\0'; character++) {
        *character = char_to_lower(*character);
    }
    return lower;
}

const char *claim_name(Arena *arena, StringMap *taken, const char *name) {
    const char *key = lower_case_name(arena, name);
    if (key == NULL) {
        return NULL;
    }
    /* Each name remembers the last number tried with it, so that many equal names cost no more than others.
     */
    int *last_number = string_map_get(taken, key);
    const char *free_name = name;
    while (key != NULL && string_map_get(taken, key) != NULL) {
        free_name = numbered_name(arena, name, ++*last_number);
        key = lower_case_name(arena, free_name);
    }
    int *number = arena_copy(arena, &(int){1}, sizeof(int));
    return key != NULL && number != NULL && string_map_put(arena, taken, key, number) ? free_name : NULL;
}

bool name_is_among(const char *name, const char *const *words) {
    while (*words != NULL && !string_equal_ignoring_case(name, *words)) {
        words++;
    }
    return *words != NULL;
}

static bool is_capital(char character) {
    return character != char_to_lower(character);
}

bool name_has_word(const char *name, const char *const *words) {
    while (*name != '\0') {
        char word[32] = {0};
        size_t length = 0;
        for (; char_is_letter(*name) && length < sizeof word - 1; name++) {
            if (length > 0 && is_capital(*name) && !is_capital(name[-1])) {
                break;
            }
            word[length++] = char_to_lower(*name);
        }
        if (length == 0) {
            name++;
            continue;
        }
        if (name_is_among(word, words)) {
            return true;
        }
        if (word[length - 1] == 's') {
            word[length - 1] = '\0';
        }
        if (name_is_among(word, words)) {
            return true;
        }
    }
    return false;
}
