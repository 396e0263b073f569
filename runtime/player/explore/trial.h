/* A trial plays one input in a game of its own, as `trogplay --headless --input` would. Play is the same on
 * every run, so the way back to any moment is to play its input again. */
#ifndef RUNTIME_PLAYER_EXPLORE_TRIAL_H
#define RUNTIME_PLAYER_EXPLORE_TRIAL_H

#include <stdatomic.h>

#include "base/diagnostic_list.h"
#include "runtime/game/game_inspect.h"
#include "runtime/input/input_script.h"
#include "runtime/player/explore/memory_saves.h"

typedef ARRAY_OF(InputEvent) EventArray;

/* What an input file says. It borrows everything. */
typedef struct {
    InputStart start;
    const char *saves_folder; /* of the saved games that play begins with, or NULL; and */
    MemorySaves *saves;       /* what it holds */
    InputEvent *events;       /* by frame */
    size_t event_count;
    int64_t end; /* the number of steps */
} Recording;

/* What all the trials of one game share. */
typedef struct {
    StringList pack_paths; /* by level */
    bool skips_faulty_objects;
    const atomic_bool *interrupted;
    InputInterest interest; /* all that scripts have asked for in any trial */
    int64_t cost;           /* of all trials so far, in steps */
} TrialSetup;

/* It may not move once it is open. */
typedef struct {
    TrialSetup *setup;
    Recording recording;
    InputScript script;
    MemorySaves saves;
    DiagnosticList records;
    Game *game; /* NULL if it did not open, or is finished */
    int64_t step_count;
    bool is_over;
    const Diagnostic *fault; /* set by trial_finish; NULL if there was none */
    Buffer *transcript;      /* the caller may set it, to have the input written there */
    InputRecorder recorder;
} Trial;

/* Opens and starts the game. The watcher may be all zero. */
void trial_open(Trial *trial, TrialSetup *setup, Recording recording, LineWatcher lines);
/* False, without a step, if the recording or the game has ended. */
bool trial_step(Trial *trial);
void trial_play_until(Trial *trial, int64_t step_count);
/* Goes on with what loading a save of this moment would give. False if that cannot be had. */
bool trial_reload(Trial *trial);
/* Ends the game, whose `stop` handlers may fail too. */
void trial_finish(Trial *trial);
void trial_close(Trial *trial);

/* The level and the scene that play is in, beneath any that are pushed. The name is the game's. */
InputStart trial_place(const Trial *trial);

#endif
