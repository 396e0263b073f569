/* What the runtime's states and scripts share of a game. Hosts use game.h. */
#ifndef RUNTIME_GAME_GAME_PRIVATE_H
#define RUNTIME_GAME_GAME_PRIVATE_H

#include "hml/saves.h"
#include "runtime/audio/mixer.h"
#include "runtime/draw/text.h"
#include "runtime/game/game.h"
#include "runtime/game/game_inspect.h"
#include "runtime/sandbox/sandbox.h"

typedef struct Stage Stage;

/* What scripts have asked for that waits for the end of the step. */
typedef struct {
    Arena arena;
    StringList saves;
    const char *load;
    bool pause;
    bool swap; /* the HML holds a request */
} Requests;

struct Game {
    GameOptions options;
    Arena arena;
    const char *pack_path;
    const char *save_folder;
    SaveStore saves;
    Hml *hml;
    Input *input;
    Mixer *mixer;
    Fonts *fonts;
    DrawList list;
    RandomState random;
    Stage *top_stage;

    /* Each scene has a game.vars of its own. The holder's is the true one; without a holder, `vars` is, and
     * while that is empty, the project's vars are. */
    Stage *vars_holder;
    Buffer vars;

    Requests requests;
    GameWatcher watcher;
    int64_t frame;
    int exit_code;
    bool viewing;     /* no script runs and nothing moves */
    bool stepped;     /* the HML sent `update`, which it does not once play has ended */
    bool loading;     /* the swap that is waiting or under way is a load */
    bool save_failed; /* the last save could not be written */
    bool finishing;
    bool failed;
};

/* Whether the action began this step. */
bool game_action_pressed(const Game *game, const char *action);
/* Call with each request made of the HML: only the last swap asked for in a step happens. */
void game_note_swap(Game *game);
/* Carries out the saves asked for, then hands a load or a pause to the HML. */
bool game_serve_requests(Game *game);

bool game_capture(Game *game, Arena *arena, SavedGame *saved);
bool game_request_restore(Game *game, const SavedGame *saved);
/* A save that the system refuses is reported, but is no failure here: ending play would lose still more. */
bool game_write_save(Game *game, const char *slot);
bool game_request_load(Game *game, const char *slot);

#endif
