/* The tokens of the syntax: shared by the parser, the readers of values and the writers. */
#ifndef FORMATS_TEXT_LEXER_H
#define FORMATS_TEXT_LEXER_H

#include "formats/text/tree.h"

typedef enum {
    CHAR_PLAIN,
    CHAR_BLANK,
    CHAR_LINE_END,
    CHAR_PUNCTUATION /* one of ={};,#" */
} CharClass;

extern const uint8_t char_classes[256];

static inline CharClass lexer_class(char character) {
    return (CharClass)char_classes[(uint8_t)character];
}

/* Each of these gives the end of what starts at `at`. */
const char *lexer_skip_blanks(const char *at, const char *end);
const char *lexer_skip_word(const char *at, const char *end);
const char *lexer_skip_line(const char *at, const char *end); /* stops at the line end */
/* NULL if the string is not closed. `is_long` tells whether it is in triple quotes. */
const char *lexer_skip_string(const char *at, const char *end, bool *is_long);

/* Names the look-alike, such as "a non-breaking space", that starts at `at`; NULL for any other character. */
typedef struct {
    const char *bytes;
    const char *name;
    bool is_quote;
} LookAlike;

const LookAlike *lexer_look_alike(const char *at, const char *end);

/* Whether the text can be written without quotes. */
bool lexer_is_word(const char *text);
void lexer_write_string(Buffer *buffer, const char *text);

#endif
