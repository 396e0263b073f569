/* Kinds of characters that text treats apart. */
#ifndef RUNTIME_DRAW_CHARACTERS_H
#define RUNTIME_DRAW_CHARACTERS_H

#include <stdbool.h>
#include <utf8proc.h>

#define REPLACEMENT_CHARACTER 0xfffd
#define NO_BREAK_SPACE 0xa0
#define NARROW_NO_BREAK_SPACE 0x202f
#define ZERO_WIDTH_SPACE 0x200b
#define FIRST_COMBINING_MARK 0x300
#define SPACES_PER_TAB 4

static inline bool character_is_space(int32_t character) {
    return character == '\t' || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

static inline bool character_is_breaking_space(int32_t character) {
    return character_is_space(character) && character != NO_BREAK_SPACE && character != NARROW_NO_BREAK_SPACE;
}

static inline bool character_is_invisible(int32_t character) {
    return character == '\n' || character == '\r' || utf8proc_get_property(character)->ignorable;
}

/* Makes one character of a letter and a separate accent, if there is one. */
static inline bool character_compose(int32_t *letter, int32_t accent) {
    int32_t pair[] = {*letter, accent};
    if (accent < FIRST_COMBINING_MARK ||
        utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) != 1) {
        return false;
    }
    *letter = pair[0];
    return true;
}

#endif
