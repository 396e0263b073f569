/* From a stage to a snapshot. Strings stay Lua's, so use it before any script runs again. */
#ifndef RUNTIME_SAVE_CAPTURE_H
#define RUNTIME_SAVE_CAPTURE_H

#include "runtime/save/snapshot.h"

/* capture.c. These fill in the nodes and roots. */

/* All that play has changed, and what is needed to find it again. */
Snapshot capture_present(SaveWork *work);
/* Only what `init` has made: every node is NODE_PAST. It has every root, and the objects that have baselines
 * or are SAVED_AS_PRESENT or SAVED_AS_REMOVED. */
Snapshot capture_beginning(SaveWork *work);
/* In the last of those. */
Node *capture_node_of(const SaveWork *work, const Actor *actor);

/* capture_check.c */

/* Raises C3 for the first value that would not come back. */
void capture_check(SaveWork *work, const Snapshot *snapshot);

/* code.c */

/* Fills in the rest, apart from the tiles. */
void capture_conditions(SaveWork *work, Snapshot *snapshot);
/* Equal for two builds in which the type's `init` must do the same, given the same modules and project vars.
 */
uint64_t code_hash_type(SaveWork *work, const Kind *kind);
/* Whether those are as the snapshot has them. */
bool code_shared_is_unchanged(SaveWork *work, const Snapshot *snapshot);
Entries code_project_vars(SaveWork *work);

/* tiles.c */

SavedTiles tiles_capture(SaveWork *work);
/* Makes the cells, and their baseline, just as they were saved. */
void tiles_restore(SaveWork *work, const SavedTiles *tiles);
/* Sets the cells that play had changed, in a build whose tile sets may have moved. */
void tiles_replay(SaveWork *work, const SavedTiles *tiles);

#endif
