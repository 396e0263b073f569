/* game.data: the project's data files, as tables that scripts can read but not change.
 *
 * A script holds a *view*: an empty table whose metatable leads to its entries, which are unpacked when they
 * are first read. A scene has one view of each list or record, so views can be compared, and used as keys.
 *
 * A view is saved, and goes to another scene, as a *reference*: the data's name, the route to the table
 * (formats/data/route.h) and, if that is small, a copy of it. Where the route leads nowhere, because an
 * update has removed the row or this level does not have the data, the view is of that copy. */
#ifndef RUNTIME_SCRIPT_DATA_H
#define RUNTIME_SCRIPT_DATA_H

#include <lua.h>

#include "base/buffer.h"

typedef struct DataSets DataSets;

void data_open(lua_State *lua);      /* adds to `game` */
void data_sets_free(DataSets *sets); /* accepts NULL */

bool data_is_view(lua_State *lua, int index);
/* If the value is a view, replaces it with the table of its entries, which no script may be given. */
bool data_see_through(lua_State *lua, int index);
/* The name of a view's data if the view is too large to be copied, or else NULL. */
const char *data_name_if_large(lua_State *lua, int view);

/* The bytes last as long as the stage. */
Bytes data_reference(lua_State *lua, int view);
/* Bytes that are no reference raise D4. */
void data_push_referenced(lua_State *lua, Bytes reference);

#endif
