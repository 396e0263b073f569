/* `row 18 = 0*10 2 2h`: the cells of a tile map. A large scene is mostly these, so they have a scanner of
 * their own. */
#include <stdio.h>

#include "base/strings.h"
#include "formats/fields/value_text.h"
#include "formats/rules/text.h"
#include "formats/text/lexer.h"

#define COUNTING_STRIDE 32

/* Stops growing past `most`, so that any run of digits is safe. */
static const char *scan_digits(const char *at, const char *end, uint64_t most, uint64_t *number) {
    uint64_t value = 0;
    for (; at < end && (unsigned)(*at - '0') <= 9; at++) {
        value = value > most ? value : value * 10 + (unsigned)(*at - '0');
    }
    *number = value;
    return at;
}

static Cell flip_of(char letter) {
    switch (letter | ' ') {
    case 'h':
        return CELL_FLIP_HORIZONTAL;
    case 'v':
        return CELL_FLIP_VERTICAL;
    case 'd':
        return CELL_FLIP_DIAGONAL;
    case 't':
        return CELL_TURN_THIRD;
    default:
        return 0;
    }
}

/* Gives the end of the run, or NULL with the reason in `problem`. */
static const char *scan_run(const char *start, const char *end, CellRun *run, const char **problem) {
    uint64_t number = 0;
    uint64_t count = 1;
    const char *at = scan_digits(start, end, CELL_NUMBER_MASK, &number);
    if (at == start || number > CELL_NUMBER_MASK) {
        *problem = at == start ? "it does not start with a cell number"
                               : "the number is too large; flips are written h, v and d";
        return NULL;
    }
    Cell cell = (Cell)number;
    if (at < end && *at != ' ') {
        for (; at < end && flip_of(*at) && !(cell & flip_of(*at)); at++) {
            cell |= flip_of(*at);
        }
        if (at < end && *at == '*') {
            at = scan_digits(at + 1, end, LONGEST_ROW, &count);
        }
        if (count == 0 || count > LONGEST_ROW) {
            *problem = count ? "the count is more than any row holds"
                             : "a count of at least 1 follows the '*', with no space";
            return NULL;
        }
        if (at < end && lexer_class(*at) == CHAR_PLAIN) {
            *problem = "only h, v, d, t, each once, and *COUNT may follow the number";
            return NULL;
        }
    }
    *run = (CellRun){cell, (uint32_t)count};
    return at;
}

/* Every separator, and the quote, comes before '0'. The inner loop has a fixed length, so that compilers
 * vectorise it. */
static size_t most_values(TextValues values) {
    size_t count = 1;
    for (; values.end - values.at >= COUNTING_STRIDE; values.at += COUNTING_STRIDE) {
        uint8_t separators = 0;
        for (size_t index = 0; index < COUNTING_STRIDE; index++) {
            separators += (uint8_t)values.at[index] < '0' && values.at[index] != '*';
        }
        count += separators;
    }
    for (; values.at < values.end; values.at++) {
        count += (uint8_t)*values.at < '0' && *values.at != '*';
    }
    return count;
}

/* Reads cells of one to four digits and a space, which most are, without a branch on their length. */
static size_t scan_plain_cells(TextValues *values, CellRun *runs) {
    const uint8_t *at = (const uint8_t *)values->at;
    size_t count = 0;
    while ((const uint8_t *)values->end - at > 4) {
        uint32_t digits =
            (at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24) ^ 0x30303030U;
        uint64_t other_bytes = ((digits + 0x76767676U) | digits) & 0x80808080U;
        unsigned length = (unsigned)__builtin_ctzll(other_bytes | (uint64_t)1 << 32) / 8;
        if (length == 0 || at[length] != ' ') {
            break;
        }
        digits <<= 32 - 8 * length;
        uint32_t pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ffU;
        runs[count++] = (CellRun){(pairs & 0xff) * 100 + (pairs >> 16), 1};
        at += length + 1;
    }
    values->at = (const char *)at;
    return count;
}

bool cells_read(const ValueReader *reader, TextValues values, void *runs) {
    CellRun *items = list_make_room(reader->arena, runs, most_values(values), sizeof *items);
    size_t count = 0;
    size_t faults = 0;
    while (items && values.at < values.end && faults < MOST_VALUE_FAULTS) {
        count += scan_plain_cells(&values, items + count);
        const char *problem = NULL;
        const char *after = scan_run(values.at, values.end, &items[count], &problem);
        if (after) {
            count++;
            values.at = after < values.end && *after == ' ' ? after + 1 : after;
            continue;
        }
        const char *start = values.at;
        TextValue word;
        if (!text_next_value(&values, &word)) {
            break;
        }
        if (word.text > start) {
            values.at = word.text;
            continue;
        }
        Report report = {.rule = &rule_bad_cell,
                         .span = text_span_of(reader->entry, word),
                         .hint = "write CELL[h][v][d][t][*COUNT], such as 7, 2h or 0*10"};
        faults++;
        diagnose_report(reader->diagnostics, &report, "'%s' is not a cell: %s",
                        value_quote(reader->arena, word), problem);
        /* An empty cell keeps the later runs at their values. */
        items[count++] = (CellRun){0, 1};
    }
    list_set_count(runs, count);
    return items && faults == 0;
}

ValueWord cell_run_format(CellRun run) {
    ValueWord word;
    int length =
        snprintf(word.text, sizeof word.text, "%u%s%s%s%s", run.cell & CELL_NUMBER_MASK,
                 run.cell & CELL_FLIP_HORIZONTAL ? "h" : "", run.cell & CELL_FLIP_VERTICAL ? "v" : "",
                 run.cell & CELL_FLIP_DIAGONAL ? "d" : "", run.cell & CELL_TURN_THIRD ? "t" : "");
    if (run.count != 1) {
        snprintf(word.text + length, sizeof word.text - (size_t)length, "*%u", run.count);
    }
    return word;
}
