/* A scene's run-time state as JSON, for people and for tests. It is never read back. */
#ifndef RUNTIME_SCRIPT_DUMP_H
#define RUNTIME_SCRIPT_DUMP_H

#include "base/json.h"
#include "runtime/script/actor.h"

void dump_vars(lua_State *lua, JsonWriter *json);
void dump_actor(lua_State *lua, JsonWriter *json, Actor *actor);
/* A few members of each object. */
void dump_object_list(lua_State *lua, JsonWriter *json);
void dump_scene(lua_State *lua, JsonWriter *json);

#endif
