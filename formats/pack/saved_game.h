/* A saved game, and finding the level and scenes that it was saved in among the packs of a later build. The
 * player and `trogc compat` share this, so that they agree. */
#ifndef FORMATS_PACK_SAVED_GAME_H
#define FORMATS_PACK_SAVED_GAME_H

#include "base/buffer.h"
#include "formats/schema/manifest.h"

/* The name of the database in a save folder. */
#define SAVES_FILE "saves.sqlite"

typedef struct {
    const char *name;
    Bytes state;
    const char *file; /* NULL, with an id of 0, in a save of format 1 */
    int32_t id;
} SavedScene;

typedef struct {
    const char *level;
    Bytes game;                 /* game.vars, random state and the like */
    LIST_OF(SavedScene) scenes; /* from the bottom of the stack */
    Bytes summary;              /* for a load menu; may be empty */
    int32_t level_number;       /* 0 in a save of format 1 */
    StringList level_scenes;    /* the names of all the scenes that the level had */
} SavedGame;

typedef LIST_OF(const Manifest *) ManifestList;

/* Given the scenes' names, fills in all else by which they are found again. Borrows from the manifest. */
bool saved_game_note_place(Arena *arena, SavedGame *saved, const Manifest *level);

/* Whether the level has the name that was saved, or had it. */
bool saved_game_is_of_level(const SavedGame *saved, const Manifest *level);
/* Whether the level and scenes have not changed their names or files, so that no other need be looked at. */
bool saved_game_is_in_place(const SavedGame *saved, const Manifest *level);
/* The level that has all the saved scenes. NULL if there is none, or two are as likely. */
const Manifest *saved_game_find_level(const SavedGame *saved, ManifestList levels);
/* What one of the saved scenes is in that level, or NULL. */
const ManifestScene *saved_game_find_scene(const SavedGame *saved, const SavedScene *scene,
                                           const Manifest *level);

#endif
