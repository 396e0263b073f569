/* One run of trogplay: a game, what drives it, and what is shown or written of it. */
#ifndef RUNTIME_PLAYER_PLAYER_H
#define RUNTIME_PLAYER_PLAYER_H

#include <stdatomic.h>

#include "runtime/player/captures.h"
#include "runtime/player/stats.h"
#include "runtime/player/window.h"

typedef struct Player {
    /* main fills these in. */
    Arena *arena;
    const Arguments *arguments;
    Reporter *reporter;
    const char *pack_path;
    const atomic_bool *interrupted;
    Stats stats;

    Diagnostics diagnostics;
    InputScript script;
    InputStart start;
    int64_t frame_limit;

    int64_t step_count;
    Game *game;
    Captures captures;
    GameWindow *window; /* NULL when headless */
    struct Link *link;  /* NULL unless listening */
    Image frame;
    const char *save_folder;
    int exit_code; /* given to game.quit */
    bool headless;
    bool prints_to_terminal;
    bool viewing;   /* no script runs, and no step is taken */
    bool paused;    /* by a tool; the game's own pause screen is a state */
    bool game_over; /* it has quit or failed */
    bool leaving;
    bool stale;   /* the window shows an older picture */
    bool swapped; /* a state began during this step */
    bool printed; /* since stdout was flushed */
} Player;

/* Plays to the end. The reporter then holds whatever went wrong. */
void player_run(Player *player);

/* For the link's commands. */

/* A game with the player's settings, not yet started. */
Game *player_open_game(Player *player, const char *pack_path);
/* Closes the old game, and plays this started one in its place. */
void player_replace_game(Player *player, Game *game, bool viewing);
/* False if the game is over or the player is leaving, before or after the step. */
bool player_step(Player *player);

#endif
