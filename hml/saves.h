/* Saved games. The HML stores and checks what the runtime has encoded. */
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

/* Keeps the bytes of each saved game under its slot's name. `read` and `write` report why they fail. */
typedef struct SaveStore {
    bool (*has)(const struct SaveStore *store, const char *slot);
    bool (*read)(const struct SaveStore *store, const char *slot, Buffer *record,
                 const Diagnostics *diagnostics);
    bool (*write)(const struct SaveStore *store, const char *slot, Bytes record,
                  const Diagnostics *diagnostics);
    const char *path; /* names it in messages; may be NULL */
    const void *context;
} SaveStore;

bool saves_write(const SaveStore *store, const char *slot, const SavedGame *saved,
                 const Diagnostics *diagnostics);
/* A missing, damaged or newer save is D4. */
bool saves_read(Arena *arena, const SaveStore *store, const char *slot, SavedGame *saved,
                const Diagnostics *diagnostics);
bool saves_has(const SaveStore *store, const char *slot);

typedef enum {
    SAVE_INTACT,
    SAVE_MISSING,
    SAVE_DAMAGED,
    SAVE_TOO_NEW
} SaveFault;

/* The bytes of one saved game: docs/internals/hml.md gives the format. */
void save_record_encode(Buffer *bytes, const char *slot, const SavedGame *saved);
/* Copies what it needs into the arena. A record that was written for another slot is damaged, and so seems
 * any if the arena fails. */
SaveFault save_record_decode(Arena *arena, Bytes bytes, const char *slot, SavedGame *saved);

/* For stores. `action` is "read" or "write". Returns false. */
bool saves_report(const char *path, SaveFault fault, const char *action, const char *slot,
                  const Diagnostics *diagnostics);

/* The default store: an SQLite database in a folder, which it borrows and which only writing creates. With a
 * NULL folder it is empty and takes nothing. */
SaveStore saves_in_folder(Arena *arena, const char *folder);
/* The default save folder, in the user's data folder. */
char *saves_default_folder(Arena *arena, const char *project_name);

/* Called once the old states are gone and before the saved scenes start. */
typedef bool GameRestorer(void *context, Bytes game);

/* Replaces every state with the saved level and scenes: at the end of the step, or at once, in place of
 * hml_start, if nothing has started. Copies the save. A level or scene that the game no longer has is D4. */
bool hml_request_load(Hml *hml, const SavedGame *saved, GameRestorer *restore, void *context);

#endif
