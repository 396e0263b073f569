/* One scene's part of a saved game. snapshot.h has the model, and docs/internals/saved-state.md the format.
 */
#ifndef RUNTIME_SAVE_SAVED_H
#define RUNTIME_SAVE_SAVED_H

#include "runtime/save/work.h"

/* Of everything that the runtime puts in a saved game. */
#define SAVED_STATE_VERSION 2

/* These append to `bytes`. Unless it is `lenient`, what cannot be saved is C3. */
bool saved_encode_scene(Stage *stage, bool lenient, Buffer *bytes);
/* game.vars as `init` will find it after loading: without what only the scene's own part can hold. */
bool saved_encode_vars(Stage *stage, Buffer *bytes);

/* In place of stage_open, vars_take and stage_init. Close the stage even if this fails. */
bool saved_open_scene(Session *session, SceneData *data, uint32_t state_id, Bytes saved, Stage **stage);

/* vars.c */

/* Each scene has a game.vars of its own. This makes the stage's the true one, by copying it from wherever it
 * was. */
bool vars_take(Stage *stage);
/* Copies game.vars to the session, if a stage holds it. */
bool vars_release(Session *session);
void vars_encode(lua_State *lua, Buffer *bytes, bool lenient);
/* Empty bytes stand for the project's vars. */
void vars_load(lua_State *lua, Bytes bytes);

/* pushed_vars.c. For a scene that has just been updated and restored: does to its game.vars what the updates
 * of the scenes beneath did to theirs, and notes the result for the scene above. */
void vars_pass_on_update(SaveWork *work);

/* The jobs of restore.c and update.c, and what they take. */

typedef struct {
    Bytes saved;
    Bytes original; /* the same, unless it has been updated */
    /* Whether `init` finds game.vars as it did at first, or as they were saved. If it fails with those, or
     * does not make a class again, the job sets this and stops, to be run again in a new stage. */
    bool as_at_first;
} Restoring;

typedef struct {
    Bytes saved;
    Buffer *updated;
} Updating;

SaveJob restore_scene;
SaveJob update_scene;

/* format1/restore.c */

bool format1_restore_scene(Stage *stage, Bytes saved);

#endif
