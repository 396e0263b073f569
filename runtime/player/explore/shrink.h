/* Making the input that leads to a fault short. */
#ifndef RUNTIME_PLAYER_EXPLORE_SHRINK_H
#define RUNTIME_PLAYER_EXPLORE_SHRINK_H

#include "runtime/player/explore/trial.h"

/* Changes the recording, within a budget of steps, to one with fewer events and steps that ends in the same
 * fault. What it then borrows is in the arena. */
void shrink_recording(Arena *arena, TrialSetup *setup, Recording *recording, const Diagnostic *fault);

#endif
