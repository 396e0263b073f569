/* The built-in pause screen. */
#include "runtime/game/states.h"

#include "base/memory.h"
#include "runtime/script/stage.h"

static bool update(Game *game) {
    if (game_action_pressed(game, "pause")) {
        hml_request_pop(game->session.hml);
    }
    bool stepped = stage_step_paused(game->session.top_stage) && game_prepare_swap(game);
    game->session.requests.swap = false;
    return stepped && game_serve_requests(game);
}

static bool handle(GameState *state, StateMessage message) {
    if (message == MESSAGE_UPDATE) {
        return update(state_of(state)->game);
    }
    if (message == MESSAGE_CLEANUP) {
        memory_free(state);
    }
    return true;
}

static bool draw(PlayState *state, DrawList *list) {
    Bytes text = translator_text(&state->game->session.translator, PAUSE_TEXT);
    TextLook look = {.colour = OPAQUE_WHITE, .outline = OPAQUE_BLACK, .align = ALIGN_CENTER};
    Vector size;
    if (!fonts_measure(state->game->session.fonts, text, &look, &size)) {
        return false;
    }
    Vector position = {list->size.width / 2.0, (list->size.height - size.y) / 2};
    return fonts_draw(state->game->session.fonts, list, text, position, &look);
}

GameState *pause_state_create(void *context, const StateRequest *request) {
    (void)request;
    PlayState start = {.state.handle = handle, .game = context, .backdrop = {0, 0, 0, 160}, .draw = draw};
    return play_state_allocate(start, sizeof start);
}
