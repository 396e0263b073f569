/* Running `init` again for a saved game, as nearly as can be as it ran at first, and finding or making an
 * actor for each of the saved objects. One whose type or placement the game has lost gets none. */
#ifndef RUNTIME_SAVE_REPLAY_H
#define RUNTIME_SAVE_REPLAY_H

#include "runtime/save/snapshot.h"

/* Makes game.vars as the scene found them, but for the project's vars that have been edited since. */
void replay_first_vars(SaveWork *work, const Snapshot *saved);
/* Gives the project's vars that still have their old defaults the new ones. */
void replay_new_defaults(SaveWork *work, const Snapshot *saved);
/* Gives the stage the answers that the first `init` had about slots and stored values. */
void replay_answers(SaveWork *work, const Snapshot *saved);
/* Makes the placed objects. With `skip_removed`, those that had been removed will run no handler. */
void replay_placed(SaveWork *work, const Snapshot *saved, bool skip_removed);
/* Runs the scene's `init`. It is a SaveJob, and takes no argument. */
void replay_init(SaveWork *work, void *unused);
/* Runs the files that play had come to need, and finds the objects that `init` has spawned. */
void replay_find_spawned(SaveWork *work, const Snapshot *saved);
/* Spawns an object as it was spawned at first, with an id of at least `id`. Gives false if its `init` failed,
 * which may well have looked for something that is no longer there. */
bool replay_spawn(SaveWork *work, const Node *node, int64_t id, bool skip_init);

#endif
