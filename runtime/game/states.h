/* The kinds of GameState that the runtime registers with the HML. Each factory's context is the Game. */
#ifndef RUNTIME_GAME_STATES_H
#define RUNTIME_GAME_STATES_H

#include <assert.h>

#include "runtime/game/game_private.h"

/* The first member of each of the runtime's states. */
typedef struct PlayState {
    GameState state;
    Game *game;
    Colour backdrop; /* fills the screen first; unless it is opaque, the state beneath shows through */
    bool (*draw)(struct PlayState *state, DrawList *list); /* may be NULL */
} PlayState;

/* Not for a level or a loading screen, which are the HML's own. */
static inline PlayState *state_of(GameState *state) {
    assert(state->kind != STATE_LEVEL && state->kind != STATE_LOADING);
    return (PlayState *)state;
}

/* Allocates `size` zeroed bytes that begin with a copy of `start`. NULL after reporting a failure. */
void *play_state_allocate(PlayState start, size_t size);

StateFactory scene_state_create;
StateFactory pause_state_create;
StateFactory video_state_create;

#endif
