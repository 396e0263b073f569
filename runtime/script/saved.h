/* One scene's part of a saved game. docs/saved-games.md gives the format. */
#ifndef RUNTIME_SCRIPT_SAVED_H
#define RUNTIME_SCRIPT_SAVED_H

#include "runtime/script/actor.h"

/* These append to `bytes`. */
bool saved_encode_scene(Stage *stage, bool lenient, Buffer *bytes);
/* game.vars as `init` will find it after loading: without what only the scene's own part can hold. */
bool saved_encode_vars(Stage *stage, Buffer *bytes);

/* Before `init`. The placed objects that had been removed can be found until saved_restore, as they could at
 * first, but run no handler. */
void saved_withhold_removed(lua_State *lua, Bytes saved);
/* After `init`. */
void saved_restore(lua_State *lua, Bytes saved);

/* Among the types that the scene can reach, since only those are sure to be in the pack; or NULL. */
const Kind *saved_find_kind(lua_State *lua, const char *name, const char *file);

/* Changes when an edit to the game may have changed which fields the object begins with. */
uint64_t saved_fingerprint(const Stage *stage, const Actor *actor);

#endif
