/* The "did you mean" of strings.h. */
#include <string.h>

#include "base/strings.h"

enum {
    LONGEST_WORD = 96,
    MOST_CANDIDATES = 200000
};

static size_t smaller(size_t first, size_t second) {
    return first < second ? first : second;
}

static bool same_letter(char first, char second) {
    return char_to_lower(first) == char_to_lower(second);
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring letter case. */
static size_t edit_distance(const char *first, size_t first_length, const char *second,
                            size_t second_length) {
    size_t rows[3][LONGEST_WORD + 1];
    for (size_t column = 0; column <= second_length; column++) {
        rows[0][column] = column;
    }
    for (size_t row = 1; row <= first_length; row++) {
        size_t *current = rows[row % 3];
        const size_t *previous = rows[(row + 2) % 3];
        const size_t *before_previous = rows[(row + 1) % 3];
        current[0] = row;
        for (size_t column = 1; column <= second_length; column++) {
            size_t best = previous[column - 1] + !same_letter(first[row - 1], second[column - 1]);
            best = smaller(best, smaller(previous[column], current[column - 1]) + 1);
            if (row > 1 && column > 1 && same_letter(first[row - 1], second[column - 2]) &&
                same_letter(first[row - 2], second[column - 1])) {
                best = smaller(best, before_previous[column - 2] + 1);
            }
            current[column] = best;
        }
    }
    return rows[first_length % 3][second_length];
}

void suggester_offer(Suggester *suggester, const char *candidate) {
    if (!candidate || strcmp(candidate, suggester->wanted) == 0) {
        return;
    }
    size_t wanted_length = strlen(suggester->wanted);
    size_t length = strlen(candidate);
    size_t allowed = smaller((wanted_length + 1) / 3, 3);
    if (wanted_length > LONGEST_WORD || length > LONGEST_WORD || length > wanted_length + allowed ||
        wanted_length > length + allowed) {
        return;
    }
    /* Names in a series differ in only a few letters, and what they share at either end costs nothing. */
    size_t shorter = smaller(wanted_length, length);
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && same_letter(suggester->wanted[head], candidate[head])) {
        head++;
    }
    while (head + tail < shorter &&
           same_letter(suggester->wanted[wanted_length - 1 - tail], candidate[length - 1 - tail])) {
        tail++;
    }
    size_t distance = edit_distance(suggester->wanted + head, wanted_length - head - tail, candidate + head,
                                    length - head - tail);
    if (distance <= allowed && distance < wanted_length &&
        (!suggester->best || distance < suggester->best_distance)) {
        suggester->best = candidate;
        suggester->best_distance = distance;
    }
}

bool suggestions_go_on(size_t *total, size_t candidate_count) {
    bool go_on = *total < MOST_CANDIDATES;
    *total += go_on ? candidate_count : 0;
    return go_on;
}
