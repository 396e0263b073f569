/* Saved games. The HML stores and checks what the runtime has encoded. */
#ifndef HML_SAVES_H
#define HML_SAVES_H

#include "formats/pack/saved_game.h"
#include "hml/hml.h"

typedef enum {
    SAVE_INTACT,
    SAVE_MISSING,
    SAVE_DAMAGED,
    SAVE_TOO_NEW,
    SAVE_UNREADABLE /* the store is locked, or the system refuses it: the save may well be there */
} SaveFault;

/* Keeps the bytes of each saved game under its slot's name. Each function reports why it fails. */
typedef struct SaveStore {
    /* With a NULL `record`, only looks whether the slot is there. */
    SaveFault (*read)(const struct SaveStore *store, const char *slot, Buffer *record,
                      const Diagnostics *diagnostics);
    /* An empty record deletes the slot. */
    bool (*write)(const struct SaveStore *store, const char *slot, Bytes record,
                  const Diagnostics *diagnostics);
    /* Adds the slots' names, the last written first. */
    SaveFault (*list)(const struct SaveStore *store, Arena *arena, StringList *slots,
                      const Diagnostics *diagnostics);
    const char *path; /* names it in messages; may be NULL */
    const void *context;
    bool impatient; /* does not wait for another program to let go of it */
} SaveStore;

bool saves_write(const SaveStore *store, const char *slot, const SavedGame *saved,
                 const Diagnostics *diagnostics);
/* A missing, damaged or newer save is D4. */
SaveFault saves_read(Arena *arena, const SaveStore *store, const char *slot, SavedGame *saved,
                     const Diagnostics *diagnostics);

/* The bytes of one saved game: docs/internals/hml.md gives the format. */
void save_record_encode(Buffer *bytes, const char *slot, const SavedGame *saved);
/* Copies what it needs into the arena. A record that was written for another slot is damaged, and so seems
 * any if the arena fails. */
SaveFault save_record_decode(Arena *arena, Bytes bytes, const char *slot, SavedGame *saved);

typedef struct {
    char text[300];
} SlotText;

/* For messages: "slot 'quick'", or "the stored values". NULL stands for all the slots. */
SlotText saves_describe(const char *slot);
/* For stores: reports a missing, damaged or newer save. `action` is "read" or "write". Returns the fault. */
SaveFault saves_report(const char *path, SaveFault fault, const char *action, const char *slot,
                       const Diagnostics *diagnostics);

/* The record that holds the values of game.store. No script may give a slot this name. */
#define STORED_VALUES_SLOT "\001stored"

/* The default store: an SQLite database in a folder, which only writing creates. With a NULL folder it is
 * empty and takes nothing. Until the database exists, the newest one in the `former` folders is read in its
 * place, and the first write begins with a copy of that. It borrows the folders. */
SaveStore saves_in_folder(Arena *arena, const char *folder, StringList former);
/* The default save folder, in the user's data folder. */
char *saves_default_folder(Arena *arena, const char *project_name);

/* Called once the old states are gone and before the saved scenes start. */
typedef bool GameRestorer(void *context, Bytes game);

/* Replaces every state with the saved level and scenes, wherever they now are: at the end of the step, or at
 * once, in place of hml_start, if nothing has started. Copies the save. A level or scene that the game no
 * longer has is D4. */
bool hml_request_load(Hml *hml, const SavedGame *saved, GameRestorer *restore, void *context);

#endif
