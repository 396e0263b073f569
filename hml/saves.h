/* Saved games: one SQLite database for each game, one transaction for each save. The HML stores and checks
 * what the runtime has encoded. A slot's name is data in the database, never a path. */
#ifndef HML_SAVES_H
#define HML_SAVES_H

#include "hml/hml.h"

typedef struct {
    const char *name;
    Bytes state;
} SavedScene;

typedef struct {
    const char *level;
    Bytes game;                 /* game.vars, random state and the like */
    LIST_OF(SavedScene) scenes; /* from the bottom of the stack */
} SavedGame;

/* `folder` is the game's save folder; only writing creates it. */
bool saves_write(const char *folder, const char *slot, const SavedGame *saved,
                 const Diagnostics *diagnostics);
/* A missing, damaged or newer save is D4. */
bool saves_read(Arena *arena, const char *folder, const char *slot, SavedGame *saved,
                const Diagnostics *diagnostics);
bool saves_has(const char *folder, const char *slot);
/* The default save folder, in the user's data folder. */
char *saves_default_folder(Arena *arena, const char *project_name);

/* Called once the old states are gone and before the saved scenes start. */
typedef bool GameRestorer(void *context, Bytes game);

/* Replaces every state with the saved level and scenes: at the end of the step, or at once, in place of
 * hml_start, if nothing has started. Copies the save. A level or scene that the game no longer has is D4. */
bool hml_request_load(Hml *hml, const SavedGame *saved, GameRestorer *restore, void *context);

#endif
