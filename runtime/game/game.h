/* A game being played: all that a host such as trogplay needs. */
#ifndef RUNTIME_GAME_GAME_H
#define RUNTIME_GAME_GAME_H

#include "hml/saves.h"
#include "runtime/draw/draw_list.h"
#include "runtime/input/input.h"

typedef struct Game Game;

/* Strings are copied. Callbacks are optional. */
typedef struct {
    Diagnostics diagnostics;
    uint64_t seed;
    /* Play begins in the first that the game has of: this language, the one that it remembers, those of the
     * system (codes between colons), and its first language. Both may be NULL. */
    const char *language;
    const char *system_languages;
    const char *save_folder; /* NULL: the default for the project's name */
    SaveStore saves;         /* all zero: the database in that folder */
    PackSource packs;
    size_t memory_budget;
    bool without_prefetch;
    void (*print)(void *context, Bytes line);
    void (*observe)(void *context, int64_t frame, const GameState *state, StateMessage message);
    bool (*may_skip)(void *context, const char *object_name);
    void *context;
} GameOptions;

/* Opens the pack and starts nothing. */
Game *game_open(const char *pack_path, const GameOptions *options);
/* Starts at a scene's name or id, or with NULL at the first. */
bool game_start(Game *game, const char *scene);
bool game_start_from_save(Game *game, const char *slot);
/* One step, with its sound if `samples` is not NULL (see mixer_step). False once play has ended; the last
 * frame can then still be drawn and dumped. */
bool game_step(Game *game, int16_t *samples);
/* Ends every state, which runs the scripts' `stop` handlers. */
void game_finish(Game *game);
void game_close(Game *game); /* finishes first; accepts NULL */

bool game_failed(const Game *game);
int game_exit_code(const Game *game); /* given to game.quit */
int64_t game_frame(const Game *game); /* steps taken */
Hml *game_hml(Game *game);
Input *game_input(Game *game);
const char *game_save_folder(const Game *game);
const char *game_language(const Game *game); /* NULL if it has no translations */

/* Valid until the next call on the game; NULL after a fault. Whether and how often a host draws never changes
 * the state of play. */
const DrawList *game_draw(Game *game);
const DrawList *game_draw_overview(Game *game, bool with_objects);
/* The run-time state as JSON, with its keys in a fixed order. */
bool game_dump_state(Game *game, Buffer *json);

#endif
