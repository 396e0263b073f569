/* What the two halves of an update share: update.c makes and pairs the new nodes, and update_nodes.c merges
 * them. */
#ifndef RUNTIME_SAVE_UPDATE_H
#define RUNTIME_SAVE_UPDATE_H

#include "runtime/save/snapshot.h"

/* What the update knows of a saved node. */
typedef struct {
    Actor *twin_actor;
    Node *twin;      /* its partner in the second spawning */
    Node *successor; /* the object that it now is */
    bool settled;    /* its entries stay as they were saved */
    bool played;     /* play has changed it, or a table in it */
} Fate;

typedef struct {
    SaveWork *work;
    Snapshot saved;
    Snapshot fresh;
    Fate *fates; /* by number */
    size_t saved_count;
    int64_t next_id;
} Update;

/* Makes the saved nodes, roots and types those of the new build. */
void update_nodes(Update *update);

#endif
