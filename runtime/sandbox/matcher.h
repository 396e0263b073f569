/* Lua's patterns. The standard matcher can backtrack for years where no hook reaches it; this one answers to
 * the time limit, and its character classes ignore the locale. */
#ifndef RUNTIME_SANDBOX_MATCHER_H
#define RUNTIME_SANDBOX_MATCHER_H

#include "runtime/sandbox/sandbox.h"

#define MATCHER_MAX_CAPTURES 32

typedef struct {
    const char *start;
    const char *end; /* NULL while it is open */
    bool is_position;
} Capture;

typedef struct {
    lua_State *lua;
    const char *subject;
    const char *subject_end;
    const char *pattern;
    const char *pattern_end;
    int depth;
    int capture_count;
    Capture captures[MATCHER_MAX_CAPTURES];
} Matcher;

/* The end of a match that begins exactly at `start`, or NULL. Raises if the pattern is malformed. */
const char *matcher_match(Matcher *matcher, const char *start);

#endif
