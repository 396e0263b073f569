/* `row 18 = 0*10 2 2h`: the cells of a tile map. A large scene is mostly these, so they have a scanner of
 * their own. */
#include <stdio.h>

#include "base/strings.h"
#include "formats/fields/checks.h"
#include "formats/fields/value_text.h"
#include "formats/rules/text.h"
#include "formats/text/lexer.h"

/* The most cells that a side of a tile map can have, with blocks of its own: see REGION_KEY. */
#define LONGEST_SIDE 16384
#define COUNTING_STRIDE 32

static const Field row_fields[] = {
    {FIELD(TileRow, index, 1, "index", FIELD_INTEGER), .flags = FIELD_LABEL | FIELD_UNIQUE | FIELD_REQUIRED,
     RANGE(0, LONGEST_SIDE - 1), .help = "Counted from 0, downwards."},
    {FIELD(TileRow, runs, 2, "cells", FIELD_CELLS), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .help = "From the left, each as CELL[h][v][d][*COUNT]. Cell 0, and whatever is missing, is empty."},
};

const RecordType row_type = {RECORD_TYPE(TileRow, "row", row_fields), .help = "One row of cells."};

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
            at = scan_digits(at + 1, end, LONGEST_SIDE, &count);
        }
        if (count == 0 || count > LONGEST_SIDE) {
            *problem = count ? "the count is more than any row holds"
                             : "a count of at least 1 follows the '*', with no space";
            return NULL;
        }
        if (at < end && lexer_class(*at) == CHAR_PLAIN) {
            *problem = "only h, v, d, each once, and *COUNT may follow the number";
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
                         .hint = "write CELL[h][v][d][*COUNT], such as 7, 2h or 0*10"};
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
    int length = snprintf(word.text, sizeof word.text, "%u%s%s%s", run.cell & CELL_NUMBER_MASK,
                          run.cell & CELL_FLIP_HORIZONTAL ? "h" : "",
                          run.cell & CELL_FLIP_VERTICAL ? "v" : "", run.cell & CELL_FLIP_DIAGONAL ? "d" : "");
    if (run.count != 1) {
        snprintf(word.text + length, sizeof word.text - (size_t)length, "*%u", run.count);
    }
    return word;
}

static int64_t cells_across(int32_t blocks, int32_t scene_block, int32_t own_block) {
    int64_t cells = own_block ? ((int64_t)blocks * scene_block + own_block - 1) / own_block : blocks;
    return blocks == 0 || cells > LONGEST_SIDE ? LONGEST_SIDE : cells;
}

static bool check_row(const RecordCheck *check, TileRow *row, int64_t width, int64_t height) {
    Report report = {.rule = &rule_outside_scene,
                     .hint = "rows and columns count from 0; raise the scene's `size` or `grid`"};
    if (row->index >= height) {
        report.span = text_label_span(row->origin);
        return diagnose_report(check->diagnostics, &report,
                               "row %d is outside the scene, which has %lld rows", row->index,
                               (long long)height);
    }
    int64_t total = 0;
    size_t inside = 0;
    for (size_t index = 0; index < row->runs.count; index++) {
        total += row->runs.items[index].count;
        inside += total <= width;
    }
    if (total <= width) {
        return true;
    }
    report.span = text_value_span(row->origin, inside);
    row->runs.count = inside;
    return diagnose_report(check->diagnostics, &report, "row %d has %lld cells, but the scene is %lld wide",
                           row->index, (long long)total, (long long)width);
}

bool check_rows(const RecordCheck *check, const Scene *scene, Size size, Tiles *tiles) {
    int64_t width = cells_across(size.width, scene->block.width, tiles->block.width);
    int64_t height = cells_across(size.height, scene->block.height, tiles->block.height);
    size_t kept = 0;
    bool is_sound = true;
    for (size_t index = 0; index < tiles->rows.count; index++) {
        TileRow *row = &tiles->rows.items[index];
        is_sound = check_row(check, row, width, height) && is_sound;
        if (row->index < height) {
            tiles->rows.items[kept++] = *row;
        }
    }
    tiles->rows.count = kept;
    return is_sound;
}
