/* Finding a saved game's objects and tables in what `init` has just made. They are known by what they were
 * when the old `init` had made them, and not by a number or a place. Each pair becomes each other's
 * `partner`. */
#ifndef RUNTIME_SAVE_PAIRING_H
#define RUNTIME_SAVE_PAIRING_H

#include "runtime/save/snapshot.h"

/* Among the objects that the scene's `init` spawns. The saved ones must have their types' kinds. */
void pair_spawned_by_init(SaveWork *work, const Snapshot *saved, const Snapshot *fresh);

typedef enum {
    PAIR_AFTER_EDIT, /* `init` has run as it did at first, in another build */
    PAIR_IN_LOADING  /* it has run in the same build, but with game.vars as they were saved */
} PairingCase;

/* The tables that roots and paired objects lead to. */
void pair_tables(SaveWork *work, const Snapshot *saved, const Snapshot *fresh, PairingCase why);

/* A hash of its `first` entries as they are at the first call, without the tables in them. */
uint64_t table_likeness(Node *table);
void pair_nodes(Node *saved, Node *fresh);
void pairing_forget(const Snapshot *snapshot);

#endif
