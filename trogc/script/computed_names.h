/* What can be said of a string that a script computes, such as `"levels." .. number`. */
#ifndef TROGC_SCRIPT_COMPUTED_NAMES_H
#define TROGC_SCRIPT_COMPUTED_NAMES_H

#include "base/hash.h"
#include "formats/api/lua_lexer.h"

/* Set the first two members; the rest is filled in on first use. */
typedef struct {
    Arena *arena;
    const SourceFile *source; /* valid Lua */
    LuaTokens tokens;
    StringMap bindings;
} ComputedNames;

/* Patterns, one to a line, that between them match every value of the call's argument that begins at `span`.
 * "*" stands for any text. NULL if memory ran out. */
const char *computed_name_patterns(ComputedNames *names, Span span);
bool computed_name_matches(const char *pattern, const char *text);

#endif
