/* The lines of a game's scripts, and which of them play has reached. */
#ifndef RUNTIME_PLAYER_EXPLORE_COVERAGE_H
#define RUNTIME_PLAYER_EXPLORE_COVERAGE_H

#include "base/hash.h"
#include "formats/pack/reader.h"
#include "runtime/player/explore/outline.h"
#include "runtime/sandbox/line_watcher.h"

typedef struct {
    int64_t reached_at;   /* the clock when it last ran; 0: never */
    uint8_t return_count; /* how often it has run after a rest, while that is rare */
    bool has_code;
} CoveredLine;

typedef struct {
    SourceFile source;
    ScriptOutline outline;
    CoveredLine *lines; /* by number */
    int line_count;
} CoveredScript;

/* Set `arena`. */
typedef struct {
    Arena *arena;
    LIST_OF(CoveredScript *) scripts;
    StringMap by_name;
    CoveredScript *latest; /* to run a line */
    int64_t clock;         /* the caller's: it is above 0 and only rises */
    size_t code_count;
    size_t reached_count;
    size_t rare_count; /* of the times when a line ran that seldom does */
} Coverage;

bool coverage_add_pack(Coverage *coverage, const Pack *pack, const Diagnostics *diagnostics);
LineWatcher coverage_watcher(Coverage *coverage);
/* A line such as "  Scripts/door.lua: 12-15, 40" for each script that has lines never reached. */
void coverage_write_unreached(Coverage *coverage, Buffer *text);

#endif
