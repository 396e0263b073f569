/* What a game knows of its saved games between steps: which slots there are, and the values that it keeps
 * outside them all. Nothing here ends play: a store that cannot be read gives one warning, and is asked again
 * the next time, without waiting. */
#ifndef RUNTIME_SCRIPT_SLOTS_H
#define RUNTIME_SCRIPT_SLOTS_H

#include "base/diagnostic_list.h"
#include "base/hash.h"
#include "hml/saves.h"

typedef struct {
    const char *name;
    Bytes summary; /* a plain table, or empty */
} Slot;
typedef LIST_OF(Slot) SlotList;

typedef struct {
    const char *key;
    Buffer value; /* a plain table that holds it under the key; empty if there is none */
    bool changed; /* since the values were last written */
    bool guessed; /* the last script to ask was given its default, because the store could not be read */
} StoredValue;

typedef struct {
    Arena arena;
    StringMap by_key;
    LIST_OF(StoredValue *) all;
    const char *overruled; /* a key whose new value gave way to the store's, until that is reported */
    size_t size;           /* of the keys and values */
    bool is_read;          /* what the store held has been taken in */
    bool is_due;           /* a value has changed since the last attempt to write them */
    bool is_ahead;         /* likewise, since the last that succeeded */
} StoredValues;

/* The owner sets the first four, and zeroes the rest. */
typedef struct {
    SaveStore store;
    const Diagnostics *diagnostics;
    /* Whether a saved game loads, found by trying it. NULL takes that for granted. */
    bool (*try_load)(void *context, const SavedGame *saved, const Diagnostics *diagnostics);
    void *context;

    /* Answers that are costly, kept so that a menu may ask at every step. */
    Arena answers;
    StringMap loads; /* by slot: a bool */
    SlotList list;
    bool is_listed;

    StoredValues stored;
} Slots;

void slots_close(Slots *slots);
/* Call when the store may have changed. */
void slots_forget(Slots *slots);

/* True also if the store cannot be read, for a game must not take that for an empty slot. */
bool slots_has(Slots *slots, const char *slot);
bool slots_can_load(Slots *slots, const char *slot);
/* The last saved first; valid until slots_forget. False, with an empty list, if the store cannot be read. */
bool slots_list(Slots *slots, SlotList *list);

/* Reports faults that the game outlives, as warnings. */
void slots_warn(const Slots *slots, const DiagnosticList *faults);
/* Call with the result of each attempt to read the store. Frees the faults. */
void slots_note_reading(Slots *slots, SaveFault result, DiagnosticList *faults);

/* stored_values.c */

/* The key's entry, which is made if need be. NULL if memory ran out. */
StoredValue *stored_find(Slots *slots, const char *key);
/* Gives an empty value if there is none. False if memory ran out. */
bool stored_get(Slots *slots, const char *key, Bytes *value);
bool stored_set(Slots *slots, StoredValue *entry, Bytes value);
/* The sized keys and values that the store holds, or none if it cannot be read at once. It reports nothing,
 * and leaves all as it is for the first script that asks. */
Bytes stored_peek(const Slots *slots, Arena *arena);
/* Writes the changed values in one transaction, beside those that the store holds by now. */
bool stored_write(Slots *slots);
void stored_free(StoredValues *stored);

#endif
