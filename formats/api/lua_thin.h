/* Tokens and trees take a hundred times the memory of a script's text, and a huge script is nearly always a
 * table of data or a run of like statements, such as an exported map. Most of its items tell a checker
 * nothing that earlier ones have not. */
#ifndef FORMATS_API_LUA_THIN_H
#define FORMATS_API_LUA_THIN_H

#include "base/arena.h"

/* Valid Lua stays valid. Gives a copy in which those items are spaces, so all else keeps its line and column;
 * or the source itself, if it is not large. Every name and string is still there. NULL if memory ran out. */
const SourceFile *lua_thin_data(Arena *arena, const SourceFile *source);

#endif
