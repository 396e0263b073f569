/* One run of a player: a game, what drives it, and the window that shows it. Tools such as the link and the
 * captures attach to it; it knows nothing of them. */
#ifndef RUNTIME_PLAYER_PLAYER_H
#define RUNTIME_PLAYER_PLAYER_H

#include <stdatomic.h>

#include "formats/report/reporter.h"
#include "runtime/game/game.h"
#include "runtime/input/input_script.h"
#include "runtime/player/display.h"
#include "runtime/player/stats.h"

typedef enum {
    PLAYER_READY,       /* the window is open, and the game has yet to start */
    PLAYER_STARTED,     /* before its first step */
    PLAYER_BEFORE_STEP, /* the step's input is set */
    PLAYER_AFTER_STEP,
    PLAYER_BEFORE_DRAW, /* for the window */
    PLAYER_AFTER_DRAW,  /* a tool may draw over the frame, which only the window shows */
    PLAYER_PRINTED,
    PLAYER_MESSAGE, /* is about to be sent to a state */
    PLAYER_IDLE,    /* between frames, from a loop that can wait: the only event on which a tool may */
    PLAYER_ENDING,  /* the states are still there */
    PLAYER_ENDED,   /* they are gone */
    PLAYER_CLOSED   /* so is the game; this one always comes */
} PlayerEventKind;

typedef struct {
    PlayerEventKind kind;
    union {
        const int16_t *samples; /* AFTER_STEP; NULL unless sound is wanted */
        Bytes line;             /* PRINTED */
        int64_t due_ns;         /* IDLE: when the next frame is, by os_monotonic_ns */
        struct {                /* MESSAGE */
            int64_t frame;
            const GameState *state;
            StateMessage message;
        };
    };
} PlayerEvent;

typedef struct {
    /* False after reporting a fault, which ends play. */
    bool (*notice)(void *context, const PlayerEvent *event);
    void *context;
} Attachment;

typedef struct Player Player;
/* Calls player_attach for each tool that the arguments ask for, once the pack is open. */
typedef bool Attacher(Player *player);

struct Player {
    /* The caller fills these in. */
    Arena *arena;
    const Arguments *arguments;
    Reporter *reporter;
    const char *pack_path;
    const atomic_bool *interrupted;
    Attacher *attach;  /* may be NULL */
    bool caller_shows; /* it calls player_show after each frame, since its window waits for the display */
    Stats stats;

    /* An attacher may set these. */
    bool wants_sound;
    bool is_driven; /* by a tool: play keeps real time, and a game that is over waits for it */

    Diagnostics diagnostics;
    InputScript script;
    InputStart start;
    int64_t frame_limit;

    int64_t step_count;
    Game *game;
    LIST_OF(Attachment) attachments;
    int64_t due_ns;     /* when the next step is */
    GameWindow *window; /* NULL when headless */
    Display display;
    const char *save_folder;
    int exit_code;  /* given to game.quit */
    bool has_begun; /* the game was asked to start */
    bool headless;
    bool prints_to_terminal;
    bool viewing;    /* no script runs, and no step is taken */
    bool paused;     /* by a tool; the game's own pause screen is a state */
    bool game_over;  /* it has quit or failed */
    bool has_failed; /* a fault ended it; known once the player is closed */
    bool leaving;
    bool stale;   /* the window shows an older picture */
    bool swapped; /* a state began during this step */
    bool printed; /* since stdout was flushed */
};

/* Opens the pack and the window, and starts the game. Call player_close whatever the result. */
bool player_open(Player *player);
/* Reads input, takes the steps that are due and draws the result. It waits for neither the clock nor the
 * display: `wait_ns` says how long it is until the next frame, and an earlier call does no harm. Without a
 * window or a driving tool, a step is always due. False once play is over.
 *
 * A reporter on a terminal asks whether to skip a faulty object, and waits for the answer. A caller that
 * cannot wait clears its `interactive`. */
bool player_play_frame(Player *player, int64_t *wait_ns);
/* Hands the last frame to the window, if there is one. See `caller_shows`. */
void player_show(Player *player);
/* The reporter then holds whatever went wrong. */
void player_close(Player *player);
/* Where its saved games and error logs go; NULL if that cannot be told. */
const char *player_data_folder(const Player *player);

/* For tools. */

bool player_attach(Player *player, Attachment attachment);
/* Tells the attachments, in order. */
void player_notify(Player *player, const PlayerEvent *event);
/* A game with the player's settings, not yet started. */
Game *player_open_game(Player *player, const char *pack_path);
/* Tells such a game of the devices, and rewinds the input file. */
void player_prepare_input(Player *player, Game *game);
/* Closes the old game, and plays this started one in its place. */
void player_replace_game(Player *player, Game *game, bool viewing);
/* False if the game is over or the player is leaving, before or after the step. */
bool player_step(Player *player);

#endif
