/* Strings, without regard to the locale. Letter case means ASCII letter case. */
#ifndef BASE_STRINGS_H
#define BASE_STRINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

bool string_equal(const char *first, const char *second); /* either may be NULL */
bool string_equal_ignoring_case(const char *first, const char *second);
bool string_starts_with(const char *text, const char *prefix);
bool string_ends_with(const char *text, const char *suffix);
/* The last of that character among the first `length`, or NULL. */
const char *string_find_last(const char *text, size_t length, char character);
/* Cuts off and gives what comes before the first separator, or all that is left. NULL after that. */
char *string_split(char **rest, const char *separators);
char char_to_lower(char character);
bool char_is_digit(char character);
bool char_is_letter(char character);

/* Reads the character at `*position` and moves past it. A bad byte gives -1 and moves by one. */
int32_t utf8_next(Bytes text, size_t *position);
void utf8_append(Buffer *buffer, int32_t character);
/* The offset of the first byte that is not valid UTF-8, or the size if there is none. */
size_t utf8_valid_prefix(Bytes text);

/* Users' text stays text: each of these makes any bytes harmless where they are going. */
void escape_for_terminal(Buffer *buffer, const char *text); /* controls, line ends too, become \x1b */
void escape_for_json(Buffer *buffer, Bytes text);           /* adds the quotes */
void escape_for_xml(Buffer *buffer, const char *text); /* for content and attributes; stays on one line */

/* Finds the "did you mean" among candidates: `Suggester suggester = {.wanted = word}`, offer each candidate,
 * then read `best`, which stays NULL if none is close. */
typedef struct {
    const char *wanted;
    const char *best; /* borrows the candidate */
    size_t best_distance;
} Suggester;

void suggester_offer(Suggester *suggester, const char *candidate);
/* Thousands of faults, each held against thousands of names, would take minutes. So whatever may report many
 * keeps a total of the names that it has offered, and suggests nothing once this gives false. */
bool suggestions_go_on(size_t *total, size_t candidate_count);

#endif
