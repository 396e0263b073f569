/* What the files of this folder share of a game. Hosts use game.h. */
#ifndef RUNTIME_GAME_GAME_PRIVATE_H
#define RUNTIME_GAME_GAME_PRIVATE_H

#include "runtime/game/game.h"
#include "runtime/game/game_inspect.h"
#include "runtime/script/session.h"

struct Game {
    Session session;
    GameOptions options;
    Arena arena;
    const char *pack_path;
    const char *save_folder;
    DrawList list;
    bool stepped; /* the HML sent `update`, which it does not once play has ended */
    bool finishing;
    bool is_trial; /* see game_slots.c */
};

/* Whether the action began this step. */
bool game_action_pressed(const Game *game, const char *action);
/* At the end of an update: if the scene is about to change with a transition, keeps its picture. */
bool game_prepare_swap(Game *game);
/* Carries out the saves asked for, then hands a load or a pause to the HML. */
bool game_serve_requests(Game *game);

bool game_capture(Game *game, Arena *arena, SavedGame *saved);
bool game_request_restore(Game *game, const SavedGame *saved);

void game_open_slots(Game *game);
/* Saves, stores, loads and deletes, as scripts have asked. */
bool game_serve_slots(Game *game);
/* A save that cannot be written is reported, but is no failure here: ending play would lose still more. */
bool game_write_save(Game *game, const char *slot);
bool game_request_load(Game *game, const char *slot);
/* A last attempt to write stored values, as after a fault or a locked database. */
void game_finish_slots(Game *game);

#endif
