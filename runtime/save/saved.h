/* One scene's part of a saved game. docs/manual/saved-games.md gives the format. */
#ifndef RUNTIME_SAVE_SAVED_H
#define RUNTIME_SAVE_SAVED_H

#include "runtime/script/actor.h"

/* These append to `bytes`. */
bool saved_encode_scene(Stage *stage, bool lenient, Buffer *bytes);
/* game.vars as `init` will find it after loading: without what only the scene's own part can hold. */
bool saved_encode_vars(Stage *stage, Buffer *bytes);

/* In place of stage_init. */
bool saved_restore_scene(Stage *stage, Bytes saved);

/* Each scene has a game.vars of its own. This makes the stage's the true one, by copying it from wherever it
 * was. */
bool vars_take(Stage *stage);
/* Copies game.vars to the session, if a stage holds it. */
bool vars_release(Session *session);

/* Among the types that the scene can reach, since only those are sure to be in the pack; or NULL. */
const Kind *saved_find_kind(lua_State *lua, const char *name, const char *file);

/* Whether the step of an object's birth is stored before that component's part. */
static inline bool saved_birth_precedes(ComponentKind kind) {
    return kind == COMPONENT_COLLIDER;
}

/* Changes when an edit to the game may have changed which fields the object begins with. */
uint64_t saved_fingerprint(const Stage *stage, const Actor *actor);

#endif
