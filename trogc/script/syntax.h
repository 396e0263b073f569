/* Checks syntax with Lua's own parser, so that the compiler accepts exactly what the player will load. */
#ifndef TROGC_SCRIPT_SYNTAX_H
#define TROGC_SCRIPT_SYNTAX_H

#include "base/diagnostics.h"

bool lua_check_syntax(const SourceFile *source, const Diagnostics *diagnostics);

#endif
