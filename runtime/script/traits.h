/* An object's traits: all of its state that is not in its table. They are its members, position, velocity,
 * changed components and what those keep; for the scene's `self`, the camera, the ambient light and
 * game.vars.
 *
 * As a Lua table from names to plain values, they can be compared, saved and merged just as fields are. A
 * trait that is as designed is left out, so that it follows edits to the design. */
#ifndef RUNTIME_SCRIPT_TRAITS_H
#define RUNTIME_SCRIPT_TRAITS_H

#include "runtime/script/actor.h"

#define TRAIT_VARS "vars"
#define TRAIT_POSITION "position"
#define TRAIT_CHANGE_MARK '+' /* begins the name of a component that was added or dropped */

/* Pushes the table, and gives whether it has any. A nil value is NOTE_NIL (baseline.h). */
bool traits_push(lua_State *lua, const Actor *actor);
/* Pushes the value of a trait that is as designed, or nil if only "as designed" can say it. */
void traits_push_designed(lua_State *lua, const Actor *actor, const char *name);

/* These make the object as the table at `traits` says, and pass over what no longer fits the game. Components
 * come first, as adding a script runs its `init`. */
void traits_set_components(lua_State *lua, Actor *actor, int traits);
void traits_set(lua_State *lua, Actor *actor, int traits);

#endif
