/* Input as a player who knows nothing of the game might give it. */
#ifndef RUNTIME_PLAYER_EXPLORE_RANDOM_INPUT_H
#define RUNTIME_PLAYER_EXPLORE_RANDOM_INPUT_H

#include "runtime/player/explore/trial.h"
#include "runtime/sandbox/sandbox.h"

typedef struct {
    RandomState random;
    const Input *actions;          /* lends their names */
    const InputInterest *interest; /* it gives nothing that no script has asked for */
    Size screen;
} RandomInput;

/* Fills `events` with those of `base` before frame `from`, and with random ones from there to `until`. False
 * if memory ran out. */
bool random_input_branch(RandomInput *source, const Recording *base, int64_t from, int64_t until,
                         EventArray *events);

#endif
