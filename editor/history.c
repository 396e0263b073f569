/* Undo and redo. */
#include "editor/history.h"

#include <string.h>

#define MOST_KEPT_BYTES ((size_t)512 << 20)

static void free_step(HistoryStep *step) {
    memory_free(step->label);
    memory_free(step->refactoring);
    buffer_free(&step->other);
}

static void append_part(Buffer *buffer, Bytes bytes, size_t start, size_t end) {
    if (end > start) {
        buffer_append(buffer, bytes.data + start, end - start);
    }
}

/* A step is its own inverse: it swaps the text's middle with the one that it keeps. */
static bool cross_step(History *history, HistoryStep *step) {
    Bytes old = buffer_bytes(&history->text);
    Buffer text = {0};
    Buffer other = {0};
    append_part(&text, old, 0, step->prefix);
    append_part(&text, buffer_bytes(&step->other), 0, step->other.size);
    append_part(&text, old, old.size - step->suffix, old.size);
    append_part(&other, old, step->prefix, old.size - step->suffix);
    bool crossed = !text.failed && !other.failed;
    buffer_free(crossed ? &history->text : &text);
    buffer_free(crossed ? &step->other : &other);
    if (crossed) {
        history->text = text;
        step->other = other;
    }
    return crossed;
}

static void forget_oldest(History *history) {
    size_t first_kept = history->steps.count - 1;
    for (size_t bytes = 0; first_kept > 0 && bytes < MOST_KEPT_BYTES; first_kept--) {
        bytes += history->steps.items[first_kept].other.capacity;
    }
    for (size_t index = 0; index < first_kept; index++) {
        free_step(&history->steps.items[index]);
    }
    history->steps.count -= first_kept;
    history->done = history->steps.count;
    memmove(history->steps.items, history->steps.items + first_kept,
            history->steps.count * sizeof *history->steps.items);
}

bool history_record(History *history, const char *label, Bytes text) {
    Bytes old = buffer_bytes(&history->text);
    size_t shortest = old.size < text.size ? old.size : text.size;
    HistoryStep step = {.label = memory_copy_string(label)};
    while (step.prefix < shortest && old.data[step.prefix] == text.data[step.prefix]) {
        step.prefix++;
    }
    while (step.prefix + step.suffix < shortest &&
           old.data[old.size - 1 - step.suffix] == text.data[text.size - 1 - step.suffix]) {
        step.suffix++;
    }
    append_part(&step.other, text, step.prefix, text.size - step.suffix);
    if (!step.label || step.other.failed || !ARRAY_RESERVE(&history->steps, history->done + 1) ||
        !cross_step(history, &step)) {
        free_step(&step);
        return false;
    }
    while (history->steps.count > history->done) {
        free_step(&history->steps.items[--history->steps.count]);
    }
    history->steps.items[history->steps.count++] = step;
    forget_oldest(history);
    return true;
}

bool history_undo(History *history) {
    bool undone = history->done > 0 && cross_step(history, &history->steps.items[history->done - 1]);
    history->done -= undone;
    return undone;
}

bool history_redo(History *history) {
    bool redone =
        history->done < history->steps.count && cross_step(history, &history->steps.items[history->done]);
    history->done += redone;
    return redone;
}

const char *history_undo_label(const History *history) {
    return history->done > 0 ? history->steps.items[history->done - 1].label : NULL;
}

const char *history_redo_label(const History *history) {
    return history->done < history->steps.count ? history->steps.items[history->done].label : NULL;
}

const char *history_refactoring(const History *history, bool forwards) {
    bool has_step = forwards ? history->done < history->steps.count : history->done > 0;
    return has_step ? history->steps.items[history->done - !forwards].refactoring : NULL;
}

bool history_mark_refactoring(History *history, const char *refactoring) {
    HistoryStep *step = &history->steps.items[history->done - 1];
    step->refactoring = memory_copy_string(refactoring);
    return step->refactoring != NULL;
}

void history_free(History *history) {
    for (size_t index = 0; index < history->steps.count; index++) {
        free_step(&history->steps.items[index]);
    }
    ARRAY_FREE(&history->steps);
    buffer_free(&history->text);
    *history = (History){0};
}
