/* A game's slots: writing one, and loading one. */
#include "runtime/game/game_private.h"

bool game_write_save(Game *game, const char *slot) {
    Arena arena = {.sink = game->session.diagnostics.sink};
    SavedGame saved;
    bool done = game_capture(game, &arena, &saved);
    game->session.save_failed =
        !done || !saves_write(&game->session.saves, slot, &saved, &game->session.diagnostics);
    arena_free(&arena);
    return done;
}

bool game_request_load(Game *game, const char *slot) {
    Arena arena = {.sink = game->session.diagnostics.sink};
    SavedGame saved;
    bool done = saves_read(&arena, &game->session.saves, slot, &saved, &game->session.diagnostics) &&
                game_request_restore(game, &saved);
    arena_free(&arena);
    return done;
}
