/* Undo and redo. A step keeps the bytes that an edit replaced, so undoing is exact whatever the edit was. */
#ifndef EDITOR_HISTORY_H
#define EDITOR_HISTORY_H

#include "base/array.h"
#include "base/buffer.h"

typedef struct {
    char *label;
    size_t prefix; /* the bytes at each end that both texts share */
    size_t suffix;
    Buffer other;      /* what lies between them in the text on the step's far side */
    bool is_foreign;   /* it took in what another program had written */
    char *refactoring; /* if it is a part of one that changed other files too: its kind and names, a line each
                        */
} HistoryStep;

/* All zero is an empty text with no past. A function that returns false has changed nothing. */
typedef struct {
    Buffer text;
    ARRAY_OF(HistoryStep) steps;
    size_t done; /* the steps from here on have been undone */
} History;

/* Replaces the text, and forgets what was undone. The oldest steps go once all take too much memory. */
bool history_record(History *history, const char *label, Bytes text);
bool history_undo(History *history);
bool history_redo(History *history);
/* NULL if there is nothing to undo, or to redo. */
const char *history_undo_label(const History *history);
const char *history_redo_label(const History *history);
/* That of the step that would be crossed; NULL if it has none. */
const char *history_refactoring(const History *history, bool forwards);
bool history_mark_refactoring(History *history, const char *refactoring); /* on the step just recorded */
void history_free(History *history);

#endif
