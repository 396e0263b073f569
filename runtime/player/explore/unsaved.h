/* Finding state that a saved game would lose: globals and file-level locals that play assigns to, and tasks.
 */
#ifndef RUNTIME_PLAYER_EXPLORE_UNSAVED_H
#define RUNTIME_PLAYER_EXPLORE_UNSAVED_H

#include "runtime/player/explore/coverage.h"
#include "runtime/player/explore/trial.h"

typedef struct Unsaved Unsaved;

/* It lives in the coverage's arena, and borrows both arguments. NULL if memory ran out. */
Unsaved *unsaved_open(Coverage *coverage, TrialSetup *setup);
/* After a trial in which the coverage's clock was `clock_at_start` plus the number of the step, from 1: tries
 * a save at some of the moments when locals were assigned to. */
void unsaved_try_assignments(Unsaved *unsaved, Recording recording, int64_t clock_at_start);
/* For a moment at which the game itself saved, when its tasks matter too. */
void unsaved_try_save(Unsaved *unsaved, Recording recording, int64_t step_count);
void unsaved_report(const Unsaved *unsaved, const Diagnostics *diagnostics);

#endif
