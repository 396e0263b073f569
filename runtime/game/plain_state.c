/* What all states share, and the states that need no more than that. */
#include "runtime/game/states.h"

#include "base/memory.h"

void *play_state_allocate(PlayState start, size_t size) {
    PlayState *state = memory_allocate_zeroed(1, size);
    if (!state) {
        diagnose_out_of_memory(&start.game->session.diagnostics);
        return NULL;
    }
    *state = start;
    return state;
}

GameState *plain_state_create(void *context, const StateRequest *request) {
    (void)request;
    PlayState start = {.state.handle = state_handle_plain, .game = context, .backdrop = OPAQUE_BLACK};
    return play_state_allocate(start, sizeof start);
}
