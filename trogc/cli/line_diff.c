/* How two texts differ, by their longest common subsequence of lines. */
#include "trogc/cli/line_diff.h"

#include <string.h>

#define CONTEXT_LINES 2
#define MOST_SHOWN_LINES 40
/* Only this many lines from the first difference are matched up, which is far more than can be shown. */
#define MOST_COMPARED_LINES 1000

typedef LIST_OF(Bytes) Lines;

typedef struct {
    char sign;
    Bytes line;
} Edit;
typedef LIST_OF(Edit) Edits;

static bool is_space(uint8_t byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static Bytes trim_end(Bytes text) {
    while (text.size > 0 && is_space(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

/* Gives the number of lines that it took away. */
static size_t trim_start(Bytes *text) {
    size_t line_count = 0;
    for (; text->size > 0 && is_space(text->data[0]); *text = bytes_from(*text, 1)) {
        line_count += text->data[0] == '\n';
    }
    return line_count;
}

static Lines split_lines(Arena *arena, Bytes text) {
    Lines lines = {0};
    for (size_t start = 0; start < text.size;) {
        const uint8_t *end = memchr(text.data + start, '\n', text.size - start);
        size_t size = end != NULL ? (size_t)(end - text.data) - start : text.size - start;
        if (!LIST_ADD(arena, &lines, trim_end((Bytes){text.data + start, size}))) {
            break;
        }
        start += size + 1;
    }
    return lines;
}

static Lines compared_part(Lines lines, size_t first) {
    size_t count = lines.count - first;
    return (Lines){count > 0 ? lines.items + first : NULL,
                   count < MOST_COMPARED_LINES ? count : MOST_COMPARED_LINES};
}

/* The cell for (row, column) is how many lines the two have in common from those lines on. */
static uint16_t *count_common(Arena *arena, Lines old, Lines new) {
    size_t width = new.count + 1;
    uint16_t *common = arena_allocate(arena, (old.count + 1) * width, sizeof(uint16_t));
    for (size_t row = old.count; common != NULL && row-- > 0;) {
        for (size_t column = new.count; column-- > 0;) {
            uint16_t *cell = &common[row * width + column];
            uint16_t best = cell[1] > cell[width] ? cell[1] : cell[width];
            *cell = bytes_equal(old.items[row], new.items[column]) ? (uint16_t)(cell[width + 1] + 1) : best;
        }
    }
    return common;
}

/* If the texts go on past these lines, what is left of one once the other runs out is no difference. */
static Edits find_edits(Arena *arena, Lines old, Lines new) {
    const uint16_t *common = count_common(arena, old, new);
    Edits edits = {arena_allocate(arena, old.count + new.count, sizeof(Edit)), 0};
    size_t width = new.count + 1;
    size_t row = 0;
    size_t column = 0;
    while (common != NULL && edits.items != NULL && (row < old.count || column < new.count) &&
           row < MOST_COMPARED_LINES && column < MOST_COMPARED_LINES) {
        const uint16_t *cell = &common[row * width + column];
        if (row < old.count && column < new.count &&bytes_equal(old.items[row], new.items[column])) {
            edits.items[edits.count++] = (Edit){' ', old.items[row++]};
            column++;
        } else if (row < old.count && (column == new.count || cell[width] >= cell[1])) {
            edits.items[edits.count++] = (Edit){'-', old.items[row++]};
        } else {
            edits.items[edits.count++] = (Edit){'+', new.items[column++]};
        }
    }
    return edits;
}

static bool is_near_change(Edits edits, size_t index) {
    for (size_t near = index > CONTEXT_LINES ? index - CONTEXT_LINES : 0;
         near <= index + CONTEXT_LINES && near < edits.count; near++) {
        if (edits.items[near].sign != ' ') {
            return true;
        }
    }
    return false;
}

static void write_edits(Buffer *diff, Edits edits) {
    size_t shown = 0;
    bool skipped = false;
    for (size_t index = 0; index < edits.count && shown <= MOST_SHOWN_LINES; index++) {
        if (!is_near_change(edits, index)) {
            skipped = true;
            continue;
        }
        buffer_append_text(diff, skipped || shown == MOST_SHOWN_LINES ? "  ...\n" : "");
        skipped = false;
        if (shown++ < MOST_SHOWN_LINES) {
            buffer_format(diff, "%c ", edits.items[index].sign);
            buffer_append(diff, edits.items[index].line.data, edits.items[index].line.size);
            buffer_append_char(diff, '\n');
        }
    }
}

size_t line_diff(Arena *arena, Bytes old, Bytes new, Buffer *diff) {
    old = trim_end(old);
    new = trim_end(new);
    size_t blank_lines = trim_start(&old);
    trim_start(&new);
    Lines old_lines = split_lines(arena, old);
    Lines new_lines = split_lines(arena, new);
    size_t same = 0;
    while (same < old_lines.count && same < new_lines.count &&
           bytes_equal(old_lines.items[same], new_lines.items[same])) {
        same++;
    }
    if (same == old_lines.count && same == new_lines.count) {
        return 0;
    }
    size_t first = same > CONTEXT_LINES ? same - CONTEXT_LINES : 0;
    write_edits(diff, find_edits(arena, compared_part(old_lines, first), compared_part(new_lines, first)));
    return blank_lines + same + 1;
}
